"""Rules on the flavors, Topologies and AdmissionChecks behind a ClusterQueue."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.record import Key
from webhook.model.shape import Role
from webhook.model.value import Basis
from webhook.plan.gang_plan import EVERY_FORM, GangPlan
from webhook.plan.messages import in_queue
from webhook.plan.rule import rule
from webhook.schedulers.kueue.flavors import Choice, Reason, choices, flavors_of
from webhook.schedulers.kueue.keys import UNCONSTRAINED_TOPOLOGY
from webhook.schedulers.kueue.objects import ADMISSION_CHECK, RESOURCE_FLAVOR, TOPOLOGY, ClusterQueue
from webhook.schedulers.kueue.queues import admission_of, dispatches_elsewhere
from webhook.store.view import Gap
from webhook.wording import clipped, quoted


@rule(
    "queue-inactive",
    Mode.WARN,
    EVERY_FORM,
    summary="The ClusterQueue names a ResourceFlavor, Topology or AdmissionCheck that doesn't exist.",
    reason="Kueue then admits nothing from that queue, even to its other flavors.",
    example="A ClusterQueue lists the flavors `standard` and `spot`, and `spot` was deleted.",
    fix="Have the missing object created or its name corrected, or use another queue.",
)
def queue_inactive(plan: GangPlan) -> Iterator[Fault]:
    context = plan.context
    for _, queue, behind, basis in admission_of(plan) if plan.stands_alone else ():
        flavors = flavors_of(behind, context)
        needed: dict[Key, Basis] = {(RESOURCE_FLAVOR, "", name): basis for name in flavors}
        needed |= {(ADMISSION_CHECK, "", name): basis for name in behind.admission_checks}
        # Under MultiKueue, a flavor's Topology is needed only in the cluster that runs the job.
        for flavor in flavors.values() if dispatches_elsewhere(queue, context) is False else ():
            if flavor and flavor.topology:
                needed[TOPOLOGY, "", flavor.topology] = basis + Basis((flavor.meta.key,))
        for key, rests_on in needed.items():
            if context.lookups.get(key) is Gap.ABSENT:
                kind, _, name = key
                yield Fault(
                    queue.name.field,
                    f"{in_queue(plan.this, queue)}, whose ClusterQueue {quoted(behind.meta.name)} admits "
                    f"nothing, because {kind.name} {quoted(name)} doesn't exist.",
                    "Have it created, or use another queue.",
                    f"{queue.name.value}/{kind.name}/{name}",
                    rests_on + Basis((key,)),
                    key,
                )


def _no_flavor(role: Role, choice: Choice, queue: ClusterQueue, basis: Basis) -> Fault | None:
    by_reason = {refusal.reason: refusal for refusal in reversed(choice.refusals)}
    if Reason.NO_LEVEL in by_reason or Reason.NO_TOPOLOGY in by_reason:
        return None
    # The flavor that comes nearest is the one to speak of.
    nearest = by_reason.get(Reason.ONLY_TOPOLOGY) or by_reason.get(Reason.TAINT) or by_reason[Reason.SELECTOR]
    field, flavor = nearest.field or role.template.spec_field, quoted(nearest.flavor.meta.name)
    if nearest.reason is Reason.SELECTOR:
        why, fix = (
            f"its selector on {quoted(nearest.key)} rules out {flavor}",
            "Correct it, or use another queue.",
        )
    elif nearest.reason is Reason.TAINT:
        why, fix = f"{flavor} has the taint {clipped(nearest.key)}", "Add a toleration, or use another queue."
    else:
        why = f"{flavor} takes only pods with a topology"
        fix = f'Annotate them {UNCONSTRAINED_TOPOLOGY.key}: "true".'
    count = len(choice.refusals)
    which = "the only flavor" if count == 1 else f"any of the {count} flavors"
    return Fault(
        field,
        f"A pod can't use {which} of ClusterQueue {quoted(queue.meta.name)}: {why}.",
        fix,
        f"{queue.meta.name}/{role.name}",
        basis + Basis(tuple([each.flavor.meta.key for each in choice.refusals])),
    )


@rule(
    "no-matching-flavor",
    Mode.WARN,
    EVERY_FORM,
    summary="Every flavor of a resource that the pods request is ruled out by their selector, affinity or "
    "tolerations.",
    reason="Kueue leaves the Workload pending, however much quota is free.",
    example="A Job selects `gpu: fastest`, and its ClusterQueue's flavors have `gpu: fast` and `gpu: slow`.",
    fix="Correct the selector or affinity, add the toleration, or use another queue.",
)
def no_matching_flavor(plan: GangPlan) -> Iterator[Fault]:
    for gang, _, behind, basis in admission_of(plan) if plan.stands_alone else ():
        for role in (member.role for member in gang.members if member.floor):
            for choice in choices(role.template, behind, plan.context) or ():
                is_hopeless = choice.is_complete and choice.refusals and not choice.usable
                if is_hopeless and (fault := _no_flavor(role, choice, behind, basis)):
                    yield fault
