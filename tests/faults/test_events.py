"""A warning to a controller becomes an Event on the job."""

import asyncio

from tests.cluster.rig import eventually
from tests.faults import gangs
from tests.harness.processes import wait_until
from webhook.cluster.api import connect
from webhook.model.finding import Finding, Mode
from webhook.model.record import OwnerRef
from webhook.server.events import Events
from webhook.server.metrics import Metrics

FINDING = Finding("queue-closed", Mode.WARN, "spec.queue", "[queue-closed] It is closed.", Mode.WARN)


def our_events(plane, namespace):
    path = f"/api/v1/namespaces/{namespace}/events?fieldSelector=source=gangkeeper"
    return plane.admin.request("GET", path).check()["items"]


def owner(name):
    return OwnerRef("kubeflow.org/v2beta1", "MPIJob", name, f"uid-of-{name}", None)


def counted(metrics, result):
    return metrics.registry.get_sample_value("gangkeeper_events_total", {"result": result}) or 0


def test_one_event_for_a_job_and_none_for_a_dry_run_or_a_person(cluster, namespace):
    def lost_group(job):
        return gangs.group(gangs.unique("group"), namespace, queue="nowhere", owner=job)

    jobs = {
        name: cluster.admin.create(gangs.mpi_job(name, namespace)).check()
        for name in ("dry", "person", "real", "last")
    }
    assert cluster.controller.create(lost_group(jobs["dry"]), dry_run=True).warnings
    assert cluster.admin.create(
        gangs.pod("typo", namespace, group="absent", owner=jobs["person"], schedulerName="x")
    ).warnings
    for name in ("real", "real", "real", "last"):
        (warning,) = cluster.controller.create(lost_group(jobs[name])).warnings

    # They are sent in order, so any that shouldn't exist would by now.
    wait_until(
        lambda: jobs["last"]["metadata"]["uid"] in str(our_events(cluster.plane, namespace)),
        "the last job's event",
    )
    last, real = our_events(cluster.plane, namespace)
    assert (last["message"], real["type"], real["reason"]) == (warning, "Warning", "QueueNotFound")
    assert real["involvedObject"]["uid"] == jobs["real"]["metadata"]["uid"]
    assert "QueueNotFound" in cluster.plane.kubectl("describe", "mpijob", "real", "-n", namespace).stdout
    assert cluster.webhook.metric("gangkeeper_events_total", result="duplicate") >= 2


async def test_a_flood_is_sent_slowly_and_the_excess_dropped(control_plane, namespace):
    metrics, clock = Metrics(), asyncio.get_running_loop().time
    async with connect(str(control_plane.admin_kubeconfig)) as api:
        events = Events(api, metrics)
        for number in range(1000):
            events.offer(namespace, owner(f"job-{number}"), FINDING)
        began, sender = clock(), asyncio.create_task(events.run())
        await eventually(lambda: counted(metrics, "created") >= 4)
        sender.cancel()
        assert len(our_events(control_plane, namespace)) <= 1 + 5 * (clock() - began)
    assert counted(metrics, "dropped") == 1000 - 256


async def test_an_event_that_fails_is_tried_again_at_the_next_warning(control_plane):
    metrics, namespace = Metrics(), gangs.unique("not-yet")
    async with connect(str(control_plane.admin_kubeconfig)) as api:
        events = Events(api, metrics)
        sender = asyncio.create_task(events.run())
        events.offer(namespace, owner("job"), FINDING)
        await eventually(lambda: counted(metrics, "failed"))
        control_plane.create_namespace(namespace)
        events.offer(namespace, owner("job"), FINDING)
        await eventually(lambda: counted(metrics, "created"))
        sender.cancel()
    assert [event["reason"] for event in our_events(control_plane, namespace)] == ["QueueClosed"]
