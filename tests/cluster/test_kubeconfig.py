"""Given the same files and variables, gangkeeper is who kubectl is, where kubectl is."""

import json
import os
import subprocess
import sys

import pytest
import yaml
from kubernetes_asyncio.config import incluster_config

from tests.harness.control_plane import OPERATOR, PERSON
from tests.harness.processes import free_port
from webhook.cluster.api import connect
from webhook.cluster.errors import NoCredentials
from webhook.cluster.proxies import proxy_for

EXEC_VERSION = "client.authentication.k8s.io/v1"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith("KUBE") or name.lower().endswith("_proxy") or name == "NETRC":
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def write(plane, home):
    """Writes a kubeconfig with one context, cluster and user, all of one name."""

    def write(path, name="here", current=None, server=plane.url, user=None, namespace=None):
        context = {"cluster": name, "user": name, "namespace": namespace}
        cluster = {"server": server, "certificate-authority": str(plane.ca_file)}
        config = {
            "current-context": name if current is None else current,
            "contexts": [{"name": name, "context": context}],
            "clusters": [{"name": name, "cluster": cluster}],
            "users": [{"name": name, "user": user or {"token": plane.admin.token}}],
        }
        (home / path).parent.mkdir(exist_ok=True)
        (home / path).write_text(yaml.safe_dump(config))
        return str(home / path)

    return write


async def whoami(api):
    review = {"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}
    path = "/apis/authentication.k8s.io/v1/selfsubjectreviews"
    async with api._connection.request(path, body=review, answer_within=30) as reply:
        return (await reply.json())["status"]["userInfo"]


@pytest.fixture
def agreed(tool, monkeypatch):
    """The user and the namespace that both clients arrive at."""

    def kubectl(*args):
        run = subprocess.run(
            [tool("kubectl"), *args, "-ojson"], stdin=subprocess.DEVNULL, capture_output=True
        )
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout)

    async def agreed(*paths, context=None):
        if paths:
            monkeypatch.setenv("KUBECONFIG", os.pathsep.join(paths))
        flags = [f"--context={context}"] if context else []
        user = kubectl("auth", "whoami", *flags)["status"]["userInfo"]
        (chosen,) = kubectl("config", "view", "--minify", *flags)["contexts"]
        async with connect(context=context, like_kubectl=True) as api:
            assert (await whoami(api), api.namespace) == (user, chosen["context"].get("namespace", ""))
            return user, api.namespace

    return agreed


async def test_the_first_file_with_a_current_context_decides(plane, write, agreed, home):
    first = write("first", "a", namespace="of-a")
    second = write("second", "b", namespace="of-b", user={"token": plane.controller.token})
    (home / "empty").touch()
    user, namespace = await agreed(first, second)
    assert (user["username"], namespace) == (PERSON, "of-a")

    undecided = write("undecided", "c", current="")
    user, namespace = await agreed(str(home / "absent"), "", str(home / "empty"), undecided, second, first)
    assert (user["username"], namespace) == (OPERATOR, "of-b")

    user, namespace = await agreed(first, second, context="b")
    assert (user["username"], namespace) == (OPERATOR, "of-b")


async def test_of_two_entries_with_one_name_the_first_is_taken_whole(write, agreed):
    closed = f"https://127.0.0.1:{free_port()}"
    later = write("later", server=closed, namespace="later", user={"token": "revoked", "as": "nobody"})
    user, namespace = await agreed(write("first"), later)
    assert (user["username"], namespace) == (PERSON, "")


async def test_it_acts_as_the_user_that_the_file_names(plane, write, agreed):
    extra = {"example.com/reason": ["audit", "weekly"]}
    other = {"as": "reader", "as-uid": "7", "as-groups": ["red", "blue"], "as-user-extra": extra}
    user, _ = await agreed(write("config", user={"token": plane.admin.token, **other}))
    groups = ["red", "blue", "system:authenticated"]
    assert user == {"username": "reader", "uid": "7", "groups": groups, "extra": extra}


