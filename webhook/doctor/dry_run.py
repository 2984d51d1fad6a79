"""Has the API server call each webhook, by a dry run that gangkeeper answers with its status.

A status names only the route that was called. No two webhooks of one route get the same kind, so the kind
of the dry run tells which webhook it was.
"""

import asyncio
from collections.abc import Sequence

from msgspec import Struct

from webhook.cluster.api import Api, Creation
from webhook.doctor.install import MUTATING, Webhook
from webhook.doctor.wiring import Served, needed_requests, requests_of
from webhook.model.fields import Json
from webhook.model.record import Kind
from webhook.registration.probe import ANNOTATION, ServerStatus, from_warning
from webhook.wording import clipped

# Another admission plugin may refuse the probe in one namespace, and is unlikely to in several.
_MAX_NAMESPACES = 3
_MAX_REASON = 400

# It meets the restricted Pod Security level. No image is ever pulled.
_POD_SPEC = {
    "restartPolicy": "Never",
    "securityContext": {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}},
    "containers": [
        {
            "name": "probe",
            "image": "gangkeeper",
            "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
        }
    ],
}
_METADATA = {"generateName": "gangkeeper-doctor-", "annotations": {ANNOTATION: "probe"}}
_BUILT_IN_SPECS: dict[str, Json] = {"pods": _POD_SPEC, "jobs.batch": {"template": {"spec": _POD_SPEC}}}


class Attempt(Struct):
    """What came of the dry runs for one webhook."""

    webhook: Webhook
    namespace: str = ""
    """Where the last one was sent. Blank if none was."""
    status: ServerStatus | None = None
    """gangkeeper's answer."""
    failure: str = ""
    """How it shows that the call failed, or was skipped."""
    refusal: str = ""
    """Why something other than this webhook refused the first one."""


class DryRun(Struct, frozen=True):
    attempts: list[Attempt] = []
    """One for each webhook that matters on this cluster."""

    @property
    def statuses(self) -> list[ServerStatus]:
        """They may come from different replicas."""
        return [each.status for each in self.attempts if each.status]

    @property
    def answered(self) -> list[Webhook]:
        return [each.webhook for each in self.attempts if each.status]


async def dry_run(api: Api, webhooks: Sequence[Webhook], served: Served, namespaces: Sequence[str]) -> DryRun:
    # Together, because each call that goes nowhere waits for its timeout.
    attempts = (
        _attempt(api, each, _probe_kinds(each, served), namespaces[:_MAX_NAMESPACES])
        for each in webhooks
        if needed_requests(each, served)
    )
    return DryRun(await asyncio.gather(*attempts))


def _probe_kinds(webhook: Webhook, served: Served) -> list[Kind]:
    """None for a webhook that sees only updates, which would need an object to be stored first."""
    sent = needed_requests(webhook, served) & requests_of(webhook, served)
    kinds = [kind for kind in served if ("CREATE", kind) in sent]
    built_in = [kind for kind in kinds if kind.resource in _BUILT_IN_SPECS]
    # The mutating webhooks' conditions skip some custom kinds, and none of these.
    return built_in if webhook.kind == MUTATING else built_in or [kind for kind in kinds if kind.custom]


async def _attempt(api: Api, webhook: Webhook, kinds: Sequence[Kind], namespaces: Sequence[str]) -> Attempt:
    attempt = Attempt(webhook)
    for attempt.namespace in namespaces if kinds else ():
        for kind in kinds:
            # Few CRDs require a spec. An operator's validating webhook may, but it runs beside gangkeeper's.
            spec = {"spec": _BUILT_IN_SPECS[kind.resource]} if kind.resource in _BUILT_IN_SPECS else {}
            reply = await api.create(kind, attempt.namespace, {"metadata": _METADATA, **spec}, dry_run=True)
            _note(attempt, kind, reply)
            if attempt.status or attempt.failure:
                return attempt
    return attempt


def _note(attempt: Attempt, kind: Kind, reply: Creation) -> None:
    webhook = attempt.webhook
    by_route = {status.route: status for warning in reply.warnings if (status := from_warning(warning))}
    if webhook.route in by_route:
        attempt.status = by_route[webhook.route]
    elif not reply.refusal:
        attempt.failure = f"It admitted a dry run of {kind.resource} in {attempt.namespace} with no answer."
    # The API server gives its reason only when a webhook fails closed. Both of the pods' webhooks have one
    # name, and the error is the mutating one's unless that has answered.
    elif f'failed calling webhook "{webhook.name}"' in reply.refusal and (
        webhook.kind == MUTATING or kind.resource != "pods" or by_route
    ):
        attempt.failure = clipped(reply.refusal, _MAX_REASON)
    else:
        attempt.refusal = attempt.refusal or clipped(reply.refusal, _MAX_REASON)
