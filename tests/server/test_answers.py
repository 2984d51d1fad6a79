"""What a decision becomes: the response, the log and the metrics."""

import json
import os
from contextlib import closing
from http.client import HTTPResponse

import aiohttp
import pytest
from aiohttp.test_utils import RawTestServer

from tests.faults import gangs
from tests.harness.api import ref
from tests.harness.webhook import Webhook
from tests.server.client import answer, connect, log_lines, patched, wait_for_log
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.server.logs import Log
from webhook.server.metrics import Metrics
from webhook.server.reporter import Reporter
from webhook.server.reviews import Reviews


def doubly_faulty(namespace):
    return gangs.group("faulty", namespace, priority_class="hihg", queue="nowhere")


def rules(messages):
    return sorted(message[1 : message.index("]")] for message in messages)


def test_a_patch_comes_back_under_the_requests_uid(server):
    review = gangs.review(pod := gangs.pod("worker", "default", group="hello"))
    body = server.review("/mutate?timeout=5s", review).check()
    response = body.pop("response")
    assert body == {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview"}
    assert response.keys() == {"uid", "allowed", "patchType", "patch"}
    assert (response["uid"], response["allowed"]) == (review["request"]["uid"], True)
    assert patched(pod, response)["spec"]["priority"] == 1000


@pytest.mark.parametrize(
    ("version", "header", "closes"),
    [("1.1", "", False), ("1.1", "close", True), ("1.0", "", True), ("1.0", "keep-alive", False)],
)
def test_the_connection_stays_open_only_if_the_client_wants(server, version, header, closes):
    body = json.dumps(gangs.review(gangs.pod("worker", "default", group="hello")))
    head = f"POST /mutate HTTP/{version}\r\nHost: gangkeeper\r\nContent-Length: {len(body)}\r\n"
    request = head + (f"Connection: {header}\r\n" if header else "") + f"\r\n{body}"
    with closing(connect(server)) as connection:
        for _ in range(1 if closes else 2):
            connection.sock.sendall(request.encode())
            response = HTTPResponse(connection.sock)
            response.begin()
            assert (response.will_close, response.headers["Content-Type"]) == (closes, "application/json")
            assert json.load(response)["response"]["allowed"]
        assert not closes or connection.sock.recv(1) == b""


def test_durations_fall_in_cumulative_buckets():
    metrics = Metrics()
    for seconds in (0.001, 0.0011, 60):
        metrics.durations("mutate").observe(seconds)

    def sample(suffix, **labels):
        name = f"gangkeeper_request_duration_seconds_{suffix}"
        return metrics.registry.get_sample_value(name, {"route": "mutate", **labels})

    assert [sample("bucket", le=le) for le in ("0.0005", "0.001", "5.0", "+Inf")] == [0, 1, 2, 3]
    assert (sample("count"), sample("sum")) == (3, pytest.approx(60.0021))


def test_a_denial_is_a_403_with_every_reason(server):
    response = answer(server, "/validate", doubly_faulty("default"))
    assert (response["allowed"], response["status"]["code"]) == (False, 403)
    assert rules(response["status"]["message"].splitlines()) == [
        "priority-class-not-found",
        "queue-not-found",
    ]


@pytest.mark.parametrize("mode", ["warn", "audit"])
def test_lesser_findings_accompany_a_denial(objects, tmp_path, mode):
    (config := tmp_path / "policy.yaml").write_text(f"rules: {{queue-not-found: {mode}}}")
    with Webhook(objects=objects, config=config) as server:
        response = answer(server, "/validate", doubly_faulty("default"))
    assert rules(response["status"]["message"].splitlines()) == ["priority-class-not-found"]
    shown = {"warn": response.get("warnings", []), "audit": response.get("auditAnnotations", {}).values()}
    assert {name: rules(messages) for name, messages in shown.items() if messages} == {
        mode: ["queue-not-found"]
    }


@pytest.mark.parametrize(("namespace", "warnings"), [("warned", 2), ("audited", 0)])
def test_a_staged_namespace_records_what_would_be_denied(server, namespace, warnings):
    response = answer(server, "/validate", doubly_faulty(namespace))
    assert response["allowed"]
    assert len([each for each in response.get("warnings", []) if each.startswith("[")]) == warnings
    assert len(response["auditAnnotations"]["would-deny"].splitlines()) == 2
    wait_for_log(server, uid=response["uid"], rule="queue-not-found", enforcedMode="deny")


def pointers_to_why(server, obj, **request):
    review = gangs.review(obj)
    review["request"] |= request
    warnings = server.review("/validate", review).check()["response"].get("warnings", [])
    assert warnings
    return [each for each in warnings if not each.startswith("[")]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("faulty", f"{gangs.GROUPS}/faulty -n warned"), ("n" * 253, "-n warned")],
    ids=["by name", "a name too long for a warning"],
)
def test_a_warning_that_a_job_may_stay_pending_points_to_why(server, name, arguments):
    group = gangs.group(name, "warned", priority_class="hihg", queue="nowhere")
    assert pointers_to_why(server, group) == [f"If it stays Pending, run: gangkeeper why {arguments}"]


