"""A controller's pod takes one call, and only a stamp that gangkeeper has just given spares it the second."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.faults import gangs
from tests.harness.api import ref
from tests.harness.processes import free_port
from tests.harness.registration import register, shipped_configurations
from tests.harness.stand_in import add, later_webhook
from tests.harness.webhook import Webhook
from tests.server.client import answer, patched

ONLY_HIGH = {"namespaces": [{"selector": {}, "allowedPriorityClasses": ["high"]}]}


@pytest.fixture
def worker(cluster, namespace):
    """Makes a pod of a job whose class is `high`."""
    job = cluster.admin.create(gangs.mpi_job("train", namespace)).check()
    group = cluster.admin.create(gangs.group("train", namespace, owner=job)).check()
    cluster.wait_until_seen([job, group])
    return lambda **spec: gangs.pod(gangs.unique("worker"), namespace, "train", job, **spec)


@contextmanager
def counting(cluster):
    """Afterwards, the dict holds the pods' reviews by route and result."""

    def counts():
        samples = (each for each in cluster.webhook.metrics() if each.name == "gangkeeper_requests_total")
        counted = Counter()
        for each in (each for each in samples if each.labels["kind"] == "pods"):
            counted[each.labels["route"], each.labels["result"]] += each.value
        return counted

    before, calls = counts(), {}
    yield calls
    calls |= {key: more for key, now in counts().items() if (more := now - before.get(key, 0))}


def test_a_controllers_pod_takes_one_call_and_is_stored_with_no_stamp(cluster, worker):
    with counting(cluster) as calls:
        pod = cluster.controller.create(worker()).check()
    assert calls == {("mutate", "patched"): 1}
    stored = cluster.admin.get(pod).check()
    assert stored["spec"]["priority"] == 1000
    assert "gangkeeper-" not in str(pod) + str(stored)


def test_the_stamp_is_no_injection_and_changes_nothing_that_is_stored(cluster, worker):
    injections, pod = cluster.webhook.metric("gangkeeper_injections_total"), worker(priorityClassName="high")
    with counting(cluster) as calls:
        stored = cluster.controller.create(pod).check()
    assert calls == {("mutate", "allowed"): 1}
    assert cluster.webhook.metric("gangkeeper_injections_total") == injections
    added_by_the_api_server = {"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"}
    assert {k: v for k, v in stored["metadata"].items() if k not in added_by_the_api_server} == pod[
        "metadata"
    ]


def test_a_persons_pod_and_one_with_a_finding_are_validated(cluster, worker, namespace):
    with counting(cluster) as calls:
        cluster.admin.create(worker()).check()
    assert calls == {("mutate", "patched"): 1, ("validate", "allowed"): 1}
    with cluster.with_policy(ONLY_HIGH):
        assert (
            "[priority-class-not-allowed]"
            in cluster.controller.create(worker(priorityClassName="low")).message
        )


@contextmanager
def served_by_another(cluster, **options):
    with Webhook(cluster.plane, config=cluster.policy_file, **options) as webhook:
        try:
            register(cluster.plane, webhook.port, webhook.ca)
            yield replace(cluster, webhook=webhook)
        finally:
            register(cluster.plane, cluster.webhook.port, cluster.webhook.ca)


@pytest.mark.parametrize(
    "switch", [{"args": ["--no-stamp"]}, {"env": {"GANGKEEPER_STAMP": "false"}}], ids=["flag", "variable"]
)
def test_with_the_stamp_off_every_pod_gets_both_calls_and_the_same_verdict(cluster, worker, switch):
    sound, forbidden = worker(), worker(priorityClassName="low")
    lost = sound | {"metadata": sound["metadata"] | {"annotations": {"scheduling.k8s.io/group-name": "lost"}}}

    def outcomes(cluster):
        # The second sound pod gets a remembered decision, and the lost one needs a live read.
        with counting(cluster) as calls:
            replies = [
                cluster.controller.create(pod, dry_run=True) for pod in (sound, sound, lost, forbidden)
            ]
        seen = [
            (
                each.message,
                each.warnings,
                each.ok and (each.body["spec"]["priority"], each.body["metadata"]["annotations"]),
            )
            for each in replies
        ]
        routes = ("mutate", "validate")
        return seen, [sum(count for (of, _), count in calls.items() if of == route) for route in routes]

    with cluster.with_policy(ONLY_HIGH):
        with_stamp, calls_with_stamp = outcomes(cluster)
        with served_by_another(cluster, **switch) as unstamped:
            without, calls_without = outcomes(unstamped)
    assert without == with_stamp
    assert "[priority-class-not-allowed]" in without[-1][0]
    assert calls_without == [4, 4]
    assert calls_with_stamp[0] == 4 > calls_with_stamp[1]


