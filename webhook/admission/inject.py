"""Makes the changes that mutations propose, and withholds any that would add a fault."""

from collections.abc import Callable, Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webhook.admission.judge import Faults, find_faults, find_faults_on_nodes, is_remote_copy
from webhook.admission.patch import edited
from webhook.admission.records import read_within_limits
from webhook.admission.wrappers import relocated
from webhook.jobs.templates import read_marks
from webhook.model.fields import Json, mapping
from webhook.model.finding import Fault
from webhook.model.group import Group
from webhook.model.shape import JobShape, Pod
from webhook.plan.context import Context
from webhook.plan.gang_plan import Form, GangPlan, PlannedPart
from webhook.plan.mutation import Change, Mutation, PodChange
from webhook.plan.planner import combined, make_plan, plan_shape
from webhook.plan.rule import Nature, Rule


class Judged:
    """A plan, with its faults once somebody has asked for them."""

    __slots__ = ("_all_faults", "_faults", "plan")

    def __init__(self, plan: GangPlan) -> None:
        self.plan = plan
        self._faults: Faults | None = None
        self._all_faults: Faults | None = None

    def _apart_from_nodes(self) -> Faults:
        if self._faults is None:
            self._faults = self.find()
        return self._faults

    def find(self) -> Faults:
        """Those that don't rest on nodes."""
        return find_faults(self.plan)

    @property
    def faults(self) -> Faults:
        if self._all_faults is None:
            self._all_faults = self._apart_from_nodes() | find_faults_on_nodes(self.plan)
        return self._all_faults

    def harms(self, on_nodes: bool) -> dict[tuple[str, str], Fault]:
        """By rule and by what each is about, since an injection may move a fault to another field."""
        return {
            (rule, fault.about): fault
            for rule, faults in (self.faults if on_nodes else self._apart_from_nodes()).items()
            if self.plan.context.catalog.rules[rule].nature is not Nature.SETUP
            for fault in faults.values()
        }


class Step(Struct, frozen=True):
    mutation: Mutation
    change: Change
    """For a job's pods, that of the first role which it changes."""
    after: Judged


class Withheld(Struct, frozen=True, gc=False):
    mutation: Mutation
    rule: Rule
    fault: Fault
    """What the change would have added."""
    part: str = ""


class Outcome(Struct, frozen=True):
    result: Judged
    """The plan with every change that is made."""
    steps: Sequence[Step] = ()
    withheld: Sequence[Withheld] = ()


Proposer = Callable[[Collection[str]], list[Step]]
"""Makes every change in turn, but for those of the mutations, or their parts, that are named."""


def without_harm(start: Judged, propose: Proposer, on_nodes: bool) -> Outcome:
    """Changes are judged together, since one may cure what another adds. The one to blame is left out."""
    withheld: list[Withheld] = []
    while steps := propose({each.part or each.mutation.id for each in withheld}):
        states = [start, *[step.after for step in steps]]
        # Nothing that a required change brings along can be blamed on the changes after it.
        first = max([index + 1 for index, step in enumerate(steps) if step.change.required], default=0)
        harms = states[-1].harms(on_nodes) if first < len(steps) else {}
        known = states[first].harms(on_nodes) if harms else {}
        added = [key for key in harms if key not in known]
        if not added:
            return Outcome(states[-1], steps, withheld)
        blamed = len(steps)
        while added[0] in states[blamed - 1].harms(on_nodes):
            blamed -= 1
        its_own = states[blamed].harms(on_nodes)
        step = steps[blamed - 1]
        withheld += [
            Withheld(step.mutation, start.plan.context.catalog.rules[key[0]], harms[key], step.change.part)
            for key in added
            if key in its_own
        ]
    return Outcome(start, (), withheld)


def _plan_of_job(job: JobShape, pods_context: Context) -> GangPlan:
    """A pod that came without its operator's group shows that the operator makes none."""
    context = pods_context.about(job)
    shape = context.resolved(job)
    key = next(
        (
            each.group_key
            for each in context.catalog.schedulers
            if shape.group and shape.group.scheduler == each.name
        ),
        None,
    )
    return plan_shape(
        replace(shape, group=None) if key and key not in pods_context.meta.marks else shape, context
    )


