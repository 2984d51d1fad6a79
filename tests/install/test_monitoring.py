"""The alert rules and the dashboard, in a real Prometheus that scrapes a real webhook and watch."""

import json
import re
import time

import pytest
import trustme
import urllib3
import yaml

from tests.engine.objects import pod
from tests.faults import gangs
from tests.harness import ROOT, read_objects
from tests.harness.cases import load_case, run_case
from tests.harness.processes import Process, answers, free_port, wait_until
from tests.harness.registration import NAMESPACE, register
from tests.harness.watcher import Watcher, install_watch_rbac
from tests.install.support import MONITORING_FILES as FILES
from tests.install.support import WATCH, find
from tests.why import scenes
from tests.why.seeding import seed_saved

GPU = "nvidia.com/gpu"
GROUPS = [
    group
    for file in ("alerts.yaml", "watch/alerts.yaml")
    for group in read_objects(FILES / file)[0]["spec"]["groups"]
]
RULES = [rule for group in GROUPS for rule in group["rules"]]
PANELS = json.loads((FILES / "dashboard.json").read_text())["panels"]
QUERIES = {rule["alert"]: rule["expr"] for rule in RULES} | {
    f"{panel['title']} {target['refId']}": target["expr"]
    .replace("$__rate_interval", "1m")
    .replace("$__range", "1h")
    for panel in PANELS
    for target in panel["targets"]
}


@pytest.fixture(scope="module")
def samples(cluster, watchers):
    """A counter has no series until it has counted something."""
    for case in ("story-mpi-worker", "story-group-from-controller"):
        run_case(cluster, load_case(case))
    wait_until(lambda: cluster.webhook.metric("gangkeeper_events_total"), "an Event")
    faulty = gangs.group("faulty", cluster.plane.create_namespace(), queue="nowhere")
    for dry_run in (True, True, False):
        assert not cluster.admin.create(faulty, dry_run=dry_run).ok
    return [sample for each in (cluster.webhook, *watchers) for sample in each.metrics()]


@pytest.fixture(scope="module")
def unreachable(new_control_plane):
    """A control plane whose registration points at a closed port. It has a stuck gang, and one that waits."""
    plane = new_control_plane(crds=False, controllers=False)
    plane.install_crds("podgroups.scheduling.volcano.sh", "queues.scheduling.volcano.sh")
    plane.create_namespace("team")
    gpus = {"name": "main", "image": "busybox", "resources": {"limits": {GPU: "8"}}}
    size = {"capacity": {GPU: "8"}, "allocatable": {GPU: "8"}}
    objects = [
        scenes.obj(scenes.VOLCANO, "Queue", "default", status={"state": "Open"}),
        scenes.node("node-1", status=size),
        scenes.node("node-2", status=size, spec={"unschedulable": True}),
        *scenes.gang("broken", placed=["node-1"], waiting=1, containers=[gpus]),
        *scenes.running("first", 4, "node-1"),
        *scenes.gang("next", cpu=2),
    ]
    seed_saved(plane.admin, objects)
    register(plane, free_port(), trustme.CA())
    return plane


@pytest.fixture(scope="module")
def watchers(unreachable):
    """The leader, and a replica that has no rights."""
    kubeconfig = install_watch_rbac(unreachable)
    with Watcher(kubeconfig, "--settle=1") as leader:
        wait_until(lambda: leader.metric("gangkeeper_idle_resource_seconds_total", resource=GPU), "idle GPUs")
        wait_until(lambda: leader.metric("gangkeeper_idle_devices_overdue"), "a stuck gang")
        powerless = unreachable.kubeconfig(unreachable.service_account_token("default", "default"))
        with Watcher(powerless) as standby:
            yield leader, standby


@pytest.fixture(scope="module")
def prometheus(tool, cluster, samples, unreachable, watchers, tmp_path_factory):
    directory, address = tmp_path_factory.mktemp("prometheus"), f"127.0.0.1:{free_port()}"
    target = {"targets": [f"127.0.0.1:{cluster.webhook.metrics_port}"]}
    api_server = {
        "job_name": "apiserver",
        "scheme": "https",
        "tls_config": {"ca_file": str(unreachable.ca_file)},
        "authorization": {"credentials": unreachable.admin.token},
        "static_configs": [{"targets": [f"127.0.0.1:{unreachable.port}"]}],
        "scrape_interval": "2s",
        "metric_relabel_configs": [{"source_labels": ["__name__"], "regex": ".*webhook.*", "action": "keep"}],
    }
    # As the Prometheus Operator would write it for the shipped ServiceMonitor.
    [endpoint] = read_objects(FILES / "watch" / "service-monitor.yaml")[0]["spec"]["endpoints"]
    replicas = [f"127.0.0.1:{each.metrics_port}" for each in watchers]
    of_watch = {
        "job_name": WATCH,
        "honor_labels": endpoint.get("honorLabels", False),
        # The leader is there under a second name too, as two leaders are for a moment after a change.
        "static_configs": [
            {"targets": replicas, "labels": {"namespace": NAMESPACE}},
            {"targets": replicas[:1], "labels": {"namespace": NAMESPACE, "instance": "the-last-leader"}},
        ],
    }
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": ["rules.yaml"],
        "scrape_configs": [{"job_name": "gangkeeper", "static_configs": [target]}, api_server, of_watch],
    }
    (directory / "prometheus.yml").write_text(yaml.safe_dump(config))
    (directory / "rules.yaml").write_text(yaml.safe_dump({"groups": GROUPS}))

    def get(path, **fields):
        return urllib3.request("GET", f"http://{address}{path}", fields=fields, retries=False)

    command = [tool("prometheus"), f"--web.listen-address={address}"]
    process = Process(command, directory / "prometheus.log", cwd=directory)
    try:
        process.wait_until_ready(lambda: answers(lambda: get("/-/ready")))
        wait_until(lambda: get("/api/v1/query", query="sum(up) == 5").json()["data"]["result"], "a scrape")
        yield lambda path, **fields: get(f"/api/v1/{path}", **fields).json()
    finally:
        process.end()


