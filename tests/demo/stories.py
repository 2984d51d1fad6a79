"""What the demo plays. The objects are those of tests/cases."""

from typing import NamedTuple

PRIORITY = {"priorityClassName": "/spec/priorityClassName", "priority": "/spec/priority"}
GROUP = {"group-name": "/metadata/annotations/scheduling.k8s.io~1group-name"}
RESTART = {
    "policy event": "/spec/policies/0/event",
    "policy action": "/spec/policies/0/action",
    "maxRetry": "/spec/maxRetry",
}


class Scene(NamedTuple):
    case: str
    caption: str
    fields: dict[str, str]  # label: JSON pointer


class Story(NamedTuple):
    title: str
    problem: str
    scenes: list[Scene]


STORIES = [
    Story(
        "MPI priority",
        "An MPIJob asks for priority class high. Its PodGroup gets the class; its pods don't.",
        [
            Scene("story-mpi-worker", "A worker", PRIORITY),
            Scene("story-mpi-launcher", "The launcher, two owners down", PRIORITY | GROUP),
            Scene("story-mpi-minimum-too-high", "A job that can never start", {}),
        ],
    ),
    Story(
        "Placeholders",
        "YuniKorn's placeholders hold a gang's room, but can lack its priority.",
        [Scene("story-placeholder", "A placeholder for a driver of class polite", PRIORITY | GROUP)],
    ),
    Story(
        "Named group",
        "A Volcano Job's template names PodGroup pg. Volcano overwrites that, and pg stays empty.",
        [
            Scene("story-named-group-pod", "One of its pods", GROUP),
            Scene(
                "story-named-group-generated",
                "Volcano's own group, which must not reserve twice",
                {"minResources.cpu": "/spec/minResources/cpu"},
            ),
        ],
    ),
    Story(
        "Whole-job preemption",
        "Preemption evicts one pod of a gang, and the survivors hold resources for nothing.",
        [
            Scene("story-preemption-partial", "A gang that this can happen to", {}),
            Scene("story-preemption-whole-job", "A job with gangkeeper.io/preemption: whole-job", RESTART),
        ],
    ),
    Story(
        "Workload priority",
        "Kueue's priority orders the queue. An urgent job's pods may still be anyone's victim.",
        [
            Scene("story-workload-inversion", "An urgent job with the lowest pod priority", {}),
            Scene("story-workload-mapped", "A pod whose workload class an admin mapped to high", PRIORITY),
        ],
    ),
]
