"""`POST /mutate` and `POST /validate`: from a request's bytes, through the engine, to the answer."""

import asyncio
import logging
import re
import time
from collections.abc import Callable

from aiohttp import web

from webhook.admission.memo import PodMemo
from webhook.admission.stamp import Decider, decide_and_stamp, stamping
from webhook.config.catalog import find_kind
from webhook.model.record import Kind
from webhook.plan.policy import Policy
from webhook.registration.probe import ServerStatus, as_warning, is_probe
from webhook.server.admission import AdmissionRequest, InvalidReview, Phase, write_notice, write_review
from webhook.server.bodies import Bodies, TooLarge
from webhook.server.callers import Callers
from webhook.server.confirm import Confirmer
from webhook.server.metrics import OTHER_KIND, Metrics, as_label
from webhook.server.reporter import Reporter, describe
from webhook.store.view import View

log = logging.getLogger(__name__)

# The API server's default and its longest `timeoutSeconds`.
_DEFAULT_TIMEOUT, _MAX_TIMEOUT = 10.0, 30.0
# The API server rounds the timeout up, and its clock started before the request reached this process.
_READ_SHARE_OF_TIMEOUT = 0.75

_PHASES: dict[str, Phase] = {"/mutate": "mutate", "/validate": "validate"}
_SECONDS = re.compile(r"([0-9]+(?:\.[0-9]+)?)(s|ms)")


class Reviews:
    def __init__(
        self,
        view: View,
        confirmer: Confirmer | None,
        policy: Policy,
        reporter: Reporter,
        metrics: Metrics,
        status: Callable[[str], ServerStatus],
        callers: Callers | None = None,
        decider: Decider = decide_and_stamp,
    ) -> None:
        """There is no confirmer for a view of files, which has nothing newer to read."""
        self._view = view
        self._confirmer = confirmer
        self._reporter = reporter
        self._metrics = metrics
        self._status = status
        self._callers = callers
        self._bodies = Bodies(_timeout)
        self._memo = PodMemo(decider)
        self.policy = policy
        self.draining = False

    async def handle(self, request: web.BaseRequest) -> web.Response:
        phase, arrived = _PHASES.get(request.path), time.monotonic()
        if self._callers and (refusal := await self._callers.refusal(request, arrived)):
            self._metrics.refused_callers.inc()
            response = _refusal(403, refusal)
            response.force_close()
        elif phase is None:
            response = web.Response(status=404, text="the routes are /mutate and /validate\n")
        elif request.method != "POST":
            response = web.Response(status=405, headers={"Allow": "POST"}, text="send a POST\n")
        else:
            response, kind, result, dry_run = await self._answer(request, phase, arrived)
            self._metrics.requests(
                phase, kind.resource if kind else OTHER_KIND, result, as_label(dry_run)
            ).inc()
            self._metrics.durations(phase).observe(time.monotonic() - arrived)
        if self.draining:
            # The API server's next call then opens a new connection, which goes to a replica that stays.
            response.force_close()
        return response

    async def _answer(
        self, request: web.BaseRequest, phase: Phase, arrived: float
    ) -> tuple[web.Response, Kind | None, str, bool | None]:
        """The response, and what to count it under: the kind, the result, and whether it was a dry run."""
        try:
            review, weight = await self._bodies.read(request)
        except InvalidReview as error:
            return _refusal(400, str(error)), None, "invalid", False
        except TooLarge as error:
            return _refusal(413, str(error)), None, "invalid", False
        except TimeoutError:
            return _refusal(408, "the body did not arrive in time"), None, "invalid", False
        except (web.RequestPayloadError, ConnectionError):
            return _refusal(400, "the body was cut short"), None, "invalid", False
        except asyncio.CancelledError:
            # The connection has gone, so nobody is left to answer.
            self._metrics.requests(phase, OTHER_KIND, "invalid", as_label(False)).inc()
            raise
        try:
            return *await self._judge(request, review, phase, arrived), review.dry_run
        finally:
            self._bodies.decoded.give_back(weight)

    async def _judge(
        self, request: web.BaseRequest, review: AdmissionRequest, phase: Phase, arrived: float
    ) -> tuple[web.Response, Kind | None, str]:
        kind = find_kind(review.kind.group, review.kind.kind)
        try:
            if review.dry_run and is_probe(review.object or {}):
                notice = write_notice(review.uid, as_warning(self._status(phase)))
                return _reply(notice), kind, "allowed"
            policy, engine_request = self.policy, review.for_engine(phase)
            decision = self._memo.decide(engine_request, self._view, policy)
            if self._confirmer:
                if decision.misses or decision.evidence:
                    deadline = arrived + _timeout(request) * _READ_SHARE_OF_TIMEOUT
                    decision = await self._confirmer.confirm(
                        engine_request, policy, decision, arrived, deadline
                    )
                if kind and review.operation == "CREATE":
                    self._confirmer.view.expect(kind, review.kind.version, review.namespace, review.name)
            body = write_review(review, decision, stamping(engine_request, decision))
            self._reporter.report(review, decision)
        except Exception:
            # Not a denial, so that the webhook's failurePolicy decides.
            log.exception("review failed", describe(review))
            return web.Response(status=500, text="internal error; see gangkeeper's log\n"), kind, "error"
        result = "denied" if not decision.allowed else "patched" if decision.patch else "allowed"
        return _reply(body), kind, result


def _timeout(request: web.BaseRequest) -> float:
    """How long the API server waits, which it sends as `?timeout=5s`."""
    match = _SECONDS.fullmatch(request.query.get("timeout", ""))
    if not match:
        return _DEFAULT_TIMEOUT
    # To Kubernetes' clients a timeout of zero means that none is set, so the default applies.
    return min(float(match[1]) / (1000 if match[2] == "ms" else 1), _MAX_TIMEOUT) or _DEFAULT_TIMEOUT


def _reply(review: bytes) -> web.Response:
    return web.Response(body=review, content_type="application/json")


def _refusal(status: int, reason: str) -> web.Response:
    return web.Response(status=status, text=f"{reason}\n")
