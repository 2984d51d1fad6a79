"""What Kueue says of a Workload. Only its newest releases give detailed reasons, so its words count too."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from webhook.model.cluster import PriorityClass
from webhook.model.fields import parse_int
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.quantity import parse_quantity
from webhook.model.shape import Pod
from webhook.model.status import Condition, Statement
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.keys import POD_GROUP_NAME, POD_GROUP_TOTAL
from webhook.schedulers.kueue.line import Line, line_of
from webhook.schedulers.kueue.objects import WORKLOAD_PRIORITY_CLASS
from webhook.schedulers.kueue.preemption import PREEMPTED_FOR, last_eviction, preemption
from webhook.schedulers.kueue.quota_use import QuotaWait, exceeds_every_flavor
from webhook.schedulers.kueue.timeouts import eviction_of
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import Cause, CauseHelp, State, name_of, named, unsettled
from webhook.status.family import Family
from webhook.status.preemption import Preemption
from webhook.status.reader import StatusReader, Surroundings
from webhook.status.waits import BEHIND_OTHERS, GATED, QUEUE_FULL
from webhook.wording import pods, quoted
from webhook.wording.times import since

_NAME = r"[\w./-]{1,253}"
_AMOUNT = r"\d[\d.]{0,20}[a-zA-Z]{0,2}"
_UNUSED = rf"insufficient unused quota for ({_NAME}) in flavor ({_NAME}), ({_AMOUNT}) more needed"
_PREEMPTING = r"Pending the preemption of \d+ workload"
_BLOCKED = "waiting for all admitted workloads to be in PodsReady condition"
_NO_DOMAIN = r"doesn't allow to fit any|allows to fit only|slice\(s\) fit on level"
_GATED_BY = r"Admission is gated by: ([\w./,-]{1,1024})"
_DEACTIVATED_FOR = r"deactivated due to (?:AdmissionChecks? in Rejected state|exceeding the maximum \w+ \w+)"
# The rules whose sums Kueue has made for itself by the time that it says a Workload only waits for quota.
_SUMS = ("resource-not-covered", "workload-exceeds-quota")
# Kueue's words for what no wait will cure: the pattern, the rule, the problem and the fix.
_LASTING = (
    (
        rf"(?:Local|Cluster)Queue {_NAME} (?:doesn't exist|not found)",
        "queue-not-found",
        "its queue doesn't exist",
        "Create the queue, or use another.",
    ),
    (
        rf"(?:Local|Cluster)Queue {_NAME} is stopped|LocalQueue {_NAME} is inactive",
        "queue-stopped",
        "its queue is stopped",
        "Ask an admin to lift the stop policy, or use another queue.",
    ),
    (
        rf"ClusterQueue {_NAME} is inactive",
        "queue-inactive",
        "its ClusterQueue is inactive",
        "Ask an admin to read the ClusterQueue's Active condition, or use another queue.",
    ),
    (
        "[Ww]orkload namespace doesn't match ClusterQueue selector",
        "queue-namespace-not-selected",
        "its ClusterQueue excludes this namespace",
        "Use another queue, or have the namespace relabelled.",
    ),
    (
        "does not support use of resource claims|is not mapped in DRA configuration"
        "|(?:FirstAvailable device selection|AdminAccess|AllocationMode 'All') is not supported"
        "|KueueDRAIntegration feature gate is not enabled|insufficient matching devices",
        "device-claim-invalid",
        "it refuses a device claim of its pods",
        "Use a template that asks for a count of existing devices, of a class that Kueue maps.",
    ),
    (
        rf"resource {_NAME} unavailable in ClusterQueue",
        "resource-not-covered",
        "its ClusterQueue doesn't cover a resource that it requests",
        "Drop that request, or have the resource added to the queue.",
    ),
    (
        rf"insufficient quota for {_NAME} in flavor {_NAME}",
        "workload-exceeds-quota",
        "it needs more than its ClusterQueue could ever have",
        "Ask for fewer or smaller pods, or use a larger queue.",
    ),
    (
        "does not support TopologyAwareScheduling|does not contain the requested level",
        "topology-not-available",
        "no flavor of its queue has the topology that it requires",
        "Remove the requirement, or use a queue that has that topology.",
    ),
    (
        "doesn't match node affinity|(?<!had )untolerated taint|supports only TopologyAwareScheduling",
        "no-matching-flavor",
        "its pods rule out every flavor of its queue",
        "Change the pods' selector, affinity or tolerations, or use another queue.",
    ),
)

DEACTIVATED = CauseHelp(
    "workload-deactivated",
    State.STUCK,
    "Kueue's Workload has `spec.active: false`. A person, a rejected admission check or a limit on "
    "retries or running time switched it off.",
    "Deal with the reason, and then set `spec.active` to true.",
)
CHECK_PENDING = CauseHelp(
    "admission-check-pending",
    State.WAITING,
    "Kueue has reserved the quota, and waits for an admission check, such as new nodes or another cluster.",
    "Wait. If it takes too long, read the check's message in the Workload's status.",
)
BACKING_OFF = CauseHelp(
    "requeue-backoff",
    State.WAITING,
    "Kueue evicted the job, and pauses before it puts it back in the queue.",
    "Wait. If it recurs, read the Workload's Evicted condition.",
)


def _refusal(workload: Group) -> Condition | None:
    return workload.status.condition("QuotaReserved", "False")


def _said(workload: Group) -> str:
    return refusal.message if (refusal := _refusal(workload)) else ""


def _lasting(workload: Group) -> Cause | None:
    said = _said(workload)
    # Kueue gives a reason for each flavor. One that is only busy makes it a wait.
    if re.search(f"{_UNUSED}|{_PREEMPTING}|{_NO_DOMAIN}", said):
        return None
    for pattern, rule, problem, fix in _LASTING:
        if re.search(pattern, said):
            return Cause(State.STUCK, rule, f"Kueue won't admit it, because {problem}.", fix)
    return None


def _lack_of_quota(workload: Group, line: Line, around: Surroundings) -> Cause | None:
    lacking: dict[str, dict[str, int]] = {}
    for resource, flavor, more in re.findall(_UNUSED, _said(workload)):
        lacking.setdefault(flavor, {})[resource] = parse_quantity(more) or 0
    return QuotaWait(workload, line, lacking, around).cause()


def _first_never_admitted(line: Line, around: Surroundings) -> tuple[int, Cause] | None:
    """Its place in the line, and its own cause, which is `stuck` or `unknown`."""
    causes = (
        _lasting(each) or _lack_of_quota(each, line, around) or _too_large(each, line, around)
        for each in line.pending
    )
    return next(
        ((place, each) for place, each in enumerate(causes) if each and each.state is not State.WAITING), None
    )


def _too_large(workload: Group, line: Line, around: Surroundings) -> Cause | None:
    """For one that Kueue has yet to try."""
    is_hopeless = not _said(workload) and exceeds_every_flavor(workload, line, around)
    return Cause(State.STUCK, "workload-exceeds-quota", "") if is_hopeless else None


def _behind(workload: Group, line: Line, around: Surroundings) -> Cause | None:
    ahead = line.ahead_of(workload)
    if not ahead or line.is_strict is False:
        return None
    problem = f"{line.title} admits strictly in order. Ahead of it: {_names(ahead, workload, around)}."
    never = around.once((_first_never_admitted, line.name), lambda: _first_never_admitted(line, around))
    if never is None or never[0] >= len(ahead):
        return BEHIND_OTHERS.of(problem, blocked_by=(around.holder_of(ahead[0]),))
    holder = around.holder_of(ahead[never[0]])
    name = name_of(holder, workload.meta.namespace)
    if never[1].state is State.UNKNOWN:
        return unsettled(f"{problem} There is no telling whether {name} will be admitted.")
    fix = f"Ask about {name}, and have it corrected or withdrawn."
    return Cause(
        State.STUCK,
        BEHIND_OTHERS.id,
        f"{problem} {name} can never be admitted, and nothing passes it.",
        fix,
        (holder,),
    )


def _behind_unready(workload: Group, around: Surroundings) -> Cause:
    """With `blockAdmission`, which always comes with a timeout."""
    admitted = (
        each
        for each in around.everywhere(WORKLOAD, Group)
        if each.meta.is_active and status_of(each).cluster_queue
    )
    unready = [each for each in admitted if not each.status.condition("PodsReady")]
    problem = "With blockAdmission, Kueue admits nothing until all jobs that it has admitted are ready."
    waits_for = f" It waits for {_names(unready, workload, around)}." if unready else ""
    fix = "It starts by itself once those are ready, or have timed out."
    return BEHIND_OTHERS.of(problem + waits_for, fix, tuple(map(around.holder_of, unready)))


def _names(workloads: list[Group], seen_from: Group, around: Surroundings) -> str:
    namespace = seen_from.meta.namespace
    return named((name_of(around.holder_of(each), namespace) for each in workloads), len(workloads))


def _in_line(workload: Group, around: Surroundings) -> Cause | None:
    refusal, said, line = _refusal(workload), _said(workload), line_of(workload, around)
    if refusal and refusal.reason == "AdmissionGated":
        found = re.search(_GATED_BY, said)
        gate = f"admission gate {found[1]}" if found else "its admission gate"
        how_long = since(workload.status.created, around.now)
        return GATED.of(f"Kueue has left it out of the queue{how_long}, until {gate} is lifted.")
    behind = _behind(workload, line, around)
    if behind and behind.state is not State.WAITING and line.is_strict:
        return behind
    if re.search(_PREEMPTING, said):
        return QUEUE_FULL.of("Kueue is preempting other jobs to make room for it.")
    short = _lack_of_quota(workload, line, around)
    if short and (re.search(_UNUSED, said) or (behind and short.state is not State.WAITING)):
        ahead = _names(line.ahead_of(workload), workload, around) if short.state is State.WAITING else ""
        return replace(short, problem=f"{short.problem} Ahead in line: {ahead}.") if ahead else short
    if _BLOCKED in said:
        return _behind_unready(workload, around)
    if re.search(_NO_DOMAIN, said):
        # Only the nodes show whether the domains are busy or too small.
        return None
    # Behind the head of a strict line, a Workload is never even tried.
    if refusal is None or refusal.reason in ("", "PendingEvaluation"):
        return behind or unsettled(
            "Kueue hasn't admitted it, and hasn't said why yet.",
            "If that lasts, check that Kueue is running.",
        )
    return unsettled("Kueue hasn't admitted it, and its reason is new to us.")


def _unadmitted(workload: Group, around: Surroundings) -> Cause | None:
    status = status_of(workload)
    if status.condition("QuotaReserved"):
        if not status.pending_checks:
            return unsettled("Kueue has reserved its quota, and hasn't admitted it yet.")
        checks = named(map(quoted, status.pending_checks))
        return CHECK_PENDING.of(f"Its quota is reserved, and it waits for admission check {checks}.")
    if status.is_backing_off and status.condition("Requeued", "False"):
        short = _lack_of_quota(workload, line_of(workload, around), around)
        return short if short and short.state is not State.WAITING else BACKING_OFF.of(BACKING_OFF.summary)
    return _lasting(workload) or _in_line(workload, around)


def _incomplete_group(family: Family) -> Cause | None:
    """Kueue makes no Workload until all of a group's pods exist. A controller would still be making them."""
    members = family.unplaced
    if not members or family.is_job or any(pod.meta.owner for pod in members):
        return None
    total = parse_int(mark_text(members[0].marks, POD_GROUP_TOTAL)) or 0
    if total <= len(members):
        return None
    return Cause(
        State.STUCK,
        "group-larger-than-members",
        f"Its pods give a group size of {total}, and only {len(members)} exist, so Kueue doesn't queue them.",
        f"Create {pods(total - len(members))} more, or create all anew with another {POD_GROUP_TOTAL.key}.",
    )


