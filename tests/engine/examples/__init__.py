"""Examples of every rule. A rule's first one also runs through a real API server."""

from tests.engine.examples import (
    capacity,
    devices,
    groups,
    ignored,
    minimum,
    nodes,
    pods,
    preemption,
    priority,
    queues,
    with_filters,
    with_kai,
)
from tests.engine.examples.example import EXAMPLES

__all__ = [
    "EXAMPLES",
    "capacity",
    "devices",
    "groups",
    "ignored",
    "minimum",
    "nodes",
    "pods",
    "preemption",
    "priority",
    "queues",
    "with_filters",
    "with_kai",
]
