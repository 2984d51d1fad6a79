"""The API server's own count of its calls to webhooks. It tells nothing else of one that fails open."""

from http import HTTPStatus
from typing import NamedTuple

from prometheus_client.parser import text_string_to_metric_families

from webhook.cluster.api import Api
from webhook.cluster.errors import ApiError

_CALLS, _STARTED = "apiserver_admission_webhook_request_total", "process_start_time_seconds"
_ANSWER_SECONDS = 20.0


class ForbiddenCalls(NamedTuple):
    api_server: float
    """When it started, which tells one API server of a cluster from another."""
    total: float


async def read_forbidden_calls(api: Api, name_suffix: str) -> ForbiddenCalls | None:
    """The calls that these webhooks answered with HTTP 403. None if the metrics can't be read."""
    try:
        async with api._connection.request(
            "/metrics", headers={"Accept": "text/plain"}, answer_within=_ANSWER_SECONDS
        ) as reply:
            if reply.status != HTTPStatus.OK:
                return None
            page = await reply.text()
    except ApiError:
        return None
    # The whole page is megabytes, and slow to parse.
    lines = "\n".join(line for line in page.splitlines() if line.startswith((_CALLS, _STARTED)))
    samples = [sample for family in text_string_to_metric_families(lines) for sample in family.samples]
    forbidden = (
        each.value
        for each in samples
        if each.labels.get("code") == "403"
        and each.labels.get("name", "").endswith(name_suffix)
        # A denial has that code too.
        and each.labels.get("rejected") == "false"
    )
    return ForbiddenCalls(next((each.value for each in samples if each.name == _STARTED), 0), sum(forbidden))