@pytest.mark.parametrize("name", sorted(QUERIES.keys() - {"GangkeeperFailingOpen"}))
def test_a_query_names_only_metrics_and_labels_that_exist(name, samples, prometheus):
    query = QUERIES[name]
    metrics = set(re.findall(r"gangkeeper_\w+", query))
    used = [sample for sample in samples if sample.name in metrics]
    assert metrics
    assert {sample.name for sample in used} == metrics
    grouped = re.findall(r"\w+", " ".join(re.findall(r"(?:by|without) \((.*?)\)", query)))
    matched = re.findall(r'(\w+)(?:=|=~|!~)"', query)
    assert {*grouped, *matched} - {"alertname", "alertstate"} <= {
        label for sample in used for label in sample.labels
    }
    assert prometheus("query", query=query)["status"] == "success"


def test_prometheus_evaluates_every_rule(prometheus):
    def health():
        rules = [rule for group in prometheus("rules")["data"]["groups"] for rule in group["rules"]]
        return {rule["name"]: rule["health"] for rule in rules}

    wait_until(lambda: "unknown" not in health().values(), "an evaluation")
    assert health() == {rule["alert"]: "ok" for rule in RULES}


def series(prometheus, query):
    results = prometheus("query", query=query)["data"]["result"]
    return {tuple(each["metric"].values()): float(each["value"][1]) for each in results}


def test_the_first_row_shows_each_gang_once_under_its_tenants_namespace(prometheus):
    first_row = [panel["title"] for panel in PANELS if panel["gridPos"]["y"] == 0]
    assert {title: series(prometheus, QUERIES[f"{title} A"]) for title in first_row} == {
        "Stuck gangs by cause": {("nodes-unavailable",): 1},
        "Idle GPUs by namespace": {("team", GPU): 8},
        "Waiting gangs by queue": {("default", "volcano"): 1},
    }
    assert list(series(prometheus, QUERIES["Stuck gangs A"])) == [
        ("nodes-unavailable", "Job", "broken", "team")
    ]
    hours = wait_until(lambda: series(prometheus, QUERIES["Idle GPU hours by namespace A"]), "two scrapes")
    assert list(hours) == [("team", GPU)]


def test_the_tenants_alerts_start_for_the_stuck_gang_and_not_for_the_wait(prometheus):
    def started():
        alerts = series(
            prometheus, 'count by (alertname, namespace, name) (ALERTS{alertname=~"Gang[A-Z].*"})'
        )
        return len(alerts) >= 2 and alerts

    assert wait_until(started, "an evaluation") == {
        ("GangStuck", "broken", "team"): 1,
        ("GangHoldsIdleDevices", "team"): 1,
    }


@pytest.mark.parametrize(("panel", "dry_run"), [("real requests", "false"), ("dry runs", "true")])
def test_the_dashboard_counts_faults_from_a_series_first_sample(prometheus, cluster, panel, dry_run):
    labels = {"mode": "deny", "rule": "queue-not-found"}
    counted = cluster.webhook.metric("gangkeeper_findings_total", dry_run=dry_run, **labels)
    assert series(prometheus, QUERIES[f"Faults caught in {panel} A"])[tuple(labels.values())] == counted > 0


def test_the_down_alert_holds_only_once_scrapes_have_stopped(prometheus):
    query = QUERIES["GangkeeperDown"]
    assert prometheus("query", query=query)["data"]["result"] == []
    assert prometheus("query", query=query, time=time.time() + 3600)["data"]["result"]


def test_the_alert_for_failing_open_holds_from_the_first_call_that_does(prometheus, unreachable):
    # The same query over seconds, since this Prometheus is not ten minutes old.
    query = QUERIES["GangkeeperFailingOpen"].replace("10m", "6s")

    def results(query):
        return prometheus("query", query=query)["data"]["result"]

    def firing():
        return {each["metric"]["name"] for each in results(query)}

    wait_until(lambda: results('up{job="apiserver"} offset 6s == 1'), "some history")
    assert firing() == set()
    for failure in ("the first, which starts the series", "a later one"):
        unreachable.admin.create(pod(), dry_run=True).check()
        assert wait_until(firing, f"the alert for {failure}") == {"pods.gangkeeper.io"}
        wait_until(lambda: not firing(), "the alert to end")


@pytest.mark.parametrize("name", ["gangkeeper", WATCH])
def test_the_service_monitor_selects_the_metrics_port(overlay, name):
    objects = overlay("own-certs", "monitoring")
    monitor, service = find(objects, "ServiceMonitor", name)["spec"], find(objects, "Service", name)
    assert monitor["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    ports = {port["name"]: port["port"] for port in service["spec"]["ports"]}
    assert [ports[endpoint["port"]] for endpoint in monitor["endpoints"]] == [8080]


def test_the_manual_lists_every_alert():
    listed = re.findall(r"^\| `(\w+)`", (ROOT / "docs" / "monitoring.md").read_text(), re.M)
    assert listed == [rule["alert"] for rule in RULES]
