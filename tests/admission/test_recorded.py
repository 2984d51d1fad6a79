"""Replays what the API server sent while real Kueue and Volcano controllers ran a job."""

import json

import pytest

from tests.benchmarks.objects import cluster_objects
from tests.engine.objects import changed
from tests.harness import ROOT
from tests.harness.webhook import Webhook

REVIEWS = {path.stem: json.loads(path.read_text()) for path in (ROOT / "tests" / "recorded").glob("*.json")}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    created = [each["request"] for each in REVIEWS.values() if each["request"]["operation"] == "CREATE"]
    items = [*cluster_objects(), *(each["object"] for each in created if each["kind"]["kind"] != "Pod")]
    objects = tmp_path_factory.mktemp("recorded") / "objects.json"
    objects.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
    with Webhook(objects=objects) as server:
        yield server


@pytest.mark.parametrize("name", sorted(REVIEWS))
def test_it_is_allowed(server, name):
    for route in ("/mutate", "/validate"):
        assert server.review(route, REVIEWS[name]).check()["response"]["allowed"]


@pytest.mark.parametrize("name", ["volcano-3-podgroup-status-write", "kueue-5-workload-finalizer-removal"])
def test_it_never_reaches_the_webhook(cluster, name):
    recorded = REVIEWS[name]["request"]
    namespace = cluster.plane.create_namespace(labels={"gangkeeper.io/mode": "ignore"})
    # With no owner here, the garbage collector would take it.
    identity = dict.fromkeys(("uid", "resourceVersion", "ownerReferences")) | {"namespace": namespace}
    old = cluster.admin.create(changed(recorded["oldObject"], {"metadata": identity})).check()
    cluster.set_mode(namespace, None)
    kind = f"{recorded['resource']['resource']}.{recorded['resource']['group']}"
    calls = cluster.webhook.metric("gangkeeper_requests_total", kind=kind)

    identity |= {key: old["metadata"][key] for key in ("uid", "resourceVersion")}
    new = cluster.admin.replace(changed(recorded["object"], {"metadata": identity})).check()

    assert new["metadata"]["resourceVersion"] != old["metadata"]["resourceVersion"]
    assert cluster.webhook.metric("gangkeeper_requests_total", kind=kind) == calls
