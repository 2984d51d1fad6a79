"""What a scenario is made of. README.md explains how to write one."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from tests.conformance import HERE
from tests.conformance.build.cluster import nodes
from tests.conformance.build.sizes import kinds_in, pod_count
from tests.conformance.stages import Stage


class Fix:
    """The scenario once a message's advice is followed. It is also the healthy twin of a job that hangs."""

    def __init__(self, advice=None, **changes):
        self.advice = advice
        """A regular expression for the part of the message that `changes` follow."""
        self.changes = changes
        """Fields of the Scenario."""


@dataclass(frozen=True, kw_only=True)
class Scenario:
    name: str
    on: Stage | tuple[Stage, ...]
    job: dict | Sequence[dict]
    """What a person submits, in order."""
    cluster: Sequence[dict] = ()
    """What exists already. gangkeeper is not asked about it."""
    nodes: Sequence[dict] = field(default_factory=nodes)
    namespace: dict = field(default_factory=dict)
    """The Namespace's labels and annotations, as metadata."""
    policy: dict | None = None
    before: Callable | None = None
    """Called with the Play before the job is submitted."""
    then: Callable | None = None
    """Called with the Play afterwards."""
    pods: int | None = None
    """How many pods run when the job is whole, where that isn't the size of `job`."""
    asks: dict = field(default_factory=dict)
    """What else the author asked for: facts that each pod should have, such as `{"class": "high"}`."""
    stuck: str | None = None
    """A regular expression for the status that shows the job not to be whole, or for its refusal."""
    rule: str | None = None
    """The rule that should fire."""
    cause: str | None = None
    """What `why` should blame if the job doesn't run, where that isn't `rule`."""
    waits_for: str | None = None
    """The cause that `why` should give when a step calls `is_waiting`."""
    answer: str | None = None
    """What `why` should say when a step calls `is_held_up`, such as `stuck member-lost`."""
    says: tuple[str, ...] = ()
    """What that answer, or the one for `waits_for`, must mention."""
    blames: tuple[str, ...] = ()
    """The names that `why` must give as being in the way, for `waits_for`, `answer` or `cause`."""
    quiet: bool = False
    """No rule should deny or warn."""
    fix: Fix | None = None
    twin: Fix | None = None
    """A healthy job to play beside one that hangs, where `fix` won't do."""
    predictable_pods: bool = True
    """False where a step, such as an outage, changes the first pods in a way that `check` can't foresee."""
    alone: bool = False
    """It needs the cluster to itself, as for a global default class or the cluster's whole size."""
    uses: tuple[str, ...] = ()
    """Job kinds that only `before` or `then` submits, as `kind_of` spells them."""

    @property
    def id(self):
        return f"{self.on.name}--{self.name}"

    @property
    def submissions(self):
        return [self.job] if isinstance(self.job, dict) else list(self.job)

    @property
    def size(self):
        return sum(map(pod_count, self.submissions)) if self.pods is None else self.pods

    @property
    def fixed(self):
        return replace(self, **{"fix": None, "twin": None, "stuck": None, "rule": None} | self.fix.changes)

    @property
    def programs(self):
        variants = [self, *(replace(self, fix=each).fixed for each in (self.fix, self.twin) if each)]
        objects = [obj for each in variants for obj in (*each.submissions, *each.cluster)]
        return self.on.programs_for({*self.uses, *(kind for obj in objects for kind in kinds_in(obj))})


@cache
def all_scenarios():
    """The `SCENARIOS` of each module in scenarios/, once for each of their stages, by ID."""
    found = {}
    for module in pkgutil.iter_modules([str(HERE / "scenarios")]):
        for written in importlib.import_module(f"{__package__}.scenarios.{module.name}").SCENARIOS:
            for stage in written.on if isinstance(written.on, tuple) else (written.on,):
                scenario = replace(written, on=stage)
                if found.setdefault(scenario.id, scenario) is not scenario:
                    raise ValueError(f"two scenarios are called {scenario.id}")
    return dict(sorted(found.items()))