def plugin(folder, token):
    credential = json.dumps(
        {"apiVersion": EXEC_VERSION, "kind": "ExecCredential", "status": {"token": token}}
    )
    folder.mkdir(exist_ok=True)
    (folder / "login").write_text(f"#!{sys.executable}\nprint({credential!r})\n")
    (folder / "login").chmod(0o700)
    return {"apiVersion": EXEC_VERSION, "command": "./login", "interactiveMode": "Never"}


async def test_paths_start_from_the_file_and_one_credential_wins(plane, write, agreed, home):
    login = plugin(home / "team", plane.controller.token)
    (home / "team" / "token").write_text(plane.controller.token + "\n")
    users = [
        (OPERATOR, {"exec": login}),
        (OPERATOR, {"token": "", "tokenFile": "token"}),
        (OPERATOR, {"token": plane.admin.token, "tokenFile": "token"}),
        (PERSON, {"token": plane.admin.token, "exec": login}),
    ]
    for expected, written in users:
        user, _ = await agreed(write("other", "other", current=""), write("team/config", user=written))
        assert user["username"] == expected


@pytest.mark.parametrize("machine", ["machine 127.0.0.1", "default"])
async def test_a_netrc_entry_is_not_used(write, agreed, home, machine):
    (home / ".netrc").write_text(f"{machine} login someone password swordfish\n")
    (home / ".netrc").chmod(0o600)
    user, _ = await agreed(write("config"))
    assert user["username"] == PERSON


async def test_in_a_pod_a_command_prefers_the_home_file_and_the_server_its_account(
    plane, write, agreed, home, monkeypatch
):
    (home / "token").write_text(plane.controller.token)
    (home / "namespace").write_text("of-pod")
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(home / "token"))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", str(plane.ca_file))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(plane.port))
    async with connect(like_kubectl=True) as api:
        assert ((await whoami(api))["username"], api.namespace) == (OPERATOR, "of-pod")

    write(".kube/config")
    user, _ = await agreed()
    assert user["username"] == PERSON
    async with connect() as api:
        assert (await whoami(api))["username"] == OPERATOR


async def test_a_renewal_stays_with_the_context_that_it_began_in(plane, write):
    paths = [
        write("first", "a", user={"token": "revoked"}),
        write("b", "b", user={"token": plane.controller.token}),
    ]
    async with connect(os.pathsep.join(paths)) as api:
        write("first", "a", current="b")
        assert (await whoami(api))["username"] == PERSON


@pytest.mark.parametrize(
    ("current", "context", "says"),
    [("", None, "no current context"), ("here", "hera", 'no context "hera". Did you mean "here"')],
)
async def test_a_missing_context_is_named(write, current, context, says):
    with pytest.raises(NoCredentials, match=says):
        async with connect(write("config", current=current), context):
            pass


async def test_a_broken_file_is_named_with_its_line_and_is_not_quoted(home):
    (home / "config").write_text("users:\n- name: a\n\ttoken: swordfish\n")
    with pytest.raises(NoCredentials, match=r"config: broken YAML at line 3$"):
        async with connect(str(home / "config")):
            pass


@pytest.mark.parametrize(
    ("server", "no_proxy", "proxied"),
    [
        ("https://api.example.com:6443", "example.org,192.0.2.0/24", True),
        ("https://api.example.com:6443", "example.org, .example.com", False),
        ("https://192.0.2.1", "example.org, 192.0.2.0/24", False),
        ("https://192.0.2.1", "192.0.2.128/25", True),
        ("https://192.0.2.1", "*", False),
        ("https://127.0.0.1:6443", "", False),
        ("https://localhost:6443", "", False),
        ("http://api.example.com", "", False),
    ],
)
def test_which_servers_go_through_the_environments_proxy(monkeypatch, server, no_proxy, proxied):
    """Nothing is sent."""
    monkeypatch.setenv("HTTPS_PROXY", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert proxy_for(server) == ("http://127.0.0.1:3128" if proxied else None)
