import json

import pytest

from tests.faults import gangs
from tests.harness.api import ref
from tests.harness.webhook import Webhook


def _namespace(name, mode):
    return {
        "apiVersion": "v1",
        "kind": "Namespace",
        "metadata": {"name": name, "labels": {"gangkeeper.io/mode": mode}},
    }


@pytest.fixture(scope="session")
def objects(tmp_path_factory):
    """Class `high`, and a group `hello` that names it in a namespace of each mode."""
    items = [gangs.priority_class("high", 1000), gangs.queue("default"), ref("v1", "Namespace", "default")]
    items += [_namespace("warned", "warn"), _namespace("audited", "audit")]
    items += [gangs.group("hello", namespace) for namespace in ("default", "warned", "audited")]
    path = tmp_path_factory.mktemp("objects") / "objects.yaml"
    path.write_text("\n---\n".join(json.dumps(item) for item in items))
    return path


@pytest.fixture(scope="module")
def server(objects):
    with Webhook(objects=objects) as server:
        yield server
