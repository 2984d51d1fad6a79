"""Puts a stored job, its groups and its pods to the engine."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from webhook.admission.inject import Judged, for_pods
from webhook.diagnosis.today import Today
from webhook.model.finding import INJECTED, Fault
from webhook.model.group import Group
from webhook.model.needs import Needs
from webhook.model.record import Record
from webhook.model.shape import JobShape, Pod, Role
from webhook.plan.gang import Origin
from webhook.plan.gang_plan import GangPlan
from webhook.plan.planner import make_plan
from webhook.plan.scheduler import Admitter
from webhook.status.family import Family
from webhook.store.lookups import Lookups

# A job's groups and pods are mostly alike, so a few speak for all.
_SAMPLE = 8


def alike(pods: Sequence[Pod]) -> list[list[Pod]]:
    found: dict[Hashable, list[Pod]] = {}
    for pod in pods:
        template = pod.template
        choices = template.scheduler_name, template.priority_class, template.group_link, pod.status.needs
        found.setdefault((*template.size.requests.items(), *template.marks.values(), *choices), []).append(
            pod
        )
    return list(found.values())


def _needs_of(pod: Pod) -> Needs:
    """A pod keeps the claims that were made for it, whatever has become of their templates."""
    needs = pod.status.needs
    return replace(needs, claims=pod.status.claims) if needs.claims else needs


def roles_of(pods: Sequence[Pod]) -> tuple[Role, ...]:
    """The pods as they are. Those that are alike make one role, which has the name of the first."""
    return tuple(
        Role(
            name=its[0].meta.name,
            template=replace(its[0].template, needs=_needs_of(its[0])),
            count=len(its),
            most=len(its),
        )
        for its in alike(pods)
    )


class Plans:
    def __init__(self, family: Family, today: Today) -> None:
        self._family, self._today = family, today
        self.lookups = Lookups(today.source, {})

    @cached_property
    def job(self) -> GangPlan | None:
        """Pods that have no job are planned as if one had made them, and with none their group is."""
        family, head = self._family, self._family.head
        if not family.is_job:
            if not (pods := family.active):
                return None
            meta = pods[0].meta
            return self._plan(JobShape(meta=meta, roles=roles_of(pods), marks=meta.marks))
        if not isinstance(head, JobShape):
            return None
        plan = self._plan(head)
        # The webhook may not be installed, so only the pods show whether its injections count.
        was_injected = any(INJECTED in pod.status.marks for pod in family.pods)
        return for_pods(Judged(plan)).result.plan if was_injected else plan

    @property
    def is_queued(self) -> bool:
        """Whether a queue has to admit the job before it gets pods, or before they get nodes."""
        gangs = self.job.gangs if self.job else ()
        return any(gang.origin is Origin.ADMISSION and gang.queue for gang in gangs)

    @cached_property
    def faults(self) -> dict[str, list[tuple[Fault, Record]]]:
        """By rule, each with the object whose fields it speaks of."""
        found: dict[str, list[tuple[Fault, Record]]] = {}
        for subject, plan in self._all_plans():
            for rule, faults in Judged(self.past_admission(plan)).faults.items():
                found.setdefault(rule, []).extend((fault, subject) for fault in faults.values())
        return found

    def _all_plans(self) -> Iterator[tuple[Record, GangPlan]]:
        family = self._family
        if self.job:
            yield family.head if family.is_job else family.pods[0], self.job
        waiting = (
            each
            for each in family.groups
            if each.meta.is_active and not self._family.reader_of(each).runs(each)
        )
        unplaced = family.unplaced
        sample: list[Group | Pod] = [*list(waiting)[:_SAMPLE], *unplaced[:1], *unplaced[1:][-1:]]
        yield from ((each, self._plan(each)) for each in sample)

    def past_admission(self, plan: GangPlan) -> GangPlan:
        """What has become of a queue no longer matters to a job that it has admitted."""
        groups = [each for each in self._family.groups if each.meta.is_active]
        gangs = []
        for gang in plan.gangs:
            own = [each for each in groups if each.meta.kind in gang.scheduler.kinds]
            is_in = (
                isinstance(gang.scheduler, Admitter)
                and own
                and all(self._family.reader_of(g).is_admitted(g) for g in own)
            )
            gangs.append(replace(gang, queue=None) if is_in else gang)
        parts = tuple(replace(part, plan=self.past_admission(part.plan)) for part in plan.parts)
        return replace(plan, gangs=tuple(gangs), parts=parts)

    def _plan(self, subject: JobShape | Group) -> GangPlan:
        return make_plan(subject, self._today.context_of(subject, self.lookups))
