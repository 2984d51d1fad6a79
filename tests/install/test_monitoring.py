"""The alert rules and the dashboard, in a real Prometheus that scrapes a real gangkeeper."""

import json
import re
import time

import pytest
import urllib3
import yaml

from tests.harness import read_objects
from tests.harness.cases import load_case, run_case
from tests.harness.processes import Process, answers, free_port, wait_until
from tests.install.support import CHART, find

FILES = CHART / "files" / "monitoring"
ALERTS = read_objects(FILES / "alerts.yaml")[0]["spec"]
RULES = [rule for group in ALERTS["groups"] for rule in group["rules"]]
PANELS = json.loads((FILES / "dashboard.json").read_text())["panels"]
QUERIES = {rule["alert"]: rule["expr"] for rule in RULES} | {
    f"{panel['title']} {target['refId']}": target["expr"].replace("$__rate_interval", "1m")
    for panel in PANELS
    for target in panel["targets"]
}


@pytest.fixture(scope="module")
def samples(cluster):
    """A counter has no series until it has counted something."""
    for case in ("story-mpi-worker", "story-group-from-controller"):
        run_case(cluster, load_case(case))
    wait_until(lambda: cluster.webhook.metric("gangkeeper_events_total"), "an Event")
    return cluster.webhook.metrics()


@pytest.fixture(scope="module")
def prometheus(tool, cluster, samples, tmp_path_factory):
    directory, address = tmp_path_factory.mktemp("prometheus"), f"127.0.0.1:{free_port()}"
    target = {"targets": [f"127.0.0.1:{cluster.webhook.metrics_port}"]}
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": ["rules.yaml"],
        "scrape_configs": [{"job_name": "gangkeeper", "static_configs": [target]}],
    }
    (directory / "prometheus.yml").write_text(yaml.safe_dump(config))
    (directory / "rules.yaml").write_text(yaml.safe_dump(ALERTS))

    def get(path, **fields):
        return urllib3.request("GET", f"http://{address}{path}", fields=fields, retries=False)

    command = [tool("prometheus"), f"--web.listen-address={address}"]
    process = Process(command, directory / "prometheus.log", cwd=directory)
    try:
        process.wait_until_ready(lambda: answers(lambda: get("/-/ready")))
        wait_until(lambda: get("/api/v1/query", query="up == 1").json()["data"]["result"], "a scrape")
        yield lambda path, **fields: get(f"/api/v1/{path}", **fields).json()
    finally:
        process.end()


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_names_only_metrics_and_labels_that_exist(name, samples, prometheus):
    query = QUERIES[name]
    metrics = set(re.findall(r"gangkeeper_\w+", query))
    used = [sample for sample in samples if sample.name in metrics]
    assert metrics
    assert {sample.name for sample in used} == metrics
    grouped = re.findall(r"\w+", " ".join(re.findall(r"(?:by|without) \((.*?)\)", query)))
    matched = re.findall(r'(\w+)=~?"', query)
    assert {*grouped, *matched} <= {label for sample in used for label in sample.labels}
    assert prometheus("query", query=query)["status"] == "success"


def test_prometheus_evaluates_every_rule(prometheus):
    def health():
        rules = [rule for group in prometheus("rules")["data"]["groups"] for rule in group["rules"]]
        return {rule["name"]: rule["health"] for rule in rules}

    wait_until(lambda: "unknown" not in health().values(), "an evaluation")
    assert health() == {rule["alert"]: "ok" for rule in RULES}


def test_the_down_alert_holds_only_once_scrapes_have_stopped(prometheus):
    query = QUERIES["GangkeeperDown"]
    assert prometheus("query", query=query)["data"]["result"] == []
    assert prometheus("query", query=query, time=time.time() + 3600)["data"]["result"]


def test_the_service_monitor_selects_the_metrics_port(overlay):
    objects = overlay("own-certs", "monitoring")
    monitor, service = find(objects, "ServiceMonitor")["spec"], find(objects, "Service")
    assert monitor["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    ports = {port["name"]: port["port"] for port in service["spec"]["ports"]}
    assert [ports[endpoint["port"]] for endpoint in monitor["endpoints"]] == [8080]