class KueueStatus(StatusReader):
    group_kinds = (WORKLOAD,)
    event_reasons = ("ErrWorkloadCompose", "WorkloadPriorityClassNotFound")
    shortage = _NO_DOMAIN
    causes = (DEACTIVATED, CHECK_PENDING, BACKING_OFF)
    phrases = (
        *(
            _UNUSED,
            _PREEMPTING,
            PREEMPTED_FOR,
            _BLOCKED,
            _GATED_BY,
            _DEACTIVATED_FOR,
            "has fewer runnable pods than expected",
        ),
        *(pattern for pattern, *_ in _LASTING),
    )

    def gang_of(self, pod: Pod) -> str:
        return mark_text(pod.marks, *POD_GROUP_NAME)

    def size_given_by(self, pod: Pod) -> int:
        return parse_int(mark_text(pod.marks, POD_GROUP_TOTAL)) or 0

    def describe(self, group: Group) -> str:
        states = ("Finished", "Evicted", "Admitted", "QuotaReserved")
        state = next(filter(group.status.condition, states), "Pending")
        return f"{state} in queue {group.queue.value if group.queue else ''}"

    def objections(self, group: Group) -> Iterable[Statement]:
        held = map(group.status.condition, ("Evicted", "WaitingForReplacementPods"))
        return filter(None, (*held, _refusal(group)))

    def is_admitted(self, group: Group) -> bool:
        return bool(group.status.condition("Admitted"))

    def runs(self, group: Group) -> bool:
        return bool(group.status.condition("PodsReady"))

    def verdicts(self, family: Family, around: Surroundings) -> Mapping[str, bool]:
        found: dict[str, bool] = {}
        for workload in family.groups_of(WORKLOAD):
            if (lasting := _lasting(workload)) and lasting.id:
                found[lasting.id] = True
            elif re.search(f"{_UNUSED}|{_NO_DOMAIN}", _said(workload)):
                # Kueue may stop at the first pod set that doesn't fit, so a later one's proven fault stands.
                config, _ = config_of(around.context_of(workload))
                if len(workload.roles) == 1 or config is None:
                    found |= dict.fromkeys(_SUMS, False)
        return found

    def priority_of(self, family: Family, around: Surroundings) -> int:
        return max((each.priority.value for each in family.groups_of(WORKLOAD) if each.priority), default=0)

    def classes(self, around: Surroundings) -> Iterable[PriorityClass]:
        return around.lookups.each(WORKLOAD_PRIORITY_CLASS, "", PriorityClass)

    def preemption(self, family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
        return preemption(family, holder, outranks, around)

    def last_eviction(self, family: Family, holders: Sequence[Family], around: Surroundings) -> str:
        return last_eviction(family, around)

    def gives_up(self, family: Family, around: Surroundings) -> str:
        return next(filter(None, (eviction_of(each, around) for each in family.groups_of(WORKLOAD))), "")

    def interruption(self, family: Family, around: Surroundings) -> Cause | None:
        for workload in family.groups_of(WORKLOAD):
            name = quoted(workload.meta.name)
            if not status_of(workload).is_active:
                return DEACTIVATED.of(
                    f"Workload {name} has spec.active: false, so Kueue leaves it out of the queue."
                )
            unattended = not family.is_job and not any(pod.meta.owner for pod in family.pods)
            if unattended and workload.status.condition("WaitingForReplacementPods"):
                failed = named(pod.meta.name for pod in family.pods if pod.meta.phase == "Failed")
                return Cause(
                    State.STUCK,
                    "replacement-missing",
                    f"Workload {name} waits for a pod in place of {failed or 'one that is gone'}, and no "
                    "controller will create it.",
                    "Create one with the same requests, selector and priority. Kueue deletes any other.",
                )
        return None

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        workloads = family.groups_of(WORKLOAD)
        waiting = next((each for each in workloads if not self.is_admitted(each)), None)
        if waiting:
            return _unadmitted(waiting, around)
        is_known_to_have_none = not workloads and not around.is_hidden(WORKLOAD, family.namespace)
        return _incomplete_group(family) if is_known_to_have_none else None
