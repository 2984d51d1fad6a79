"""The API calls and their credentials, against a real API server."""

import asyncio
import json
import os
import sys
import tracemalloc

import msgspec
import pytest
from kubernetes_asyncio.config import incluster_config

from tests.cluster.rig import GROUP, QUEUE
from tests.harness.api import ref
from tests.harness.processes import free_port
from webhook.cluster import listing
from webhook.cluster.api import connect
from webhook.cluster.errors import Forbidden, NotInstalled, Unreachable
from webhook.cluster.listed_view import open_cluster
from webhook.cluster.scope import Scope
from webhook.config.catalog import CONFIG_MAP, find_kind
from webhook.model.cluster import NAMESPACE, PRIORITY_CLASS

WORKLOAD = find_kind("kueue.x-k8s.io", "Workload")


@pytest.fixture
async def api(plane):
    async with connect(str(plane.admin_kubeconfig)) as api:
        yield api


def edited_kubeconfig(plane, user=None, server=None):
    path = plane.kubeconfig(plane.admin.token)
    config = json.loads(path.read_text())
    config["users"][0]["user"] = user or config["users"][0]["user"]
    config["clusters"][0]["cluster"]["server"] = server or plane.url
    path.write_text(json.dumps(config))
    return str(path)


async def test_a_list_goes_through_every_page_and_labels_its_items(plane, api, namespace):
    names = [f"map-{number:03}" for number in range(260)]
    for name in names:
        plane.admin.create(ref("v1", "ConfigMap", name, namespace) | {"data": {"key": "value"}}).check()

    listed = [obj async for obj in api.objects(CONFIG_MAP, Scope(namespace=namespace))]
    assert [obj["metadata"]["name"] for obj in listed] == names
    assert {(obj["apiVersion"], obj["kind"], obj["data"]["key"]) for obj in listed} == {
        ("v1", "ConfigMap", "value")
    }

    scope = Scope(namespace=namespace, field_selector="metadata.name=map-007", metadata_only=True)
    (only,) = [obj async for obj in api.objects(CONFIG_MAP, scope)]
    assert (only["apiVersion"], only["kind"], "data" in only) == ("v1", "ConfigMap", False)


def test_a_list_of_large_objects_is_never_held_whole(plane, namespace):
    """Small ones come first, so the size of one page says nothing about the next."""
    sizes = [10] * 5 + [900_000] * 40 + [10] * 5
    for number, size in enumerate(sizes):
        plane.admin.create(
            ref("v1", "ConfigMap", f"{number:02}", namespace) | {"data": {"k": "x" * size}}
        ).check()
    with open_cluster(str(plane.admin_kubeconfig)) as reader:
        tracemalloc.start()
        try:
            listed = [len(obj["data"]["k"]) for obj in reader.objects(CONFIG_MAP, Scope(namespace=namespace))]
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert listed == sizes
    assert peak < 24 * 2**20


async def test_an_object_larger_than_a_page_is_listed(api, monkeypatch):
    expected = [obj async for obj in api.objects(PRIORITY_CLASS)]
    monkeypatch.setattr(listing, "_MAX_PAGE_BYTES", 10)
    assert [obj async for obj in api.objects(PRIORITY_CLASS)] == expected != []


async def test_the_best_served_version_is_chosen(api):
    assert await api.served_version(msgspec.structs.replace(GROUP, versions=("v2", "v1beta1"))) == "v1beta1"


async def test_a_missing_object_and_a_missing_crd_are_told_apart(api):
    assert (await api.get(QUEUE, "", "default"))["spec"]["weight"] == 1
    assert await api.get(QUEUE, "", "nowhere") is None
    assert await api.get(GROUP, "no-such-namespace", "any") is None
    with pytest.raises(NotInstalled):
        await api.get(WORKLOAD, "default", "any")
    # As when a CRD has gone since discovery: with its whole group, and from a group that stays.
    with pytest.raises(NotInstalled):
        await api.get(WORKLOAD, "default", "any", version="v1beta2")
    with pytest.raises(NotInstalled):
        await api.get(msgspec.structs.replace(QUEUE, plural="gone"), "", "any", version="v1beta1")


@pytest.mark.parametrize(
    "name", ["", ".", "..", "default/status", "default?x=", "default#", "a b", "ü", "%64efault"]
)
async def test_a_name_addresses_nothing_but_an_object_of_that_name(api, name):
    assert await api.get(NAMESPACE, "", name) is None


async def test_a_refusal_and_a_closed_port_are_told_apart(plane):
    async with connect(str(plane.kubeconfig(plane.service_account_token("default", "default")))) as api:
        with pytest.raises(Forbidden, match="priorityclasses"):
            await api.get(PRIORITY_CLASS, "", "high")
    async with connect(edited_kubeconfig(plane, server=f"https://127.0.0.1:{free_port()}")) as api:
        with pytest.raises(Unreachable):
            await api.get(PRIORITY_CLASS, "", "high")


async def test_a_token_that_stays_refused_is_an_error(plane):
    async with connect(edited_kubeconfig(plane, user={"token": "revoked"})) as api:
        with pytest.raises(Unreachable, match="401"):
            await api.get(PRIORITY_CLASS, "", "high")


async def test_a_rotated_token_file_is_read_again(plane, tmp_path):
    (token := tmp_path / "token").write_text("revoked\n")
    async with connect(edited_kubeconfig(plane, user={"tokenFile": str(token)})) as api:
        token.write_text(plane.admin.token + "\n")
        found = await asyncio.gather(*(api.get(PRIORITY_CLASS, "", "high") for _ in range(5)))
    assert [obj["value"] for obj in found] == [1000] * 5


async def test_a_pods_rotated_token_is_read_again(plane, tmp_path, monkeypatch):
    (token := tmp_path / "token").write_text("revoked")
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(token))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", str(plane.ca_file))
    monkeypatch.setitem(os.environ, "KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setitem(os.environ, "KUBERNETES_SERVICE_PORT", str(plane.port))
    monkeypatch.delenv("KUBECONFIG", raising=False)
    async with connect() as api:
        token.write_text(plane.admin.token)
        assert (await api.get(PRIORITY_CLASS, "", "high"))["value"] == 1000


async def test_an_exec_plugin_is_run_again_when_its_token_is_refused(plane, tmp_path):
    version, output = "client.authentication.k8s.io/v1", tmp_path / "credential"

    def hand_out(token):
        output.write_text(
            json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": {"token": token}})
        )

    hand_out("expired")
    plugin = {
        "apiVersion": version,
        "command": sys.executable,
        "args": ["-c", f"print(open({str(output)!r}).read())"],
    }
    async with connect(edited_kubeconfig(plane, user={"exec": plugin})) as api:
        hand_out(plane.admin.token)
        assert (await api.get(PRIORITY_CLASS, "", "high"))["value"] == 1000
