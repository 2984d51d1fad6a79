"""The other pods that bear on where a job's pods may go: those that it selects, and those on its volumes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from msgspec.structs import replace

from webhook.diagnosis.headcount import count_pods, is_service
from webhook.diagnosis.plans import alike, roles_of
from webhook.diagnosis.today import Today
from webhook.fit.nodes.demand import PodSet
from webhook.fit.nodes.filters import as_planned, may_match
from webhook.fit.nodes.selecting import Neighbourhood, Others
from webhook.fit.verdicts import Fate
from webhook.fit.volumes import mount_in
from webhook.jobs.pod import POD
from webhook.model.needs import Needs
from webhook.model.neighbours import SAME, PodSelector, selected_keys
from webhook.model.pod_admission import Claim
from webhook.model.quantity import Resources
from webhook.model.shape import Pod, Role
from webhook.plan.gang_plan import GangPlan
from webhook.status.family import Family


def _labels(pod: Pod) -> dict[str, str]:
    return dict(zip(pod.labels[::2], pod.labels[1::2], strict=True))


def _matches(selector: PodSelector, pod: Pod) -> bool:
    labels = _labels(pod)
    # A stored pod has all of its labels, and Kubernetes passes over a key of `matchLabelKeys` that it lacks.
    return all(each.operator == SAME or each.matches(labels.get(each.key)) for each in selector)


class NamespacePods:
    """Those that haven't ended."""

    def __init__(self, namespace: str, today: Today) -> None:
        records = today.source.records(POD, namespace)
        self._all = [each for each in records if isinstance(each, Pod) and not each.meta.finished]
        self._by_label: dict[str, dict[str | None, list[Pod]]] = {}
        self.mounting: dict[str, list[Pod]] = defaultdict(list)
        """By a claim's name, those that have nodes."""
        for pod in (each for each in self._all if each.bound):
            for claim in pod.status.volume_claims:
                self.mounting[claim].append(pod)

    def selected_by(self, selector: PodSelector) -> list[Pod]:
        narrowed = (
            [pod for value in each.values for pod in self._with(each.key).get(value, ())]
            for each in selector
            if each.operator == "In"
        )
        return [pod for pod in min(narrowed, key=len, default=self._all) if _matches(selector, pod)]

    def _with(self, key: str) -> dict[str | None, list[Pod]]:
        if key not in self._by_label:
            found = self._by_label[key] = {}
            for pod in self._all:
                found.setdefault(_labels(pod).get(key), []).append(pod)
        return self._by_label[key]


def pods_in(namespace: str, today: Today) -> NamespacePods:
    return today.once((NamespacePods, namespace), lambda: NamespacePods(namespace, today))


def shared_claims(family: Family) -> set[str]:
    mounted = Counter(name for pod in family.active for name in set(pod.status.volume_claims))
    return {name for name, pods in mounted.items() if pods > 1}


def as_roles(pods: Sequence[Pod], family: Family, plan: GangPlan) -> list[Role]:
    """`roles_of`, with their claims. It also parts pods by their selected labels and their volumes."""
    shared, groups = shared_claims(family), alike(pods)
    keys = selected_keys(
        term for its in groups for term in its[0].status.needs.near + its[0].status.needs.spread
    )
    found: dict[Hashable, list[Pod]] = {}
    for number, pod in ((number, pod) for number, its in enumerate(groups) for pod in its):
        # Pods that each have a claim of their own are alike as long as the same nodes can mount those.
        mounts = ((name, mount_in(plan, name)) for name in pod.status.volume_claims)
        volumes = (name if name in shared else (its.reach, its.zones, its.is_settled) for name, its in mounts)
        found.setdefault((number, *volumes, *map(_labels(pod).get if keys else str, keys)), []).append(pod)
    roles = []
    for its in found.values():
        [role] = roles_of(its)
        claims = tuple(Claim(name, "spec.volumes") for name in its[0].status.volume_claims)
        roles.append(
            replace(role, template=replace(role.template, uses=replace(role.template.uses, claims=claims)))
        )
    return roles


