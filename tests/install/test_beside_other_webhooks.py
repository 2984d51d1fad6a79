"""The ordering that docs/other-webhooks.md describes, with a stand-in for a webhook that runs later."""

import base64
import json
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme

from tests.harness.api import ref
from tests.harness.registration import ADMISSION, wait_for_configurations

GROUP = {"scheduling.k8s.io/group-name": "pg"}


@contextmanager
def later_webhook(plane, namespace, patch):
    """Applies `patch` to each new pod in the namespace. Yields the pods as it saw them."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = review.pop("request")
            seen.append(request["object"])
            encoded = base64.b64encode(json.dumps(patch).encode()).decode()
            answer = {"uid": request["uid"], "allowed": True, "patchType": "JSONPatch", "patch": encoded}
            body = json.dumps(review | {"response": answer}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    ca, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    ca.issue_cert("127.0.0.1").configure_cert(context)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        entry = {
            "name": "later.gangkeeper.test",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "clientConfig": {
                "url": f"https://127.0.0.1:{server.server_port}",
                "caBundle": base64.b64encode(ca.cert_pem.bytes()).decode(),
            },
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
            "rules": [
                {"apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"], "operations": ["CREATE"]}
            ],
        }
        configuration = ref(ADMISSION, "MutatingWebhookConfiguration", "kueue-stand-in") | {
            "webhooks": [entry]
        }
        plane.admin.create(configuration).check()
        try:
            wait_for_configurations(plane)
            yield seen
        finally:
            plane.admin.delete(configuration).check()
            server.shutdown()


@pytest.fixture
def stored_after(cluster, namespace):
    """Creates a pod beside a group of class `high`. Returns its stored spec, and what the stand-in saw."""
    group = ref("scheduling.volcano.sh/v1beta1", "PodGroup", "pg")
    cluster.admin.create(group | {"spec": {"minMember": 1, "priorityClassName": "high"}}, namespace).check()

    def create(patch, scheduler, annotations):
        pod = ref("v1", "Pod", "worker")
        pod["metadata"]["annotations"] = annotations
        pod["spec"] = {"schedulerName": scheduler, "containers": [{"name": "main", "image": "busybox"}]}
        with later_webhook(cluster.plane, namespace, patch) as seen:
            return cluster.admin.create(pod, namespace).check()["spec"], seen[0]["spec"]

    return create


def add(path, value):
    return {"op": "add", "path": path, "value": value}


def test_a_later_webhook_sees_the_injected_class_and_may_replace_it(stored_after):
    as_spark_does = [
        add("/spec/priorityClassName", "polite"),
        {"op": "remove", "path": "/spec/priority"},
        {"op": "remove", "path": "/spec/preemptionPolicy"},
    ]
    stored, seen = stored_after(as_spark_does, "volcano", GROUP)
    assert seen["priorityClassName"] == "high"
    assert (stored["priorityClassName"], stored["priority"], stored["preemptionPolicy"]) == (
        "polite",
        500,
        "Never",
    )


def test_a_group_that_a_later_webhook_adds_gives_its_class(stored_after):
    stored, seen = stored_after([add("/metadata/annotations", GROUP)], "volcano", {})
    assert (seen["priority"], stored["priority"]) == (0, 1000)


def test_a_pod_that_looked_ordinary_is_not_patched(stored_after):
    patch = [add("/metadata/annotations", GROUP), add("/spec/schedulerName", "volcano")]
    stored, _ = stored_after(patch, "default-scheduler", {})
    assert (stored["schedulerName"], stored["priority"]) == ("volcano", 0)
