"""Kueue's part in a diagnosis."""

import re
from collections.abc import Iterable, Mapping, Sequence

from webhook.model.cluster import PriorityClass
from webhook.model.fields import parse_int
from webhook.model.group import Group
from webhook.model.marks import mark_text
from webhook.model.shape import Pod
from webhook.model.status import Statement
from webhook.schedulers.kueue.config import config_of
from webhook.schedulers.kueue.keys import POD_GROUP_NAME, POD_GROUP_TOTAL
from webhook.schedulers.kueue.objects import WORKLOAD_PRIORITY_CLASS
from webhook.schedulers.kueue.preemption import PREEMPTED_FOR, last_eviction, preemption
from webhook.schedulers.kueue.timeouts import another_flavor, eviction_of
from webhook.schedulers.kueue.turns import KueueTurns
from webhook.schedulers.kueue.waiting import BACKING_OFF, CHECK_PENDING, why_unadmitted
from webhook.schedulers.kueue.words import (
    BLOCKED,
    DEACTIVATED_FOR,
    GATED_BY,
    LASTING,
    NO_DOMAIN,
    PREEMPTING,
    SET_ASIDE,
    SUMS,
    UNUSED,
    lasting_fault,
    refusal_of,
    said_of,
)
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import Cause, CauseHelp, State, named
from webhook.status.family import Family
from webhook.status.preemption import Preemption
from webhook.status.reader import StatusReader, Surroundings
from webhook.status.turns import Turns
from webhook.wording import pods, quoted

DEACTIVATED = CauseHelp(
    "workload-deactivated",
    State.STUCK,
    "Kueue's Workload has `spec.active: false`. A person, a rejected admission check or a limit on "
    "retries or running time switched it off.",
    "Fix what switched it off, and then set `spec.active` to true.",
)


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
        f"Create {pods(total - len(members))} more, "
        f"or create all of them again with another {POD_GROUP_TOTAL.key}.",
    )


class KueueStatus(StatusReader):
    group_kinds = (WORKLOAD,)
    event_reasons = ("ErrWorkloadCompose", "WorkloadPriorityClassNotFound")
    shortage = NO_DOMAIN
    causes = (DEACTIVATED, CHECK_PENDING, BACKING_OFF)
    phrases = (
        *(
            UNUSED,
            PREEMPTING,
            PREEMPTED_FOR,
            BLOCKED,
            SET_ASIDE,
            GATED_BY,
            DEACTIVATED_FOR,
            "has fewer runnable pods than expected",
        ),
        *(pattern for pattern, *_ in LASTING),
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
        return filter(None, (*held, refusal_of(group)))

    def is_admitted(self, group: Group) -> bool:
        return bool(group.status.condition("Admitted"))

    def runs(self, group: Group) -> bool:
        return bool(group.status.condition("PodsReady"))

    def verdicts(self, family: Family, around: Surroundings) -> Mapping[str, bool]:
        found: dict[str, bool] = {}
        for workload in family.groups_of(WORKLOAD):
            if (lasting := lasting_fault(workload)) and lasting.id:
                found[lasting.id] = True
            elif re.search(f"{UNUSED}|{NO_DOMAIN}", said_of(workload)):
                # Kueue may stop at the first pod set that doesn't fit, so a later one's proven fault stands.
                config, _ = config_of(around.context_of(workload))
                if len(workload.roles) == 1 or config is None:
                    found |= dict.fromkeys(SUMS, False)
        return found

    def priority_of(self, family: Family, around: Surroundings) -> int:
        return max((each.priority.value for each in family.groups_of(WORKLOAD) if each.priority), default=0)

    def classes(self, around: Surroundings) -> Iterable[PriorityClass]:
        return around.lookups.each(WORKLOAD_PRIORITY_CLASS, "", PriorityClass)

    def preemption(self, family: Family, holder: Family, outranks: bool, around: Surroundings) -> Preemption:
        return preemption(family, holder, outranks, around)

    def may_move(self, family: Family, around: Surroundings) -> str:
        return next(filter(None, (another_flavor(each, around) for each in family.groups_of(WORKLOAD))), "")

    def turns(self, family: Family, around: Surroundings) -> Turns:
        return KueueTurns(family.groups_of(WORKLOAD)[0], around)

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
            return why_unadmitted(waiting, around)
        is_known_to_have_none = not workloads and not around.is_hidden(WORKLOAD, family.namespace)
        return _incomplete_group(family) if is_known_to_have_none else None
