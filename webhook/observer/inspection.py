"""Finds and diagnoses the gangs of a cluster as it was at one moment. It runs beside the event loop."""

import logging
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec import Struct

from webhook.diagnosis.diagnose import diagnose
from webhook.diagnosis.notices import bounded_fix, bounded_problem
from webhook.diagnosis.outlook import Outlook
from webhook.diagnosis.source import Source
from webhook.model.cluster import NAMESPACE, Namespace
from webhook.model.event import Event
from webhook.model.quantity import NO_RESOURCES, Resources
from webhook.model.record import Key, Kind, Meta, Record
from webhook.model.selector import Selector
from webhook.plan.policy import Policy, Stage
from webhook.status.cause import UNKNOWN, State
from webhook.status.family import Family

log = logging.getLogger(__name__)

Touched = Mapping[tuple[str, str], float]
"""When a namespace's objects changed, or had an Event, by their kinds and names."""


class Observation(Struct, frozen=True, gc=False, kw_only=True):
    """As much of one diagnosis as is told."""

    at: float
    state: State
    cause: str = ""
    problem: str = ""
    fix: str = ""
    scheduler: str = ""
    queue: str = ""
    holds: Resources = NO_RESOURCES
    is_partial: bool = False
    """Something that was wanted couldn't be read."""
    due: float = math.inf
    """When it may change through time alone."""

    @property
    def answer(self) -> tuple[State, str]:
        return self.state, self.cause

    @property
    def is_well(self) -> bool:
        return self.state in (State.RUNNING, State.FINISHED)


class Sighting(Struct, frozen=True, gc=False):
    job: Meta
    size: int
    """How many objects belong to it."""
    touched_at: float | None
    """When the last of them changed, if any has since the last round."""
    gets_events: bool


def touched_by(
    changes: Iterable[Record], family_kinds: Collection[Kind], arrivals: Mapping[Key, float], now: float
) -> dict[str, Touched]:
    """By each namespace whose gangs have to be looked for again."""
    touched: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)
    for record in changes:
        meta = record.meta
        if isinstance(record, Event) or meta.kind in family_kinds:
            subject = record.subject if isinstance(record, Event) else (meta.kind.name, meta.name)
            times = touched[meta.namespace]
            times[subject] = max(times.get(subject, 0), arrivals.get(meta.key, now))
        elif meta.kind is NAMESPACE:
            touched.setdefault(meta.name, {})
    return dict(touched)


def _members(family: Family) -> tuple[Record, ...]:
    return family.head, *family.parts, *family.groups, *family.pods, *family.placeholders, *family.stopping


class Inspection:
    def __init__(self, source: Source, policy: Policy, namespaces: Selector, now: float) -> None:
        self._source, self._policy, self._namespaces, self._now = source, policy, namespaces, now
        self._outlook = self._new_outlook()
        self._gangs: dict[str, Mapping[Key, Family]] = {}

    def _new_outlook(self) -> Outlook:
        return Outlook(self._source, self._policy, self._now, for_tenants=True)

    def _stage_of(self, name: str) -> Stage:
        """A namespace that can't be read may be one to ignore."""
        namespace = self._source.get((NAMESPACE, "", name))
        if not (isinstance(namespace, Namespace) and self._namespaces.matches(namespace.labels)):
            return Stage.IGNORE
        return self._policy.terms(namespace.labels).stage

    def _has_a_hidden_job(self, family: Family) -> bool:
        """Without their job, its pods or its group would pass for a gang of their own."""
        owners = {each.meta.owner.kind for each in _members(family) if each.meta.owner}
        return any(self._source.is_hidden(kind, family.namespace) for kind in owners if kind)

    def _gangs_of(self, namespace: str) -> Mapping[Key, Family]:
        if namespace not in self._gangs:
            gangs = self._outlook.today.families(namespace).gangs()
            self._gangs[namespace] = {
                each.head.meta.key: each for each in gangs if not self._has_a_hidden_job(each)
            }
        return self._gangs[namespace]

    def sightings(self, namespace: str, touched: Touched) -> list[Sighting]:
        try:
            return list(self._sightings(namespace, touched))
        except Exception:
            # One tenant's objects must not end the watch over all.
            log.exception("namespace not inspected", {"namespace": namespace})
            return []

    def _sightings(self, namespace: str, touched: Touched) -> Iterator[Sighting]:
        stage = self._stage_of(namespace)
        for each in () if stage is Stage.IGNORE else self._gangs_of(namespace).values():
            members = _members(each)
            times = (touched.get((one.meta.kind.name, one.meta.name)) for one in members)
            touched_at = max(filter(None, times), default=None)
            yield Sighting(each.head.meta, len(members), touched_at, stage is not Stage.AUDIT)

    def observe(self, job: Meta) -> Observation:
        try:
            return self._observe(self._gangs_of(job.namespace)[job.key])
        except Exception:
            log.exception("gang not diagnosed", {"namespace": job.namespace, "name": job.name})
            # It may have been left with holders that wrongly count as staying.
            self._outlook, self._gangs = self._new_outlook(), {}
            return Observation(at=self._now, state=State.UNKNOWN, cause=UNKNOWN, is_partial=True)

    def _observe(self, family: Family) -> Observation:
        diagnosis = diagnose(family, self._outlook)
        cause, awaited = diagnosis.cause, self._outlook.today.awaited
        due = min(awaited, default=math.inf)
        awaited.clear()
        is_well = cause.state in (State.RUNNING, State.FINISHED)
        return Observation(
            at=self._now,
            state=cause.state,
            cause=cause.id or "",
            problem="" if is_well else bounded_problem(cause.problem),
            fix="" if is_well else bounded_fix(cause.fix),
            scheduler=diagnosis.scheduler,
            queue=diagnosis.queue,
            holds=diagnosis.holds,
            is_partial=bool(self._outlook.today.unread),
            due=due,
        )
