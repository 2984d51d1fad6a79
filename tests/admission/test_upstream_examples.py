"""The operators' own example manifests, through a real API server, once what they name exists."""

import re

import pytest

from tests.engine.kai import kai_queue
from tests.engine.objects import KUEUE, changed, cluster_queue, priority_class, queue, resource
from tests.engine.world import kind_of
from tests.harness import read_objects
from tests.offline.commands import UPSTREAM
from tests.server.client import answer

EXAMPLES = UPSTREAM / "examples"
MISSING = re.compile(r'"([^"]+)", but there is no such (\w+ Queue|\w+)')
REMEDIES = {
    "Volcano Queue": queue,
    "KAI Queue": kai_queue,
    "LocalQueue": lambda name: resource(KUEUE, "LocalQueue", name, {"clusterQueue": "roomy"}),
    "PriorityClass": lambda name: priority_class(name, 100),
    "WorkloadPriorityClass": lambda name: resource(KUEUE, "WorkloadPriorityClass", name, value=100),
}


@pytest.mark.skipif(not EXAMPLES.is_dir(), reason="the other projects' files are not at hand")
def test_none_is_denied(new_cluster):
    cluster = new_cluster(controllers=False)
    api = cluster.admin
    api.create(cluster_queue("roomy", 1000)).check()
    manifests = [(path, read_objects(path)) for path in sorted(EXAMPLES.glob("*/*.yaml"))]
    for obj in (
        obj for _, objects in manifests for obj in objects if obj["kind"] == "ClusterTrainingRuntime"
    ):
        api.apply(obj).check()

    denied, stored = {}, 0
    for path, objects in manifests:
        namespace = cluster.plane.create_namespace()
        for obj in objects:
            if not (kind_of(obj) and kind_of(obj).admitted and api.resource(obj["apiVersion"], obj["kind"])):
                continue
            obj = changed(obj, {"metadata": {"namespace": namespace}})
            for name, kind in set(MISSING.findall(api.create(obj, dry_run=True).message)):
                api.create(REMEDIES[kind](name), namespace).check()
            response = api.create(obj)
            stored += response.ok
            if response.status == 422 or "PodGroup rejected: Workload" in response.message:
                # Its CRD wants defaults from the operator's own webhook, or Kubernetes wants a Workload that
                # isn't among the examples. So our webhook has to be asked directly.
                obj["metadata"].setdefault("name", "generated")
                assert answer(cluster.webhook, "/validate", obj)["allowed"], path.name
            elif not response.ok:
                denied[path.name] = response.message
    assert denied == {}
    assert stored > 90
