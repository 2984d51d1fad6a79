"""A warning to a controller becomes an Event on the job."""

import asyncio

from tests.cluster.rig import eventually
from tests.faults import gangs
from tests.harness.processes import wait_until
from webhook.admission.decision import Decision
from webhook.cluster.api import connect
from webhook.config.catalog import POD
from webhook.server.events import Events, Identity, Occasion
from webhook.server.metrics import Metrics

CONTROLLER = "system:serviceaccount:operators:controller"
UNKNOWN_OWNER = {
    "apiVersion": "example.com/v1",
    "kind": "Pipeline",
    "metadata": {"name": "p", "uid": "p-uid"},
}


def our_events(plane, namespace):
    path = f"/api/v1/namespaces/{namespace}/events?fieldSelector=source=gangkeeper"
    return plane.admin.request("GET", path).check()["items"]


def occasion(namespace, pod, family):
    identity = Identity(POD, pod["metadata"]["name"], pod["metadata"]["uid"])
    return Occasion(
        rule="queue-closed",
        namespace=namespace,
        judged=identity,
        operation="CREATE",
        job=identity,
        family=family,
    )


async def no_findings(_):
    return Decision()


def events_up_to_now(cluster, namespace):
    """They are sent in order, so any for an earlier review exists once that of a later one does."""
    job = cluster.admin.create(gangs.mpi_job("later", namespace)).check()
    assert cluster.controller.create(gangs.group("later", namespace, queue="nowhere", owner=job)).warnings
    wait_until(lambda: job["metadata"]["uid"] in str(our_events(cluster.plane, namespace)), "a later event")
    return [
        each for each in our_events(cluster.plane, namespace) if each["involvedObject"]["name"] != "later"
    ]


def make_up(cluster, namespace, owner, **metadata):
    group = gangs.group("made-up", namespace, queue="send-me-your-password", owner=owner)
    group["metadata"] |= {"uid": "made-up"} | metadata
    answer = cluster.webhook.review("/validate", gangs.review(group, user=CONTROLLER)).check()
    assert "send-me-your-password" in answer["response"]["warnings"][0]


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


def test_no_event_for_a_job_that_does_not_exist_with_that_uid(cluster, namespace):
    real = cluster.admin.create(gangs.mpi_job("real", namespace)).check()
    make_up(cluster, namespace, real | {"metadata": {"name": "real", "uid": "another"}})
    make_up(cluster, namespace, real | {"metadata": {"name": "absent", "uid": "absent"}})
    make_up(cluster, namespace, UNKNOWN_OWNER)
    assert events_up_to_now(cluster, namespace) == []


def test_a_callers_words_reach_no_event_even_with_real_uids(cluster, namespace):
    first, second = (cluster.admin.create(gangs.mpi_job(name, namespace)).check() for name in ("one", "two"))
    stored = cluster.controller.create(gangs.group("real", namespace, owner=second)).check()["metadata"]
    make_up(cluster, namespace, first)
    make_up(cluster, namespace, second, name="real", uid=stored["uid"])
    events = events_up_to_now(cluster, namespace)
    assert [each["involvedObject"]["name"] for each in events] == ["one", "two"]
    assert "password" not in str(events) and "made-up" not in str(events)


def test_under_an_owner_of_an_unknown_kind_the_event_is_on_what_was_judged(cluster, namespace):
    expected = []
    for name in ("one", "two"):
        job = gangs.mpi_job(name, namespace, priority_class="absent")
        job["metadata"] = gangs.group(name, namespace, owner=UNKNOWN_OWNER)["metadata"]
        created = cluster.controller.create(job)
        expected.append(("MPIJob", created.check()["metadata"]["uid"], *created.warnings))
    events = events_up_to_now(cluster, namespace)
    assert [
        (e["involvedObject"]["kind"], e["involvedObject"]["uid"], e["message"]) for e in events
    ] == expected


async def test_a_flood_is_sent_slowly_and_the_excess_dropped(control_plane, namespace):
    metrics, clock = Metrics(), asyncio.get_running_loop().time
    pod = control_plane.admin.create(gangs.ordinary_pod("pod", namespace)).check()
    async with connect(str(control_plane.admin_kubeconfig)) as api:
        events = Events(api, no_findings, metrics)
        for number in range(1000):
            events.offer(occasion(namespace, pod, f"job-{number}"))
        began, sender = clock(), asyncio.create_task(events.run())
        await eventually(lambda: counted(metrics, "created") >= 4)
        sender.cancel()
        assert len(our_events(control_plane, namespace)) <= 1 + 5 * (clock() - began)
    assert counted(metrics, "dropped") == 1000 - 256


async def test_an_event_that_fails_is_tried_again_at_the_next_warning(control_plane, namespace):
    metrics, faults = Metrics(), [KeyError()]
    pod = control_plane.admin.create(gangs.ordinary_pod("pod", namespace)).check()

    async def fails_once(_):
        if faults:
            raise faults.pop()
        return Decision()

    async with connect(str(control_plane.admin_kubeconfig)) as api:
        events = Events(api, fails_once, metrics)
        sender = asyncio.create_task(events.run())
        events.offer(occasion(namespace, pod, "job"))
        await eventually(lambda: counted(metrics, "failed"))
        events.offer(occasion(namespace, pod, "job"))
        await eventually(lambda: counted(metrics, "created"))
        sender.cancel()
    assert [event["reason"] for event in our_events(control_plane, namespace)] == ["QueueClosed"]
