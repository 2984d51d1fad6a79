"""Turns a warning that only a controller would get into an Event on the job, where a person looks.

A review may be made up, and it comes before its object is stored. So it only says where to look. The Event
goes on an object that exists, and its words come from what is stored.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from msgspec import Struct

from webhook.admission.decision import Decision, Request
from webhook.cluster.api import Api
from webhook.cluster.errors import ApiError
from webhook.config.catalog import RULES
from webhook.model.fields import Json, mapping, text
from webhook.model.record import Kind
from webhook.server.metrics import Metrics

log = logging.getLogger(__name__)

# Five a second, the kubelet's long-standing limit for its own events.
_INTERVAL_SECONDS = 0.2
# Under a minute's worth at that rate; later than that, nobody is still looking.
_MAX_WAITING = 256
# Events last an hour by default, so a fault that persists stays visible.
_REPEAT_SECONDS = 600.0
# More than can be sent in that time.
_MAX_REMEMBERED = 4096
# Leaves room for the suffix within a name's 253 characters.
_MAX_NAME_STEM = 230
# How long after its review an object may take to be stored, since other webhooks have their say too.
_STORING_SECONDS = 3.0


class Identity(Struct, frozen=True):
    kind: Kind
    name: str
    uid: str


class Occasion(Struct, frozen=True, kw_only=True):
    """A warning that a controller was given."""

    rule: str
    namespace: str
    judged: Identity
    operation: str
    job: Identity
    """Where the Event goes. It may be the object that was judged."""
    family: str
    """The UID of what gets one Event for each rule, however many objects break it."""


class Events:
    def __init__(self, api: Api, judge: Callable[[Request], Awaitable[Decision]], metrics: Metrics) -> None:
        self._api = api
        self._judge = judge
        self._metrics = metrics
        self._waiting: asyncio.Queue[tuple[Occasion, float]] = asyncio.Queue(_MAX_WAITING)
        self._queued_at: dict[tuple[str, str, str], float] = {}

    def offer(self, occasion: Occasion) -> None:
        topic, now = _topic(occasion), time.monotonic()
        if topic in self._queued_at and now - self._queued_at[topic] < _REPEAT_SECONDS:
            self._metrics.events("duplicate").inc()
        elif self._waiting.full():
            self._metrics.events("dropped").inc()
        else:
            self._waiting.put_nowait((occasion, now))
            self._queued_at.pop(topic, None)
            self._queued_at[topic] = now
            if len(self._queued_at) > _MAX_REMEMBERED:
                del self._queued_at[next(iter(self._queued_at))]

    async def run(self) -> None:
        while True:
            occasion, offered = await self._waiting.get()
            try:
                result = await self._send(occasion, offered)
            except ApiError as error:
                result = "failed"
                log.warning("event not created", {"namespace": occasion.namespace, "reason": str(error)})
                await asyncio.sleep(error.retry_after)
            except Exception:
                # A stored object that the engine fails on must not end the process.
                result = "failed"
                log.exception(
                    "event not created", {"namespace": occasion.namespace, "reason": "internal error"}
                )
            if result != "created":
                # The job's next warning tries again.
                self._queued_at.pop(_topic(occasion), None)
            self._metrics.events(result).inc()
            await asyncio.sleep(_INTERVAL_SECONDS)

    async def _send(self, occasion: Occasion, offered: float) -> str:
        namespace = occasion.namespace
        while not (judged := await self._stored(namespace, occasion.judged)):
            if time.monotonic() > offered + _STORING_SECONDS:
                break
            await asyncio.sleep(_INTERVAL_SECONDS)
        job = judged if occasion.job == occasion.judged else await self._stored(namespace, occasion.job)
        if not job:
            return "absent"
        message = await self._message(occasion, judged) if judged else ""
        await self._api.create_event(namespace, _event(job, occasion.rule, message or _in_general(occasion)))
        return "created"

    async def _stored(self, namespace: str, wanted: Identity) -> Json | None:
        obj = await self._api.get(wanted.kind, namespace, wanted.name)
        return obj if obj and text(mapping(obj, "metadata"), "uid") == wanted.uid else None

    async def _message(self, occasion: Occasion, stored: Json) -> str:
        """What the rule says of the stored object. Blank if it no longer says anything."""
        kind = occasion.judged.kind
        request = Request(
            phase="validate",
            operation="CREATE" if occasion.operation == "CREATE" else "AUDIT",
            group=kind.group,
            version=text(stored, "apiVersion").rpartition("/")[2],
            kind=kind.name,
            namespace=occasion.namespace,
            obj=stored,
            user="system:gangkeeper",
        )
        decision = await self._judge(request)
        return next((each.message for each in decision.findings if each.rule == occasion.rule), "")


def _topic(occasion: Occasion) -> tuple[str, str, str]:
    return occasion.namespace, occasion.family, occasion.rule


def _in_general(occasion: Occasion) -> str:
    """For an object that was refused after its review, or has gone or changed since."""
    return (
        f"[{occasion.rule}] {RULES[occasion.rule].summary} This was found in the review of a "
        f"{occasion.judged.kind.display} that is not stored in that form. gangkeeper's log has the details."
    )


def _event(job: Json, rule: str, message: str) -> Json:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    identity = {key: text(mapping(job, "metadata"), key) for key in ("namespace", "name", "uid")}
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": f"{identity['name'][:_MAX_NAME_STEM]}.{time.time_ns():x}"},
        "involvedObject": {"apiVersion": job["apiVersion"], "kind": job["kind"], **identity},
        "type": "Warning",
        "reason": rule.title().replace("-", ""),
        "message": message,
        "source": {"component": "gangkeeper"},
        "count": 1,
        "firstTimestamp": now,
        "lastTimestamp": now,
    }
