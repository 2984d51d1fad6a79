"""Which rules explain a job that doesn't run, and in which order. A root comes before its symptoms."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from webhook.diagnosis.headcount import Headcount
from webhook.diagnosis.plans import Plans
from webhook.fit.devices.claims import CLAIM_TEMPLATE
from webhook.plan.messages import advice, explanation
from webhook.status.cause import Cause, State
from webhook.status.family import Family


class Scene(Struct, frozen=True):
    family: Family
    count: Headcount
    sees_groups: bool


Applies = Callable[[Scene], bool]
"""Whether the job is at the step that a rule's fault would stop. One that is past it isn't stopped by it."""


def _lacks_pods(scene: Scene) -> bool:
    return scene.count.missing > 0


def _has_waiting_pods(scene: Scene) -> bool:
    return scene.count.unplaced > 0


def _lacks_nodes(scene: Scene) -> bool:
    return _lacks_pods(scene) or _has_waiting_pods(scene)


def _is_unseen(scene: Scene) -> bool:
    """No scheduler has written on its pods."""
    return _has_waiting_pods(scene) and not any(pod.status.unscheduled for pod in scene.family.unplaced)


def _has_no_scheduler(scene: Scene) -> bool:
    return _is_unseen(scene) or not scene.family.pods


def _lacks_pods_or_a_group(scene: Scene) -> bool:
    return _lacks_pods(scene) or (_has_waiting_pods(scene) and scene.sees_groups and not scene.family.groups)


def _has_no_group(scene: Scene) -> bool:
    """Nothing has made one, and no scheduler has gone ahead without it."""
    return scene.sees_groups and not scene.family.groups and _has_no_scheduler(scene)


def _is_held_as_a_gang(scene: Scene) -> bool:
    """Its group exists and none of it runs, which settles any guess about an operator or a plugin."""
    return _has_waiting_pods(scene) and not scene.count.running and bool(scene.family.groups)


def _is_rolling(scene: Scene) -> bool:
    return _has_waiting_pods(scene) and len({pod.meta.owner for pod in scene.family.active}) > 1


def _never(scene: Scene) -> bool:
    return False


def _has_its_claims(scene: Scene) -> bool:
    """Each pod has got a claim from its templates, so those are no longer needed."""
    refs = (ref for pod in scene.family.unplaced for ref in pod.status.claims)
    return not _lacks_pods(scene) and all(ref.is_shared or ref.made for ref in refs)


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
    Blocker("queue-label-missing"),
    Blocker("group-name-collision"),
    Blocker("scheduler-mismatch", _is_unseen),
    # An older Volcano refuses such pods, and a newer one leaves them waiting.
    Blocker("group-not-found"),
    Blocker("pod-group-inconsistent", _has_waiting_pods),
    Blocker("min-available-invalid", _has_no_group),
    Blocker("min-available-exceeds-replicas", despite_a_guess=_is_held_as_a_gang),
    Blocker("min-task-member-unknown-role"),
    Blocker("group-larger-than-members"),
    Blocker("group-never-forms", _has_waiting_pods),
    Blocker("min-available-deadlock", despite_a_guess=_is_held_as_a_gang),
    Blocker("min-available-rollout", _is_rolling),
    *(Blocker(rule, _lacks_pods) for rule in _REFUSALS),
    Blocker("device-claim-invalid"),
    *map(Blocker, ("resource-not-covered", "topology-not-available", "no-matching-flavor")),
    Blocker("workload-exceeds-quota"),
    Blocker("volume-not-ready", despite_a_guess=_has_waiting_pods),
    Blocker("pod-fits-no-node"),
    Blocker("gang-exceeds-queue"),
    Blocker("gang-exceeds-nodes"),
    Blocker("replicas-exceed-resource-quota", _lacks_pods),
    # Only a group's age tells a leftover from a new one, so Volcano's status reader gives this cause.
    Blocker("empty-group-holds-queue", _never),
)
ON_NODES = frozenset(("pod-fits-no-node", "gang-exceeds-nodes"))
"""The rules that go by a template, where pods that exist may have been given more."""


def blocking_fault(scene: Scene, plans: Plans, verdicts: Mapping[str, bool], guessing: bool) -> Cause | None:
    """`verdicts` say which rules are borne out, and which contradicted, by what can be seen today.

    `guessing` is for when nothing else explains the job. The message then names the guess.
    """
    for blocker in (each for each in BLOCKERS if each.rule in plans.faults and each.applies(scene)):
        verdict = verdicts.get(blocker.rule)
        borne_out = verdict or blocker.despite_a_guess(scene)
        for fault, subject in plans.faults[blocker.rule] if verdict is not False else ():
            if fault.basis.guess and not (borne_out or guessing):
                continue
            if fault.missing and fault.missing[0] is CLAIM_TEMPLATE and _has_its_claims(scene):
                continue
            where = "" if subject is scene.family.head else f"{subject.meta.kind.name} {subject.meta.name}: "
            hint = plans.lookups.suggestion(fault.missing) if fault.missing else ""
            problem = where + explanation(fault, hint, with_guess=not borne_out)
            return Cause(State.STUCK, blocker.rule, problem, advice(fault))
    return None
