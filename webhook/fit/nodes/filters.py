"""What a pod's volumes, affinity and spread constraints add to a demand, under its own scheduler."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from webhook.fit.nodes.demand import NodeDemand, PodSet
from webhook.fit.nodes.node_index import NodeIndex
from webhook.fit.nodes.ports import MAX_PORTS
from webhook.fit.nodes.selecting import Neighbourhood, Others, Selecting, labels_needed
from webhook.fit.nodes.ties import Filter, Implied, Together
from webhook.fit.nodes.unmodelled import PORTS, VOLUMES
from webhook.fit.volumes import mount_in
from webhook.model.needs import NODE_NAME
from webhook.model.neighbours import SAME, PodSelector
from webhook.model.shape import JobShape, Role
from webhook.model.template import Template
from webhook.model.value import guess
from webhook.model.volumes import MAX_CLAIMS
from webhook.plan.gang_plan import GangPlan
from webhook.plan.placement import Recall, Route, SkippedFilter
from webhook.plan.scheduler import Placer
from webhook.wording import quoted

SHARED = "shared volume"
_MAY_BE_SHARED = guess("This assumes its driver enforces that.")
# Each role is compared with each, so the work is bounded by judging no job that has more.
_MAX_ROLES = 32
_TOO_MANY = f"ports, volumes, affinity and spread, past {_MAX_ROLES} roles"
# Controllers give all of a job's pods one value of each of these.
_UNIFORM = (
    "pod-template-hash",
    "controller-revision-hash",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
)


def _placer(plan: GangPlan, template: Template) -> Placer | None:
    planned = (each.scheduler for each in plan.pods if each.role.template.path == template.path)
    return plan.policy.scheduler_of(template) or next(planned, None)


def skipped_for(plan: GangPlan, template: Template) -> frozenset[SkippedFilter]:
    scheduler = _placer(plan, template)
    return scheduler.skipped_filters if scheduler else frozenset()


def claims_of(template: Template) -> Iterator[str]:
    return (each.value for each in template.uses.claims[:MAX_CLAIMS])


def with_filters(route: Route, template: Template, plan: GangPlan) -> Route:
    needs, claims = template.needs, template.uses.claims[:MAX_CLAIMS]
    if not (needs.known and (claims or needs.near or needs.spread)) or len(plan.pods) > _MAX_ROLES:
        return route
    skipped = skipped_for(plan, template)
    spread = () if SkippedFilter.SPREAD in skipped else needs.spread
    implied, basis = [*route.implied, *labels_needed(template, spread)], route.basis
    for claim in claims:
        mount, name = mount_in(plan, claim.value), quoted(claim.value)
        for terms in filter(
            None, (mount.reach, *(() if SkippedFilter.ZONE_LABELS in skipped else mount.zones))
        ):
            cause = Filter(f"where claim {name} can be mounted", "use a volume that more nodes can mount")
            problem = f"The volume of claim {name} can't be mounted on any node that the pod may use."
            implied.append(Implied(terms, claim.field, filter=cause, problem=problem))
            basis += mount.basis
    scheduler = _placer(plan, template) if spread else None
    recall = (scheduler and scheduler.recall(plan)) or Recall.NEVER
    return replace(route, implied=tuple(implied), spread=spread, recall=recall, basis=basis)


def shared_in(sets: Sequence[PodSet]) -> dict[str, tuple[int, ...]]:
    """The claims that several of the pods mount, each with their sets."""
    mounting: dict[str, dict[int, None]] = {}
    for index, each in enumerate(sets):
        for name in claims_of(each.role.template):
            mounting.setdefault(name, {})[index] = None
    return {name: tuple(its) for name, its in mounting.items() if sum(sets[index].most for index in its) > 1}


def _on_one_node(shared: Mapping[str, tuple[int, ...]], plan: GangPlan) -> list[Together]:
    return [
        Together(
            keys=(NODE_NAME,),
            members=shared[name],
            filter=Filter(
                f"that volume claim {quoted(name)} attaches to one node",
                "use a ReadWriteMany volume",
                _MAY_BE_SHARED,
            ),
        )
        for name in shared
        if mount_in(plan, name).for_one_node
    ][:MAX_CLAIMS]


def has_filters(sets: Sequence[PodSet]) -> bool:
    templates = (each.role.template for each in sets)
    return any(
        each.uses.claims or each.needs.ports or each.needs.near or each.needs.spread for each in templates
    )


def with_ties(
    demand: NodeDemand,
    around: Neighbourhood,
    shared: Mapping[str, tuple[int, ...]],
    plan: GangPlan,
    node_index: NodeIndex,
) -> NodeDemand:
    """`shared` are the claims that several pods mount."""
    if max(len(plan.pods), len(demand.pod_sets)) > _MAX_ROLES:
        plan.context.lookups.note_unjudged(_TOO_MANY)
        return replace(demand, unmodelled=(*demand.unmodelled, _TOO_MANY))
    selecting = Selecting(demand.pod_sets, around, node_index)
    unjudged = [*selecting.unjudged, *_unjudged_in((each.role.template for each in demand.pod_sets), plan)]
    for name in unjudged:
        plan.context.lookups.note_unjudged(name)
    # A scheduler keeps no count of these, and the first pod to get a node settles where a new volume is.
    mounts = [mount_in(plan, name) for name in shared]
    unproved = [SHARED for each in mounts if each.for_one_node or each.for_one_pod or not each.is_bound]
    return replace(
        demand,
        pod_sets=selecting.sets,
        ties=(*demand.ties, *selecting.ties, *_on_one_node(shared, plan)),
        unmodelled=tuple(dict.fromkeys((*demand.unmodelled, *unjudged, *selecting.unproved, *unproved))),
    )


def _unjudged_in(templates: Iterable[Template], plan: GangPlan) -> Iterator[str]:
    for template in templates:
        if template.needs.ports[MAX_PORTS:]:
            yield PORTS
        if template.uses.claims[MAX_CLAIMS:] or not all(
            mount_in(plan, name).is_settled for name in claims_of(template)
        ):
            yield VOLUMES


def may_match(selector: PodSelector, role: Role, plan: GangPlan) -> bool | None:
    """For pods that are yet to be created. None if a label that their operator may add would decide it."""
    labels, meta, is_sure = dict(role.template.needs.labels), plan.meta, True
    # A label that one of a job's templates has is taken to be none that its operator adds.
    written = {
        key
        for each in plan.pods[:_MAX_ROLES]
        for key, value in each.role.template.needs.labels
        if value is not None
    }
    for each in selector:
        names_the_job = each.key in meta.kind.name_labels
        if each.operator == SAME:
            is_sure &= names_the_job or each.key in _UNIFORM
        elif names_the_job and meta.name:
            if not each.matches(meta.name):
                return False
        elif labels.get(each.key) is None and not (each.key in labels and each.key in written):
            is_sure = False
        elif not each.matches(labels.get(each.key)):
            return False
    return is_sure or None


def as_planned(sets: Sequence[PodSet], plan: GangPlan) -> Neighbourhood:
    """The job alone in its namespace."""
    paths = {each.role.template.path for each in sets if each.most}
    rest = [each.role for each in plan.pods if each.role.template.path not in paths and each.role.most != 0]
    job = plan.subject
    has_twins = (
        not isinstance(job, JobShape) or job.copies != 1 or any(each.most != each.role.most for each in sets)
    )
    return Neighbourhood(
        matches=lambda selector, index: may_match(selector, sets[index].role, plan),
        others=lambda selector: Others(
            may_come=any(may_match(selector, each, plan) is not False for each in rest), has_twins=has_twins
        ),
    )
