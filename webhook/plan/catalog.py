"""The kinds, schedulers, rules and mutations that a decision or a diagnosis works with."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from webhook.plan.scheduler import Admitter, HasQueues, Placer, Scheduler

if TYPE_CHECKING:
    from webhook.model.record import Kind
    from webhook.plan.mutation import Mutation
    from webhook.plan.rule import Rule


class Catalog:
    """It never changes. A policy is read against one, and carries it to whatever that policy judges."""

    def __init__(
        self,
        *,
        pod: Kind,
        config_map: Kind,
        kinds: Iterable[Kind],
        job_kinds: Iterable[Kind],
        schedulers: Iterable[Scheduler],
        rules: Iterable[Rule],
        mutations: Iterable[Mutation],
    ) -> None:
        """`kinds` has every kind, and pods are changed in the order of `mutations`."""
        self.pod, self.config_map = pod, config_map
        self.kinds = tuple(kinds)
        self.job_kinds = tuple(job_kinds)
        """Also the kinds that jobs are made from, or own their pods through."""
        self.jobs = tuple(kind for kind in self.job_kinds if kind.admitted)
        self.rules = {rule.id: rule for rule in rules}
        self.mutations = {mutation.id: mutation for mutation in mutations}
        self.schedulers = schedulers = tuple(schedulers)
        self.admitters = [each for each in schedulers if isinstance(each, Admitter)]
        placers = (each for each in schedulers if isinstance(each, Placer))
        self.placers = {each.name: each for each in sorted(placers, key=lambda each: not each.places_pods)}
        """Those that work beside the pods' scheduler come last, to have the last word on the pods' class."""
        self.with_queues = [each.name for each in schedulers if isinstance(each, HasQueues)]
        self.scheduler_of = {kind: each for each in schedulers for kind in each.kinds}
        self.group_keys = frozenset(each.group_key for each in schedulers if each.group_key)
        self.copy_keys = frozenset(each.copy_key for each in self.admitters if each.copy_key)
        self.class_labels = [each.class_label for each in self.admitters if each.class_label]
        self.link_fields = tuple(field for each in self.placers.values() for field in each.link_fields)
        marks = [each.marks for each in schedulers] + [kind.pod_marks for kind in self.kinds]
        self.marks = tuple(dict.fromkeys(("gangkeeper.io/", *(mark for each in marks for mark in each))))
        """The label and annotation keys that begin with one of these show a pod to be no ordinary one."""
        self._kinds = {(kind.group, kind.name): kind for kind in self.kinds}
        self._owners = {(kind.group, kind.name): kind for kind in (pod, *self.job_kinds)}

    def find_kind(self, group: str, name: str) -> Kind | None:
        return self._kinds.get((group, name))

    def find_owner_kind(self, group: str, name: str) -> Kind | None:
        """A ConfigMap or a Namespace may own things too, but is no link in a job's chain."""
        return self._owners.get((group, name))
