"""Deployment and StatefulSet, and the ReplicaSet through which a Deployment owns its pods."""

from msgspec.structs import asdict, replace

from webhook.jobs.common import claim_templates, with_pods_queue, without_volumes
from webhook.jobs.operators import read_running
from webhook.jobs.templates import read_template
from webhook.model.fields import Json, count, mapping, parse_int, text
from webhook.model.operator import Running
from webhook.model.record import Kind, Meta, Record
from webhook.model.recovery import Recovery, Response
from webhook.model.shape import JobShape, PodController, Role, Wait
from webhook.model.value import Value

_ONE_BY_ONE = Wait("spec.podManagementPolicy", "set podManagementPolicy to Parallel")


class OperatorDeployment(JobShape, frozen=True, kw_only=True):
    running: Running

    def tags(self) -> tuple[str, ...]:
        return (*JobShape.tags(self), self.running.operator.tag)


def _read(spec: Json, meta: Meta, order: Wait | None = None, rollout: Value[int] | None = None) -> JobShape:
    replicas = count(spec, "replicas", 1)
    template = read_template(mapping(spec, "template"), "spec.template.")
    template = without_volumes(template, claim_templates(spec))
    controller = PodController(marks=meta.marks, pods=replicas, first_pod_alone=order, rollout=rollout)
    marks, only_pods_are_queued = with_pods_queue(meta.marks, template.marks)
    return JobShape(
        meta=meta,
        roles=(Role(name="", template=template, count=replicas, most=replicas, controller=controller),),
        marks=marks,
        queueing_class=template.priority_class,
        admitted_singly=only_pods_are_queued,
        scalable=True,
    )


def _pods(update: Json, key: str, replicas: int, round_up: bool) -> int | None:
    written = update.get(key)
    if written is not None and not isinstance(written, str):
        return count(update, key, None)
    percent = parse_int((written or "25%").removesuffix("%"))
    return None if percent is None else (percent * replicas + (99 if round_up else 0)) // 100


def _read_rollout(spec: Json) -> Value[int] | None:
    strategy, replicas = mapping(spec, "strategy"), count(spec, "replicas", 1)
    if text(strategy, "type") == "Recreate" or not replicas:
        return None
    update = mapping(strategy, "rollingUpdate")
    surge = _pods(update, "maxSurge", replicas, round_up=True)
    unavailable = _pods(update, "maxUnavailable", replicas, round_up=False)
    if surge is None or unavailable is None:
        return None
    # Kubernetes lets one pod be unavailable when both round to zero.
    return Value(max(surge + unavailable, 1), "spec.strategy.rollingUpdate")


def _read_deployment(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    shape = replace(_read(spec, meta, rollout=_read_rollout(spec)), admitted_singly=True)
    running = read_running(obj) if shape.most != 0 and not meta.terminating else None
    return OperatorDeployment(**asdict(shape), running=running) if running else shape


def _read_stateful_set(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    return _read(spec, meta, None if text(spec, "podManagementPolicy") == "Parallel" else _ONE_BY_ONE)


DEPLOYMENT = Kind(
    group="apps",
    name="Deployment",
    plural="deployments",
    short_names=("deploy",),
    is_service=True,
    versions=("v1",),
    read=_read_deployment,
    custom=False,
    checked=("spec.replicas", "spec.strategy"),
    templates=("spec.template",),
)
KINDS = (
    DEPLOYMENT,
    Kind(
        group="apps",
        name="StatefulSet",
        plural="statefulsets",
        short_names=("sts",),
        recovery=Recovery(failed=Response.REPLACES),
        is_service=True,
        versions=("v1",),
        read=_read_stateful_set,
        custom=False,
        checked=("spec.replicas", "spec.podManagementPolicy", "spec.volumeClaimTemplates"),
        templates=("spec.template",),
    ),
    Kind(
        group="apps",
        name="ReplicaSet",
        plural="replicasets",
        short_names=("rs",),
        is_service=True,
        recovery=Recovery(failed=Response.REPLACES, stopping=Response.REPLACES),
        versions=("v1",),
        read=lambda obj, meta: Record(meta=meta),
        custom=False,
        metadata_only=True,
    ),
)
