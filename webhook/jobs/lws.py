"""LeaderWorkerSet. Each replica, a leader and its workers, is a gang of its own."""

from msgspec.structs import replace

from webhook.jobs.common import claim_templates, requests_of, with_pods_queue, without_volumes
from webhook.jobs.templates import read_template
from webhook.model.fields import Json, annotation, count, mapping, text
from webhook.model.minimum import Minimum, default_minimum
from webhook.model.record import Kind, Meta
from webhook.model.shape import GroupRequest, JobShape, Role, Wait, first_class
from webhook.model.value import guess
from webhook.plan.context import Context, DependentShape
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.volcano.keys import GROUP_NAME, QUEUE_NAME

_GROUP = "spec.leaderWorkerTemplate."
_EXCLUSIVE = annotation("leaderworkerset.sigs.k8s.io/exclusive-topology")
_LEADER_READY = Wait("spec.startupPolicy", "set startupPolicy to LeaderCreated", ("leader",))
_LEADER_PLACED = Wait(_EXCLUSIVE.field(), "remove that annotation (exclusive-topology)", ("leader",))
_IF_GANG_SCHEDULING = guess("This assumes its operator has gang scheduling on.")


class LeaderWorkerSet(DependentShape, frozen=True, kw_only=True):
    gang_minimum: Minimum

    def resolved(self, context: Context) -> JobShape:
        """Gang scheduling is a setting of the operator. Templates that name a group suggest it is off."""
        templates = [role.template for role in self.roles]
        on_volcano = any(VOLCANO.places(template, context.policy) for template in templates)
        if not on_volcano or any(GROUP_NAME in template.marks for template in templates):
            return self
        leader = templates[0]
        group = GroupRequest(
            scheduler=VOLCANO.name,
            minimum=self.gang_minimum,
            reserved=requests_of((role, role.count) for role in self.roles),
            # With the setting off, the leader's own annotation is the one that counts.
            queue=self.marks.get(QUEUE_NAME) or leader.marks.get(QUEUE_NAME),
            queue_field=QUEUE_NAME.field(),
            priority_class=leader.priority_class if "group-priority" in context.terms.mutations else None,
            basis=_IF_GANG_SCHEDULING,
        )
        return replace(self, group=group)


def _read(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    group = mapping(spec, "leaderWorkerTemplate")
    worker = leader = read_template(mapping(group, "workerTemplate"), f"{_GROUP}workerTemplate.")
    if mapping(group, "leaderTemplate"):
        leader = read_template(mapping(group, "leaderTemplate"), f"{_GROUP}leaderTemplate.")
    claimed = claim_templates(group)
    leader, worker = without_volumes(leader, claimed), without_volumes(worker, claimed)
    size = count(group, "size", 1)
    workers = None if size is None else max(size - 1, 0)
    leader_first = text(spec, "startupPolicy") == "LeaderReady"
    waits = _LEADER_READY if leader_first else _LEADER_PLACED if _EXCLUSIVE.text(obj) else None
    roles = (
        Role(name="leader", template=leader, count=1, most=1, minimum=default_minimum(1)),
        Role(name="worker", template=worker, count=workers, most=workers, waits=waits),
    )
    marks, only_pods_are_queued = with_pods_queue(meta.marks, leader.marks)
    return LeaderWorkerSet(
        meta=meta,
        roles=roles,
        copies=count(spec, "replicas", 1),
        marks=marks,
        queueing_class=first_class(roles),
        admitted_singly=only_pods_are_queued,
        gang_minimum=default_minimum(1 if leader_first else size),
    )


LEADER_WORKER_SET = Kind(
    group="leaderworkerset.x-k8s.io",
    name="LeaderWorkerSet",
    plural="leaderworkersets",
    short_names=("lws",),
    is_service=True,
    versions=("v1",),
    read=_read,
    checked=(
        "spec.replicas",
        "spec.startupPolicy",
        f"{_GROUP}size",
        f"{_GROUP}volumeClaimTemplates",
        _EXCLUSIVE.field(),
    ),
    templates=(f"{_GROUP}leaderTemplate", f"{_GROUP}workerTemplate"),
    name_labels=("leaderworkerset.sigs.k8s.io/name",),
    pod_marks=("leaderworkerset.sigs.k8s.io/",),
)
