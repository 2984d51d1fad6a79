"""A real Kubernetes control plane on loopback, for the tests, the demo and the benchmarks.

Fixtures (tests/conftest.py)

    control_plane      session: CRDs and controllers. `cluster` runs on this same one.
    cluster            session: that, tests/cases/cluster.yaml and a registered gangkeeper
    namespace          the name of a new namespace on `control_plane`
    new_control_plane  module: `new_control_plane(**options)` starts a private one, to break at will
    new_cluster        module: `new_cluster(config=None, **options)`, likewise with gangkeeper
    acceptance_case    runs the test once for each case in tests/cases, or in `--cases=PATH`
    tool               `tool("helm")`, skipping (in CI, failing) where the platform has none

tools

    tool(name) -> Path   etcd, kube-apiserver, kubectl, helm, prometheus, promtool, ...; raises Unavailable

control_plane

    with ControlPlane(crds=True, controllers=True, watch_cache=True, minimal_crds=False) as plane:
        plane.admin, plane.controller    Api clients: a person, and a service account with every right
        plane.client(token), plane.kubeconfig(token) -> Path, plane.admin_kubeconfig
        plane.service_account_token(namespace, name), plane.url, plane.ca_file, plane.directory
        plane.kubectl(*args, stdin=None) -> CompletedProcess
        plane.create_namespace(name=None, labels=None) -> str
        plane.install_crds(*names), plane.remove_crd(name), with plane.not_serving(api_groups): ...
        plane.stop_api_server(), plane.start_api_server(), plane.restart_api_server(), plane.compact()

api: objects are plain dicts, and `ref(api_version, kind, name, namespace)` makes one that only names

    api.create(obj, namespace=None, dry_run=False), api.get(obj), api.list(api_version, kind, namespace)
    api.patch(obj, changes), api.replace(obj), api.apply(obj), api.write_status(obj, status), api.delete(obj)
    api.seed(obj, namespace) -> stored object: create it, write its status, raise on failure
    api.request(method, path, body)
    Response: .status, .ok, .body, .warnings, .message; .check() gives the body or raises

webhook

    with Webhook(plane, config=None, objects=None, kubeconfig=None, ca=None, args=(), env=None) as server:
        server.port, .metrics_port, .ca, .ca_file, .cert_file, .key_file, .process, .log()
        server.metric(name, **labels) -> sum, server.metrics() -> samples, server.get("/readyz")
        server.review("/mutate", admission_review) -> Response
        server.stop() -> exit code, server.kill(), server.start(wait=True), server.is_ready()
    With `objects`, `plane` may be None. `start` after `stop` reuses the ports.

registration

    install_rbac(plane) -> kubeconfig of gangkeeper's ServiceAccount
    register(plane, port, ca, configurations=None), unregister(plane): they return once in effect

cluster

    with running_cluster(plane, config=None) as cluster:
        cluster.plane, cluster.webhook, cluster.admin, cluster.controller
        cluster.set_mode(namespace, "warn")    None removes the label; returns once in effect
        cluster.wait_until_seen(stored_objects)
        with cluster.holding(cluster_wide_objects), cluster.with_policy({...}): ...
        with cluster.without(api_groups): ...

cases

    case_names("story-*"), load_case(name), run_case(cluster, case) -> Response
    unmet_expectations(case, response) -> list of differences; pointer(obj, "/spec/priority")

released

    extract_release(folder, *paths) -> folder: those paths of the last release

processes

    wait_until(condition, what, timeout=60), free_port()
"""

import pickle
from functools import cache
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]


def parse_objects(text):
    return [document for document in yaml.load_all(text, yaml.CSafeLoader) if document]


@cache
def _pickled_objects(text):
    return pickle.dumps(parse_objects(text))


def read_objects(path):
    """Many tests read the same files. A text is parsed once, and each call gets a copy of its own."""
    return pickle.loads(_pickled_objects(Path(path).read_text()))
