"""The rule on device claims that can never be allocated or admitted as they are written."""

from collections import Counter
from collections.abc import Iterator

from webhook.fit.devices.claimed import DeviceCount
from webhook.fit.devices.claims import DEVICE_CLASS, MAX_CONSUMERS, MAX_DEVICES, ClaimSpec, DeviceChoice
from webhook.fit.devices.inventory import Matches
from webhook.fit.devices.resolving import key_of, spec_of, title_of
from webhook.fit.devices.selecting import selecting_of
from webhook.fit.nodes.column import NodeSet
from webhook.fit.nodes.fitting import fitting_of
from webhook.fit.pools.growth import may_grow
from webhook.model.claims import ClaimRef
from webhook.model.finding import Fault, Mode
from webhook.model.quantity import ONE
from webhook.model.shape import JobShape
from webhook.model.value import Basis
from webhook.plan.gang_plan import Form, GangPlan, Pods
from webhook.plan.rule import Nature, rule
from webhook.store.view import Gap
from webhook.wording import capitalized, pods, quoted

# Of all of a job's roles together.
_MAX_JUDGED = 64
_QUOTA_SUFFIXES = (".deviceclass.resource.k8s.io/devices", "count/resourceclaims.resource.k8s.io")


def _claiming(plan: GangPlan) -> list[Pods]:
    """The roles with claims whose pods are to run in this cluster."""
    if plan.runs_elsewhere or not isinstance(plan.subject, JobShape) or plan.subject.copies == 0:
        return []
    return [each for each in plan.pods if each.role.template.needs.claims and each.role.most != 0]


def _missing(ref: ClaimRef, plan: GangPlan) -> Fault:
    key = key_of(ref, plan.meta.namespace)
    return Fault(
        ref.field,
        f"There is no {key[0].name} {quoted(ref.value)}, so the pods can't start.",
        "Correct the name, or create it first.",
        title_of(ref),
        Basis((key,)),
        key,
    )


def _as_written(ref: ClaimRef, spec: ClaimSpec, plan: GangPlan) -> Iterator[Fault]:
    who, basis = capitalized(title_of(ref)), Basis((key_of(ref, plan.meta.namespace),))
    for name in list(dict.fromkeys(each.device_class for each in spec.choices))[:_MAX_JUDGED]:
        key = DEVICE_CLASS, "", name
        # One missing class fails the claim, even if it is only an alternative.
        if plan.context.lookups.get(key) is Gap.ABSENT:
            problem = f"{who} asks for DeviceClass {quoted(name)}, which doesn't exist."
            fix = "Correct the name, or have its driver installed."
            yield Fault(ref.field, problem, fix, f"{title_of(ref)}/{name}", basis + Basis((key,)), key)
            return
    if (fewest := sum(each.fewest for each in spec.requests)) > MAX_DEVICES:
        problem = f"{who} asks for {fewest} devices, and one claim can hold at most {MAX_DEVICES}."
        yield Fault(
            ref.field, problem, "Ask for fewer, or use several claims.", f"{title_of(ref)}/size", basis
        )


def _nodes_that_fail(each: Pods, choice: DeviceChoice, matches: Matches, plan: GangPlan) -> NodeSet:
    """Those that the pod may use, on which its selector fails before it has found enough devices."""
    inventory, fitting = selecting_of(plan.context).inventory, fitting_of(plan)
    route = plan.demand.route(each.role)
    pod_fit = fitting and route and fitting.search.without_devices().pod_fit(each.role.template, route)
    if not (inventory and fitting and pod_fit):
        return 0
    having = fitting.node_index.having
    failing = having(DeviceCount.of("", inventory, matches.failing & ~inventory.remote), ONE)
    enough = (
        having(DeviceCount.of("", inventory, matches.possible), choice.count * ONE) if choice.count else 0
    )
    return failing & ~enough & pod_fit.nodes


def _gives_up_at_a_failure(each: Pods) -> bool:
    """kube-scheduler then tries no other node. The other schedulers do."""
    return each.scheduler.is_kube_scheduler if each.scheduler else not each.role.template.scheduler_name


