"""What Kueue says of a Workload. Only its newest releases give detailed reasons, so its words count too."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from webhook.model.fields import parse_int
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.quantity import parse_quantity
from webhook.model.shape import Pod
from webhook.model.status import Condition, Statement
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.keys import POD_GROUP_NAME, POD_GROUP_TOTAL
from webhook.schedulers.kueue.line import Line, line_of
from webhook.schedulers.kueue.quota_use import wait_for_quota
from webhook.schedulers.kueue.timeouts import eviction_of
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import Cause, CauseHelp, State, name_of, named, unsettled
from webhook.status.family import Family
from webhook.status.reader import StatusReader, Surroundings
from webhook.status.waits import BEHIND_OTHERS, GATED, QUEUE_FULL
from webhook.wording import pods, quoted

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
    return wait_for_quota(workload, line, lacking, around) if lacking else None


def _behind(workload: Group, line: Line, around: Surroundings) -> Cause | None:
    ahead = line.ahead_of(workload)
    if not ahead or line.is_strict is False:
        return None
    problem = f"{line.title} admits strictly in order. Ahead of it: {_names(ahead, workload, around)}."
    first = around.holder_of(ahead[0])
    its_own = _lasting(ahead[0]) or _lack_of_quota(ahead[0], line, around)
    if its_own and its_own.state is State.STUCK:
        problem += " The first of them can never be admitted, and nothing passes it."
        fix = f"Ask about {name_of(first, workload.meta.namespace)}, and have it corrected or withdrawn."
        return Cause(State.STUCK, BEHIND_OTHERS.id, problem, fix, (first,))
    if its_own and its_own.state is State.UNKNOWN:
        return unsettled(f"{problem} There is no telling whether the first of them will be admitted.")
    return BEHIND_OTHERS.of(problem, blocked_by=(first,))


def _names(workloads: list[Group], seen_from: Group, around: Surroundings) -> str:
    namespace = seen_from.meta.namespace
    return named((name_of(around.holder_of(each), namespace) for each in workloads), len(workloads))


def _in_line(workload: Group, around: Surroundings) -> Cause | None:
    refusal, said, line = _refusal(workload), _said(workload), line_of(workload, around)
    if refusal and refusal.reason == "AdmissionGated":
        found = re.search(_GATED_BY, said)
        gate = f"admission gate {found[1]}" if found else "its admission gate"
        return GATED.of(f"Kueue leaves it out of the queue until {gate} is lifted.")
    behind = _behind(workload, line, around)
    if behind and behind.state is not State.WAITING and line.is_strict:
        return behind
    if short := _lack_of_quota(workload, line, around):
        if re.search(_PREEMPTING, said):
            return QUEUE_FULL.of("Kueue is preempting other jobs to make room for it.")
        ahead = _names(line.ahead_of(workload), workload, around) if short.state is State.WAITING else ""
        return replace(short, problem=f"{short.problem} Ahead in line: {ahead}.") if ahead else short
    if _BLOCKED in said:
        problem = "Kueue admits nothing until the pods of every job that it has admitted are ready."
        return BEHIND_OTHERS.of(problem, "It starts by itself after that.")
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
        return BACKING_OFF.of(BACKING_OFF.summary)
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