def test_nothing_points_to_why_where_it_would_not_help(server):
    assert pointers_to_why(server, doubly_faulty("warned"), dryRun=True) == []
    assert pointers_to_why(server, gangs.group("$(reboot)", "warned", queue="nowhere")) == []
    job = gangs.mpi_job("train", "default")
    job["metadata"]["uid"] = "1"
    made = gangs.group("made", "default", queue="nowhere", owner=job)
    assert pointers_to_why(server, made, userInfo={"username": "system:serviceaccount:a:b"}) == []
    runs_anyway = gangs.pod("worker", "default", group="hello")
    runs_anyway["metadata"]["annotations"]["gangkeeper.io/preemption"] = "misspelled"
    assert pointers_to_why(server, runs_anyway) == []


def test_a_held_back_injection_is_recorded(server):
    response = answer(server, "/mutate", gangs.pod("worker", "audited", group="hello"))
    assert "patch" not in response
    assert response["auditAnnotations"]["would-inject"].startswith("[priority-class] ")
    wait_for_log(server, uid=response["uid"], msg="patch held back")
    assert server.metric("gangkeeper_injections_total", mutation="priority-class", applied="false") == 1


def test_an_unknown_kind_is_allowed_and_adds_no_label(server):
    before = server.metric("gangkeeper_requests_total", kind="other", result="allowed")
    for route in ("/mutate", "/validate"):
        response = answer(server, route, ref("example.com/v1", "Gadget", "one"))
        assert response == {"uid": response["uid"], "allowed": True}
    assert server.metric("gangkeeper_requests_total", kind="other", result="allowed") == before + 2
    assert "adget" not in server.get("/metrics").body


def test_a_delete_has_no_object_and_is_allowed(server):
    review = gangs.review(doubly_faulty("default"))
    review["request"] |= {"operation": "DELETE", "oldObject": review["request"]["object"], "object": None}
    assert server.review("/validate", review).check()["response"]["allowed"]


def test_one_log_line_for_each_patch_and_finding_and_none_of_the_object(server):
    containers = [{"name": "main", "image": "busybox", "env": [{"name": "PASSWORD", "value": "swordfish"}]}]
    name = 'two\nlines "\x1b[31m'
    patch = answer(server, "/mutate", gangs.pod(name, "default", group="hello", containers=containers))
    denial = answer(server, "/validate", doubly_faulty("default"))
    wait_for_log(server, uid=denial["uid"])
    (line,) = log_lines(server, uid=patch["uid"])
    assert (line["msg"], line["kind"], line["name"]) == ("patched", "Pod", name)
    assert "high" in line["injections"]["priority-class"]
    wait_for_log(server, uid=denial["uid"], rule="queue-not-found", mode="deny")
    wait_for_log(server, uid=denial["uid"], rule="priority-class-not-found", mode="deny")
    assert len(log_lines(server, uid=denial["uid"])) == 2
    assert "swordfish" not in server.log()
    assert "\x1b" not in server.log()


@pytest.mark.parametrize("dry_run", [None, False, True])
def test_metrics_count_reviews_findings_and_injections_and_tell_dry_runs_apart(server, dry_run):
    series = [
        ("gangkeeper_requests_total", {"route": "mutate", "kind": "pods", "result": "patched"}),
        ("gangkeeper_requests_total", {"route": "validate", "kind": gangs.GROUPS, "result": "denied"}),
        ("gangkeeper_findings_total", {"rule": "queue-not-found", "mode": "deny"}),
        ("gangkeeper_injections_total", {"mutation": "priority-class", "applied": "true"}),
    ]
    series = [(name, labels | {"dry_run": "true" if dry_run else "false"}) for name, labels in series]
    series.append(("gangkeeper_request_duration_seconds_count", {"route": "mutate"}))
    before = [server.metric(name, **labels) for name, labels in series]
    sent = {"/mutate": gangs.pod("worker", "default", group="hello"), "/validate": doubly_faulty("default")}
    for route, obj in sent.items():
        review = gangs.review(obj)
        review["request"]["dryRun"] = dry_run
        server.review(route, review).check()
    assert [server.metric(name, **labels) for name, labels in series] == [count + 1 for count in before]


async def test_an_exception_is_a_500_whose_text_stays_out_of_the_log(tmp_path):
    class BrokenView:
        def get(self, *_):
            raise KeyError("swordfish")

        keys = is_complete = is_unserved = get

    descriptor = os.open(tmp_path / "log", os.O_WRONLY | os.O_CREAT)
    log, metrics = Log(descriptor), Metrics()
    reviews = Reviews(BrokenView(), None, DEFAULT_POLICY, Reporter(log, metrics, None), metrics, status=None)
    with log.running():
        async with (
            RawTestServer(reviews.handle, access_log=None) as server,
            aiohttp.ClientSession() as client,
        ):
            response = await client.post(
                server.make_url("/validate"), json=gangs.review(doubly_faulty("default"))
            )
    os.close(descriptor)

    assert response.status == 500
    written = (tmp_path / "log").read_text()
    assert json.loads(written).items() >= {"msg": "review failed", "exception": "KeyError"}.items()
    assert "swordfish" not in written
    labels = {"route": "validate", "kind": gangs.GROUPS, "result": "error", "dry_run": "false"}
    assert metrics.registry.get_sample_value("gangkeeper_requests_total", labels) == 1