def _shape(needs: Needs, requests: Resources) -> Hashable:
    return needs.near, needs.spread, *(each.terms for each in needs.constraints), *sorted(requests.items())


class Neighbours:
    def __init__(self, family: Family, plan: GangPlan, today: Today) -> None:
        self._family, self._plan, self._today = family, plan, today
        self._own = {pod.meta.name for pod in (*family.pods, *family.placeholders)}
        self.rivals: dict[str, Pod] = {}
        """By name, the pods that may end, and that a placement takes to be gone."""

    def of_pods(self, sets: Sequence[PodSet], placing: Sequence[Pod], own_pods_stay: bool) -> Neighbourhood:
        """Each set has the name of one of the pods that are to be placed."""
        by_name, plan = {pod.meta.name: pod for pod in placing}, self._plan

        def others(selector: PodSelector) -> Others:
            found = self._others(selector, sets, by_name.keys(), own_pods_stay)
            may_be_made = any(may_match(selector, each.role, plan) is not False for each in plan.pods)
            lacks_some = (
                may_be_made and self._family.is_job and count_pods(self._family, plan.subject).missing
            )
            return replace(found, may_come=True) if lacks_some else found

        return Neighbourhood(
            matches=lambda selector, index: _matches(selector, by_name[sets[index].role.name]),
            others=others,
            is_complete=self._has_no_job_to_come,
        )

    def of_plan(self, sets: Sequence[PodSet]) -> Neighbourhood:
        planned = as_planned(sets, self._plan)

        def others(selector: PodSelector) -> Others:
            found, own = self._others(selector, sets, self._own, True), planned.others(selector)
            return replace(
                found, may_come=found.may_come or own.may_come, has_twins=found.has_twins or own.has_twins
            )

        return replace(planned, others=others)

    def note_mounting(self, claims: Iterable[str]) -> None:
        """Other jobs' pods on a claim that can't be had beside them."""
        for name in claims:
            mount = mount_in(self._plan, name)
            if mount.for_one_node or mount.for_one_pod:
                users = pods_in(self._family.namespace, self._today).mounting.get(name, ())
                self.rivals |= {pod.meta.name: pod for pod in users if pod.meta.name not in self._own}

    def _others(
        self, selector: PodSelector, sets: Sequence[PodSet], left_out: Collection[str], own_pods_stay: bool
    ) -> Others:
        namespace = self._family.namespace
        shapes = {_shape(each.role.template.needs, each.role.template.size.requests) for each in sets}
        staying, passing, may_come, has_twins = [], [], not self._today.knows_all(POD, namespace), False
        for pod in pods_in(namespace, self._today).selected_by(selector):
            if pod.meta.name in left_out:
                continue
            if not pod.bound:
                is_twin = _shape(pod.status.needs, pod.template.size.requests) in shapes
                may_come, has_twins = may_come or not is_twin, has_twins or is_twin
            elif own_pods_stay if pod.meta.name in self._own else self._stays(pod):
                staying.append(pod.status.node)
            else:
                passing.append(pod.status.node)
                self.rivals[pod.meta.name] = pod
        return Others(tuple(staying), tuple(passing), may_come, has_twins)

    def _stays(self, pod: Pod) -> bool:
        """A job's fate may yet be revised, so only a service and a fixture count."""
        fate, family = self._today.holding(pod, {}).fate, self._today.families(pod.meta.namespace).of(pod)
        return not pod.meta.terminating and (
            fate is Fate.FIXED or (fate is Fate.STAYS and is_service(family))
        )

    def _has_no_job_to_come(self) -> bool:
        """Whether no other job of the namespace has pods still to create."""
        kinds, namespace = self._today.readers.owner_kinds, self._family.namespace
        if not all(self._today.knows_all(kind, namespace) for kind in kinds):
            return False
        jobs = (each for kind in kinds for each in self._today.source.records(kind, namespace))
        families = {self._today.families(namespace).of(each) for each in jobs if each.meta.is_active}
        return not any(
            each.head.meta.kind.is_schedule or not each.pods or count_pods(each, each.head).missing
            for each in families - {self._family}
            if each.head.meta.is_active
        )
