"""LeaderWorkerSet. Each replica, a leader and its workers, is a gang of its own."""

from webhook.jobs.common import fixed, kueue_queue, present, requests_of
from webhook.model.fields import Json, count, mapping, text
from webhook.model.gang import Job, Operator
from webhook.model.record import Kind, Meta
from webhook.model.role import Role
from webhook.schedulers.templates import read_template
from webhook.schedulers.volcano import QUEUE_NAME, VOLCANO

_OPERATOR = Operator(groups_for=(VOLCANO,), overwrites_group=True, group_class_from="first role")
_GROUP = "spec.leaderWorkerTemplate."


def _read(obj: Json, meta: Meta) -> Job:
    spec = mapping(obj, "spec")
    group = mapping(spec, "leaderWorkerTemplate")
    worker = leader = read_template(mapping(group, "workerTemplate"), f"{_GROUP}workerTemplate.")
    if mapping(group, "leaderTemplate"):
        leader = read_template(mapping(group, "leaderTemplate"), f"{_GROUP}leaderTemplate.")
    size = count(group, "size", 1)
    workers = None if size is None else max(size - 1, 0)
    leader_first = text(spec, "startupPolicy") == "LeaderReady"
    waits_for = "spec.startupPolicy" if leader_first else ""
    roles = (
        Role(name="leader", template=leader, count=1, ceiling=1, minimum=fixed(1)),
        Role(name="worker", template=worker, count=workers, ceiling=workers, waits_for=waits_for),
    )
    return Job(
        meta=meta,
        operator=_OPERATOR,
        roles=roles,
        copies=count(spec, "replicas", 1),
        minimum=fixed(1 if leader_first else size),
        reserves=requests_of((role, role.count) for role in roles),
        queues=present(meta.marks.queue(VOLCANO) or leader.marks.queue(VOLCANO))
        + kueue_queue(meta.marks, leader.marks),
        queue_field=QUEUE_NAME.field(),
        workload_class=meta.marks.workload_class,
    )


LEADER_WORKER_SET = Kind(
    group="leaderworkerset.x-k8s.io",
    name="LeaderWorkerSet",
    plural="leaderworkersets",
    versions=("v1",),
    read=_read,
    checked=("spec.replicas", "spec.startupPolicy", f"{_GROUP}size"),
    templates=(f"{_GROUP}leaderTemplate", f"{_GROUP}workerTemplate"),
    pod_marks=("leaderworkerset.sigs.k8s.io/",),
)