def _withheld_from_job(pod: GangPlan) -> set[str]:
    """A pod alone may show no harm where its whole job does, and all of a gang must be treated alike."""
    context = pod.context
    jobs = [job for job in context.owning_jobs() if not job.meta.kind.contents]
    if jobs and Withheld not in context.memo:
        job = for_pods(Judged(_plan_of_job(jobs[-1], context)))
        # A quota's room is another matter: there, each pod that fits gets its class.
        context.memo[Withheld] = {
            each.mutation.id for each in job.withheld if each.rule.nature is not Nature.REFUSAL
        }
    withheld: set[str] = context.memo.get(Withheld, set())
    return withheld


def _can_be_made(change: PodChange, mutation: Mutation, pod: GangPlan) -> bool:
    if not change.confirmed:
        return False
    return change.required or not change.all_or_none or mutation.id not in _withheld_from_job(pod)


def _with_pod_changes(plan: GangPlan, changes: Sequence[PodChange | None]) -> GangPlan:
    shape = plan.subject
    assert isinstance(shape, JobShape)
    roles = tuple(
        [
            replace(role, template=change.template) if change else role
            for role, change in zip(shape.roles, changes, strict=True)
        ]
    )
    if not isinstance(shape, Pod):
        return plan_shape(replace(shape, roles=roles), plan.context)
    template = roles[0].template
    priority = shape.priority if template.priority_class is shape.template.priority_class else None
    pod = replace(
        shape, roles=roles, marks=template.marks, queueing_class=template.priority_class, priority=priority
    )
    return plan_shape(pod, plan.context)


def _for_pods_of_parts(wrapper: GangPlan) -> Outcome:
    outcomes = [(part.place, for_pods(Judged(part.plan))) for part in wrapper.parts]
    return Outcome(
        Judged(combined([PlannedPart(place, outcome.result.plan) for place, outcome in outcomes])),
        [step for _, outcome in outcomes for step in outcome.steps],
        [
            replace(each, fault=relocated(each.fault, place))
            for place, outcome in outcomes
            for each in outcome.withheld
        ],
    )


def for_pods(start: Judged) -> Outcome:
    """What a pod gets, or what a job's pods will."""
    if start.plan.parts:
        return _for_pods_of_parts(start.plan)
    if start.plan.meta.too_large or is_remote_copy(start.plan):
        return Outcome(start)
    enabled, is_pod = start.plan.terms.mutations, start.plan.form is Form.POD

    def propose(left_out: Collection[str]) -> list[Step]:
        plan, steps = start.plan, []
        for mutation in plan.context.catalog.mutations.values():
            change_of = mutation.for_pods
            if not change_of or mutation.id not in enabled or mutation.id in left_out:
                continue
            changes = [change_of(plan, pods) for pods in plan.pods]
            first = next(filter(None, changes), None)
            if first and (not is_pod or _can_be_made(first, mutation, plan)):
                plan = _with_pod_changes(plan, changes)
                steps.append(Step(mutation, first, Judged(plan)))
        return steps

    # Nodes come and go while a job runs, and all of its pods have to be treated alike.
    return without_harm(start, propose, on_nodes=False)


def replanned(plan: GangPlan, obj: Json) -> GangPlan:
    """The plan of the same object, once it has been edited."""
    meta = replace(plan.meta, marks=read_marks(mapping(obj, "metadata"), "metadata."))
    record = read_within_limits(plan.context.catalog, obj, meta)
    assert isinstance(record, (JobShape, Group))
    return make_plan(record, plan.context)


def mutations_for(subject: JobShape | Group, context: Context) -> list[Mutation]:
    """Those that may change a new job or group itself."""
    enabled = context.terms.mutations
    return [
        each
        for each in context.catalog.mutations.values()
        if each.for_object and each.id in enabled and each.concerns(subject)
    ]


def for_object(start: Judged, obj: Json) -> Outcome:
    """What a new job or group gets itself."""
    mutations = mutations_for(start.plan.subject, start.plan.context)
    if not mutations or start.plan.meta.too_large or is_remote_copy(start.plan):
        return Outcome(start)

    def propose(left_out: Collection[str]) -> list[Step]:
        plan, current, steps = start.plan, obj, []
        for mutation in mutations:
            if mutation.for_object and mutation.id not in left_out and (change := mutation.for_object(plan)):
                current = edited(current, change.edits)
                plan = replanned(plan, current)
                steps.append(Step(mutation, change, Judged(plan)))
        return steps

    return without_harm(start, propose, on_nodes=True)