@pytest.fixture
def stamped(cluster, namespace):
    """A pod of class `low`, with the very stamp that gangkeeper gives it while that class is allowed."""
    owner = cluster.admin.create(ref("v1", "ConfigMap", "owner", namespace)).check()
    pod = gangs.pod("forged", namespace, owner=owner, priorityClassName="low")
    return patched(pod, answer(cluster.webhook, "/mutate", pod, user="system:serviceaccount:team:operator"))


@contextmanager
def mutating_calls_failing_open(cluster):
    mutating, _ = shipped_configurations()
    try:
        register(cluster.plane, free_port(), cluster.webhook.ca, [mutating])
        yield
    finally:
        register(cluster.plane, cluster.webhook.port, cluster.webhook.ca)


def test_a_stamp_that_the_client_brings_is_never_trusted(cluster, namespace, stamped):
    as_if_posted = [
        {"manager": "operator", "operation": "Update", "apiVersion": "v1", "fieldsType": "FieldsV1"}
    ]
    disguised = stamped | {"metadata": stamped["metadata"] | {"managedFields": as_if_posted}}

    def assert_denied():
        for client in (cluster.controller, cluster.admin):
            for response in (client.create(stamped), client.create(disguised), client.apply(stamped)):
                assert "[priority-class-not-allowed]" in response.message
            assert client.apply(disguised).status == 400
            assert client.replace(disguised).status == 404

    with cluster.with_policy(ONLY_HIGH):
        assert_denied()
        with mutating_calls_failing_open(cluster):
            assert_denied()
            # The stamp itself is good: from a webhook, which only an admin can register, it is taken.
            restamp = [add("/metadata/selfLink", stamped["metadata"]["selfLink"])]
            with later_webhook(cluster.plane, namespace, restamp):
                cluster.controller.create(stamped).check()


LOW = [add("/spec/priorityClassName", "low"), add("/spec/priority", 10)]


def test_a_pod_that_a_later_webhook_changes_is_judged_again(cluster, worker, namespace):
    with cluster.with_policy(ONLY_HIGH), later_webhook(cluster.plane, namespace, LOW):
        assert "[priority-class-not-allowed]" in cluster.controller.create(worker()).message


@pytest.mark.parametrize(
    ("last_word", "is_validated"),
    [
        (LOW, True),
        ([add("/spec/schedulerName", "yunikorn")], True),
        ([add("/metadata/annotations/scheduling.k8s.io~1group-name", "another")], True),
        ([add("/metadata/labels", {"kueue.x-k8s.io/queue-name": "another"})], True),
        ([add("/metadata/labels", {"team": "research"})], False),
    ],
    ids=["class", "scheduler", "group", "queue", "unrelated"],
)
def test_and_so_is_one_that_changes_after_gangkeepers_last_call(
    cluster, worker, namespace, last_word, is_validated
):
    cause_of_a_second_round = [add("/spec/hostname", "worker")]
    with (
        later_webhook(cluster.plane, namespace, [], again=last_word) as seen,
        later_webhook(cluster.plane, namespace, cause_of_a_second_round, name="volcano-stand-in"),
        counting(cluster) as calls,
    ):
        cluster.controller.create(worker()).check()
    assert len(seen) == 2
    assert (("validate", "allowed") in calls) == is_validated
