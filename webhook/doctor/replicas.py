"""Checks that a Deployment's pods are ready, and that the webhook's Service leads to them."""

from webhook.doctor.install import APPLY_MANIFESTS, Install, logs_command, name_of
from webhook.doctor.result import CheckResult, CheckState, may_not_read
from webhook.model.fields import Json, items, mapping, nested, text, whole
from webhook.registration import NAME
from webhook.store.view import Gap
from webhook.wording import clipped, counted

_MAX_REASON = 300


def check_replicas(install: Install) -> list[CheckResult]:
    return [*_service_faults(install), _webhook_readiness(install)]


def _service_faults(install: Install) -> list[CheckResult]:
    if install.outside_address or install.service is Gap.UNKNOWN:
        return []
    host, port = install.address
    if install.service is Gap.ABSENT:
        return [
            CheckResult(
                CheckState.FAILED, f"The webhooks call {host}, but there is no such Service.", APPLY_MANIFESTS
            )
        ]
    spec = mapping(install.service, "spec")
    offered = {each.get("port") for _, each in items(spec, "ports")}
    if port not in offered:
        message = f"The webhooks call port {port} of {host}, which the Service doesn't have."
        return [CheckResult(CheckState.FAILED, message, APPLY_MANIFESTS)]
    if not isinstance(install.deployment, Gap):
        labels = nested(install.deployment, "spec", "template", "metadata", "labels")
        if not mapping(spec, "selector").items() <= labels.items():
            return [
                CheckResult(
                    CheckState.FAILED,
                    f"The selector of {host} doesn't match the Deployment's pods.",
                    APPLY_MANIFESTS,
                )
            ]
    return []


def _webhook_readiness(install: Install) -> CheckResult:
    deployment = install.deployment
    if deployment is Gap.UNKNOWN:
        return may_not_read(f"Deployments in {install.namespace}")
    if deployment is Gap.ABSENT:
        if install.outside_address:
            return CheckResult(
                CheckState.OK, f"The server runs outside the cluster, at {install.outside_address[0]}."
            )
        message = f"There is no ready replica: namespace {install.namespace} has no Deployment of gangkeeper."
        return CheckResult(CheckState.FAILED, message, APPLY_MANIFESTS)
    return readiness(deployment, install.pods, install.namespace, NAME)


def readiness(deployment: Json, pods: list[Json], namespace: str, app: str) -> CheckResult:
    wanted = whole(mapping(deployment, "spec").get("replicas")) or 0
    ready = whole(mapping(deployment, "status").get("readyReplicas")) or 0
    if not wanted:
        scale = f"kubectl -n {namespace} scale deployment/{name_of(deployment)} --replicas=2"
        return CheckResult(
            CheckState.FAILED, "There is no ready replica: the Deployment is scaled to 0.", f"Run: {scale}"
        )
    tally = f"{ready} of {counted(wanted, 'replica')} {'is' if ready == 1 else 'are'} ready."
    if ready >= wanted:
        return CheckResult(CheckState.OK, tally)
    count = f"Only {tally}" if ready else "There is no ready replica."
    describe = f"kubectl -n {namespace} describe pods"
    return CheckResult(
        CheckState.WARNING if ready else CheckState.FAILED,
        f"{count} {_why_not_ready(deployment, pods)}".strip(),
        f"Look at the pods' events with {describe}, and at their logs with {logs_command(namespace, app)}",
    )


def _why_not_ready(deployment: Json, pods: list[Json]) -> str:
    for _, condition in items(mapping(deployment, "status"), "conditions"):
        if text(condition, "type") == "ReplicaFailure":
            return f"Its pods are refused: {clipped(text(condition, 'message'), _MAX_REASON)}"
    for pod in pods:
        status = mapping(pod, "status")
        for _, container in items(status, "containerStatuses"):
            if reason := text(nested(container, "state", "waiting"), "reason"):
                was_killed = text(nested(container, "lastState", "terminated"), "reason") == "OOMKilled"
                return f"Pod {name_of(pod)} is in {reason}." + " It needs a higher memory limit." * was_killed
        for _, condition in items(status, "conditions"):
            if text(condition, "reason") == "Unschedulable":
                return (
                    f"Pod {name_of(pod)} is unschedulable: {clipped(text(condition, 'message'), _MAX_REASON)}"
                )
    return ""
