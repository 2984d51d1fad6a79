"""Which owner decides a pod's group. The pod-grouper takes the highest one that it may read."""

from collections.abc import Callable

from msgspec import Struct

from webhook.model.cluster import ClassRef
from webhook.model.marks import NO_MARKS, Marks
from webhook.model.record import Kind, Record
from webhook.model.shape import JobShape
from webhook.plan.context import Context
from webhook.schedulers.kai import minimums
from webhook.schedulers.kai.keys import SERVING_CLASS, SKIP_GROUPER, TRAINING_CLASS


class Grouping(Struct, frozen=True, gc=False):
    """How the pod-grouper treats one kind."""

    demand: Callable[[JobShape], minimums.KaiDemand] | None = None
    """None where each pod is a group of its own."""
    readable: bool = True
    """Whether KAI's shipped role lets it read the kind, and so its labels."""
    fallback_class: str = TRAINING_CLASS
    is_ray: bool = False


_KUBEFLOW = Grouping(minimums.kubeflow_job)
_RAY = Grouping(minimums.ray, is_ray=True)
_UNREADABLE = Grouping(readable=False)
_GROUPINGS = {
    "pods": Grouping(),
    "jobs.batch": Grouping(minimums.batch_job),
    "cronjobs.batch": Grouping(minimums.one_pod),
    "deployments.apps": Grouping(fallback_class=SERVING_CLASS),
    "replicasets.apps": Grouping(minimums.one_pod),
    "statefulsets.apps": Grouping(minimums.one_pod),
    "mpijobs.kubeflow.org": _KUBEFLOW,
    "tfjobs.kubeflow.org": _KUBEFLOW,
    "xgboostjobs.kubeflow.org": _KUBEFLOW,
    "jaxjobs.kubeflow.org": _KUBEFLOW,
    "pytorchjobs.kubeflow.org": Grouping(minimums.pytorch_job),
    "trainjobs.trainer.kubeflow.org": Grouping(minimums.job_set),
    "jobsets.jobset.x-k8s.io": Grouping(minimums.job_set),
    "leaderworkersets.leaderworkerset.x-k8s.io": Grouping(minimums.leader_worker_set),
    "rayclusters.ray.io": _RAY,
    "rayjobs.ray.io": _RAY,
    "rayservices.ray.io": _RAY,
    "sparkapplications.sparkoperator.k8s.io": Grouping(minimums.spark, readable=False),
}


def grouping_of(kind: Kind) -> Grouping:
    return _GROUPINGS.get(kind.resource, _UNREADABLE)


class Top(Struct, frozen=True, gc=False):
    """The highest owner that KAI reads. It may be the object itself."""

    record: Record
    grouping: Grouping
    marks: Marks
    """The labels and annotations that outrank the pods' own."""
    is_certain: bool
    """False if it has an owner that we can't see, and KAI perhaps can."""
    skipped: bool
    """An annotation tells the pod-grouper to leave the pods alone."""
    fixed_class: ClassRef | None
    """Ray's own label, which outranks every other choice."""


def is_skipped(marks: Marks) -> bool:
    return SKIP_GROUPER in marks and marks[SKIP_GROUPER].value == "true"


def _ruling_marks(job: JobShape, grouping: Grouping) -> Marks:
    if grouping.demand is minimums.spark and job.roles:
        # The driver's pod owns the executors, and the operator copies the application's labels to it.
        return {**job.marks, **job.roles[0].template.marks}
    if not grouping.readable:
        return NO_MARKS
    return {**job.marks, **job.child_marks} if job.child_marks else job.marks


def top_of(shape: JobShape, context: Context) -> Top:
    top: Record = shape
    grouping, skipped = grouping_of(shape.meta.kind), is_skipped(shape.marks) or is_skipped(shape.meta.marks)
    for owner in context.owners() if grouping.readable and shape.meta.owner else ():
        above = grouping_of(owner.meta.kind)
        if not above.readable:
            break
        top, grouping, skipped = owner, above, skipped or is_skipped(owner.meta.marks)
    unseen = top.meta.owner if grouping.readable else None
    certain = unseen is None or (unseen.kind is not None and not grouping_of(unseen.kind).readable)
    marks, fixed_class = top.meta.marks, None
    if isinstance(top, JobShape):
        # A TrainJob and a RayService have their roles, and more, only once they are resolved.
        job = top if top.roles else context.resolved(top)
        marks, fixed_class = _ruling_marks(job, grouping), job.priority_class if grouping.is_ray else None
    return Top(top, grouping, marks, certain, skipped and grouping.readable, fixed_class)
