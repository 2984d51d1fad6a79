"""YuniKorn shows an application's state, queue and gang only in its REST API."""

import urllib3

from tests.conformance.live.facts import group_named_by
from tests.harness.api import ref
from tests.harness.processes import answers
from webhook.model.quantity import parse_resources, total
from webhook.wording import format_quantity


def is_up(port):
    return answers(lambda: urllib3.request("GET", f"http://127.0.0.1:{port}/ws/v1/partitions", retries=False))


def applications(port, pods):
    """Those of these pods, each in the form of an object."""
    for name in {group_named_by(pod) for pod in pods if pod["spec"]["schedulerName"] == "yunikorn"}:
        answer = urllib3.request("GET", f"http://127.0.0.1:{port}/ws/v1/partition/default/application/{name}")
        if answer.status != 200:
            continue
        found = answer.json()
        groups = found.get("placeholderData") or []
        reserved = total((_resources(group.get("minResource", {})), group["count"]) for group in groups)
        yield ref("yunikorn.apache.org/v1", "Application", name) | {
            "spec": {
                "minimum": sum(group["count"] for group in groups),
                "resources": {each: format_quantity(each, amount) for each, amount in reserved.items()},
                "replaced": sum(group.get("replaced", 0) for group in groups),
                "queue": found["queueName"],
            },
            "status": {"state": found["applicationState"]},
        }


def _resources(amounts):
    return parse_resources(
        {
            "cpu" if name == "vcore" else name: f"{amount}m" if name == "vcore" else amount
            for name, amount in amounts.items()
            if name != "pods"
        }
    )
