"""Deployment and StatefulSet, and the ReplicaSet through which a Deployment owns its pods."""

from msgspec.structs import replace

from webhook.jobs.common import kueue_queue, present
from webhook.model.fields import Json, Setting, count, mapping, parse_int, text
from webhook.model.gang import Job, Operator
from webhook.model.record import Kind, Meta, Record
from webhook.model.role import Role, parse_minimum
from webhook.schedulers.templates import read_template
from webhook.schedulers.volcano import GROUP_MIN_MEMBER, VOLCANO

_STATEFUL_SET = Operator(group_class_from="first role", autoscaled=True)
_DEPLOYMENT = replace(_STATEFUL_SET, pods_admitted_singly=True)


def _read(obj: Json, meta: Meta, operator: Operator, rollout: Setting[int] | None = None) -> Job:
    spec = mapping(obj, "spec")
    replicas = count(spec, "replicas", 1)
    template = read_template(mapping(spec, "template"), "spec.template.")
    return Job(
        meta=meta,
        operator=operator,
        roles=(Role(name="", template=template, count=replicas, ceiling=replicas),),
        minimum=parse_minimum(GROUP_MIN_MEMBER.read(obj)),
        queues=present(meta.marks.queue(VOLCANO)) + kueue_queue(meta.marks, template.marks),
        workload_class=meta.marks.workload_class or template.marks.workload_class,
        rollout=rollout,
    )


def _pods(update: Json, key: str, replicas: int, round_up: bool) -> int | None:
    written = update.get(key)
    if written is not None and not isinstance(written, str):
        return count(update, key, None)
    percent = parse_int((written or "25%").removesuffix("%"))
    return None if percent is None else (percent * replicas + (99 if round_up else 0)) // 100


def _read_rollout(spec: Json) -> Setting[int] | None:
    strategy, replicas = mapping(spec, "strategy"), count(spec, "replicas", 1)
    if text(strategy, "type") == "Recreate" or not replicas:
        return None
    update = mapping(strategy, "rollingUpdate")
    surge = _pods(update, "maxSurge", replicas, round_up=True)
    unavailable = _pods(update, "maxUnavailable", replicas, round_up=False)
    if surge is None or unavailable is None:
        return None
    # Kubernetes lets one pod be unavailable when both round to zero.
    return Setting(max(surge + unavailable, 1), "spec.strategy.rollingUpdate")


def _read_deployment(obj: Json, meta: Meta) -> Job:
    return _read(obj, meta, _DEPLOYMENT, _read_rollout(mapping(obj, "spec")))


KINDS = (
    Kind(
        group="apps",
        name="Deployment",
        plural="deployments",
        versions=("v1",),
        read=_read_deployment,
        custom=False,
        checked=("spec.replicas", "spec.strategy", GROUP_MIN_MEMBER.field()),
        templates=("spec.template",),
    ),
    Kind(
        group="apps",
        name="StatefulSet",
        plural="statefulsets",
        versions=("v1",),
        read=lambda obj, meta: _read(obj, meta, _STATEFUL_SET),
        custom=False,
        checked=("spec.replicas", GROUP_MIN_MEMBER.field()),
        templates=("spec.template",),
    ),
    Kind(
        group="apps",
        name="ReplicaSet",
        plural="replicasets",
        versions=("v1",),
        read=lambda obj, meta: Record(meta=meta),
        custom=False,
        metadata_only=True,
    ),
)
