"""Which rules explain a job that doesn't run, and in which order. A root comes before its symptoms."""

from collections.abc import Callable

from msgspec import Struct

from webhook.diagnosis.headcount import Headcount
from webhook.diagnosis.plans import Plans
from webhook.diagnosis.readers import READER_OF
from webhook.model.standing import Cause, Family, State
from webhook.nodes.lack import MAY_GAIN_TOLERATION

Applies = Callable[[Family, Headcount], bool]
"""Whether the job is at the step that a rule's fault would stop. One that is past it isn't stopped by it."""


def _lacks_pods(family: Family, count: Headcount) -> bool:
    return count.missing > 0


def _lacks_nodes(family: Family, count: Headcount) -> bool:
    return count.missing > 0 or count.unplaced > 0


def _is_unseen(family: Family, count: Headcount) -> bool:
    """No scheduler has written on its pods."""
    return count.unplaced > 0 and not any(pod.condition("PodScheduled", "False") for pod in family.unplaced)


def _has_no_scheduler(family: Family, count: Headcount) -> bool:
    return _is_unseen(family, count) or not family.pods


def _lacks_pods_or_a_group(family: Family, count: Headcount) -> bool:
    return count.missing > 0 or (count.unplaced > 0 and not (family.groups or family.hidden_groups))


def _has_waiting_pods(family: Family, count: Headcount) -> bool:
    return count.unplaced > 0


def _is_held_as_a_gang(family: Family, count: Headcount) -> bool:
    """Its group exists and none of it runs, which settles any guess about an operator or a plugin."""
    return count.unplaced > 0 and not count.running and bool(family.groups)


def _is_rolling(family: Family, count: Headcount) -> bool:
    return count.unplaced > 0 and len({pod.meta.owner for pod in family.pods if pod.is_active}) > 1


def _is_a_bare_group(family: Family, count: Headcount) -> bool:
    return family.head.meta.kind in READER_OF and not family.pods


def _never(family: Family, count: Headcount) -> bool:
    return False


class Blocker(Struct, frozen=True):
    rule: str
    applies: Applies = _lacks_nodes
    despite_a_guess: Applies = _never
    """Whether what can be seen today bears out a fault that admission could only guess at."""


_REFUSALS = ("pods-refused", "gang-exceeds-resource-quota")
BLOCKERS = (
    Blocker("scheduler-not-installed", _has_no_scheduler),
    Blocker("priority-class-not-found", _lacks_pods_or_a_group),
    *map(Blocker, ("queue-not-found", "queue-stopped", "queue-inactive", "queue-closed", "queue-not-leaf")),
    Blocker("queue-namespace-not-selected"),
    Blocker("group-name-collision"),
    Blocker("scheduler-mismatch", _is_unseen),
    # An older Volcano refuses such pods, and a newer one leaves them waiting.
    Blocker("group-not-found"),
    Blocker("pod-group-inconsistent", _has_waiting_pods),
    Blocker("min-available-exceeds-replicas", despite_a_guess=_is_held_as_a_gang),
    Blocker("min-task-member-unknown-role"),
    Blocker("group-larger-than-members"),
    Blocker("group-never-forms", _has_waiting_pods),
    Blocker("min-available-deadlock", despite_a_guess=_is_held_as_a_gang),
    Blocker("min-available-rollout", _is_rolling),
    *(Blocker(rule, _lacks_pods) for rule in _REFUSALS),
    *map(Blocker, ("resource-not-covered", "topology-not-available", "no-matching-flavor")),
    Blocker("workload-exceeds-quota"),
    Blocker("volume-not-ready", despite_a_guess=_has_waiting_pods),
    Blocker("pod-fits-no-node"),
    Blocker("gang-exceeds-queue"),
    Blocker("gang-exceeds-nodes"),
    Blocker("replicas-exceed-resource-quota", _lacks_pods),
    Blocker("empty-group-holds-queue", _is_a_bare_group),
)


def blocking_fault(family: Family, count: Headcount, plans: Plans, guessing: bool = False) -> Cause | None:
    """`guessing` is for when nothing else explains it. The message then names the guess."""
    for blocker in BLOCKERS:
        for rule, fault, subject in plans.faults:
            if rule != blocker.rule or not blocker.applies(family, count):
                continue
            # The pods that wait today have gained no toleration.
            borne_out = (
                blocker.despite_a_guess(family, count) or fault.basis.guess == MAY_GAIN_TOLERATION.guess
            )
            if fault.basis.guess and not (borne_out or guessing):
                continue
            where = "" if subject is family.head else f"{subject.meta.kind.name} {subject.meta.name}: "
            doubt = "" if borne_out else f" {fault.basis.guess}".rstrip()
            hint = plans.lookups.suggestion(fault.missing) if fault.missing else ""
            return Cause(State.STUCK, rule, where + fault.problem + doubt + hint, fault.fix)
    return None
