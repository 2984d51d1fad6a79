"""A generator of random jobs in each module, as its `FAMILY`. random_fit.py finds and plays them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tests.conformance.build.cluster import nodes
from tests.conformance.scenario import Scenario
from tests.conformance.stages import Stage
from tests.engine.random_jobs import GPU

PLENTY = {"cpu": "100000", "memory": "1000Ti", GPU: "100000", "pods": "100000"}
BALLAST = nodes(1, name="ballast", labels={"pool": "ballast"}, resources=PLENTY)
"""No job selects it. It keeps one job's reservation from holding back another's on the shared cluster."""


@dataclass(frozen=True, kw_only=True)
class Family:
    name: str
    """A run's ID is `STAGE--NAME`."""
    title: str
    """What its jobs vary, for tests/conformance/README.md."""
    stages: tuple[Stage, ...]
    scenario: Callable[[Stage, int], Scenario]
    """That of a seed. Its `pods` is how many must run for the job to have started."""
    twin: Callable[[Stage], Scenario]
    """A sound job. The others count as stuck only once it has been submitted after them, and has run."""
    fits: Callable[[Stage, int], bool]
    """Whether a search of every placement finds one. It must owe nothing to the engine."""
    judged_as: Callable[[Stage, int], Sequence[dict] | None] = lambda stage, seed: None
    """Where a stage plays plain pods: the same pods as a gang, for the engine. The last object is the job."""
    rules: tuple[str, ...] = ("pod-fits-no-node", "gang-exceeds-nodes", "topology-not-available")
    """Those that tell a job that it will never start."""
    beside: Sequence[dict] = tuple(BALLAST)
    """What the cluster has besides the plays' own objects."""
    development: Sequence[int] = ()
    """The seeds whose misses were looked into. The replay holds them to no false alarm, and counts none."""
    measuring: Sequence[int] = range(60)
    """No fault was mended by looking into these. Once one has been, they are development seeds."""
    at_once: int = 20