def _failing_selector(ref: ClaimRef, spec: ClaimSpec, each: Pods, plan: GangPlan) -> Iterator[Fault]:
    for request in spec.requests:
        selected = selecting_of(plan.context).selected(request.choices[0])
        if not (selected and selected.matches.failing):
            continue
        is_met = bool(_nodes_that_fail(each, request.choices[0], selected.matches, plan))
        if selected.matches.always_fails:
            # The pod may be meant for nodes that are yet to come, with other devices.
            is_fatal = is_met or not may_grow(plan.context)
        else:
            # A later request is tried only on a node that meets the earlier ones.
            is_first = ref is each.role.template.needs.claims[0] and request is spec.requests[0]
            is_fatal = is_met and is_first and _gives_up_at_a_failure(each)
        if is_fatal:
            name = quoted(selected.matches.lacking)
            which = "the devices lack" if selected.matches.always_fails else "some devices lack"
            yield Fault(
                ref.field,
                f"A selector of {title_of(ref)} reads {name}, which {which}, so scheduling fails.",
                "Correct the name, or test for it with has().",
                f"{title_of(ref)}/selector",
                Basis((key_of(ref, plan.meta.namespace),)),
            )
            return


def _too_many_consumers(plan: GangPlan) -> Iterator[Fault]:
    for gang in (gang for gang in plan.gangs if gang.needs > MAX_CONSUMERS and gang.members):
        members, needed, basis = plan.demand.together(gang)
        users: Counter[str] = Counter()
        refs = {}
        # A native PodGroup can hold a claim on behalf of all of its pods.
        for member in (each for each in members if not each.role.template.group_link):
            for ref in {
                each.value: each for each in member.role.template.needs.claims if each.is_shared
            }.values():
                users[ref.value] += member.most or 0
                refs[ref.value] = ref
        spare = sum(member.most or 0 for member in members) - needed
        for name, count in users.items() if all(member.most is not None for member in members) else ():
            if count - spare > MAX_CONSUMERS:
                problem = f"The gang needs {pods(count - spare)} at once that share claim {quoted(name)}"
                yield Fault(
                    refs[name].field,
                    f"{problem}, and at most {MAX_CONSUMERS} pods can share a claim.",
                    "Use a claim template, or several claims.",
                    f"{name}/consumers",
                    basis,
                )


@rule(
    "device-claim-invalid",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="A device claim can never be allocated or admitted as it is written: its template, claim or "
    "class doesn't exist, it is past one of Kubernetes' limits, a selector reads what the devices lack, or "
    "Kueue or KAI refuses its form.",
    reason="The pods stay Pending, often with no condition, and the rest of their gang waits with them.",
    example="The pods name the ResourceClaimTemplate `single-gpu`, and the namespace has only `one-gpu`.",
    fix="Correct the name or the claim, or create the missing object before the job.",
    nature=Nature.FIT,
)
def device_claim_invalid(plan: GangPlan) -> Iterator[Fault]:
    claiming = _claiming(plan)
    judged: set[tuple[str, bool]] = set()
    for each in claiming:
        template = each.role.template
        new = [ref for ref in template.needs.claims if (ref.value, ref.is_shared) not in judged]
        if not new or len(judged) >= _MAX_JUDGED:
            continue
        for ref in new:
            judged.add((ref.value, ref.is_shared))
            spec = spec_of(ref, plan.meta.namespace, plan.context.lookups)
            if spec is Gap.ABSENT:
                yield _missing(ref, plan)
            elif isinstance(spec, ClaimSpec):
                yield from _as_written(ref, spec, plan)
                yield from _failing_selector(ref, spec, each, plan)
        yield from plan.demand.refused_claims(template, each.gangs)
    if claiming:
        yield from _too_many_consumers(plan)
        if any(key.endswith(_QUOTA_SUFFIXES) for quota in plan.resource_quotas() for key in quota.hard):
            plan.context.lookups.note_unjudged("ResourceQuotas on device claims")
