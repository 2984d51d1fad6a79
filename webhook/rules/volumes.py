"""Claims that exist, and still keep a job's pods from starting."""

from collections.abc import Iterator, Sequence

from webhook.fit.nodes.filters import claims_of, skipped_for
from webhook.fit.volumes import Mount, mount_in
from webhook.model.finding import Fault
from webhook.model.pod_admission import Claim
from webhook.model.shape import Role
from webhook.model.value import Basis
from webhook.model.volumes import MAX_CLAIMS
from webhook.plan.gang_plan import GangPlan
from webhook.plan.placement import SkippedFilter
from webhook.wording import pods, quoted

BIND_IT = "Use another StorageClass, or have a volume added."
SHARE_IT = "Use a ReadWriteMany volume, or give each pod its own."


def _at_once(plan: GangPlan, name: str, mount: Mount) -> tuple[int, Basis] | None:
    """Set if a gang surely needs several of the pods that mount a claim."""
    for gang in (each for each in plan.gangs if each.needs and each.members):
        members, needed, basis = plan.demand.together(gang)
        mounting = [each for each in members if name in claims_of(each.role.template)]
        rest = [each.most for each in members if name not in claims_of(each.role.template)]
        at_once = sum(each.floor for each in mounting)
        if None not in rest:
            at_once = max(
                at_once, min(needed - sum(filter(None, rest)), sum(each.most or 0 for each in mounting))
            )
        if at_once > 1 and not basis.guess:
            # Where the scheduler lets them all have nodes, only attaching the volume can fail.
            is_unchecked = SkippedFilter.ONE_POD_VOLUMES in skipped_for(plan, mounting[0].role.template)
            if mount.for_one_node or not is_unchecked:
                return at_once, basis
    return None


def unusable_claims(plan: GangPlan, roles: Sequence[Role]) -> Iterator[Fault]:
    claims: dict[str, Claim] = {}
    for claim in (each for role in roles for each in role.template.uses.claims[:MAX_CLAIMS]):
        claims.setdefault(claim.value, claim)
    for name, claim in list(claims.items())[: 4 * MAX_CLAIMS]:
        mount = mount_in(plan, name)
        if mount.never_binds:
            problem = f"Claim {quoted(name)} {mount.never_binds}, so the pods can't start."
            yield Fault(claim.field, problem, BIND_IT, f"{name}/unbound", mount.basis)
        elif mount.for_one_pod and (found := _at_once(plan, name, mount)):
            problem = f"Claim {quoted(name)} is ReadWriteOncePod, and {pods(found[0])} need it at once."
            yield Fault(claim.field, problem, SHARE_IT, f"{name}/shared", mount.basis + found[1])
