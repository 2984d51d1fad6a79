"""The alerts' behaviour over time, through `promtool test rules`."""

import shutil
from pathlib import Path

import pytest
import yaml

from tests.harness import read_objects
from tests.install.support import MONITORING_FILES, output_of


def promtool_test(tool, folder, alerts):
    """`folder` has the tests."""
    (folder / "rules.yaml").write_text(yaml.safe_dump(read_objects(MONITORING_FILES / alerts)[0]["spec"]))
    assert "SUCCESS" in output_of(tool("promtool"), "test", "rules", folder / "alerts.test.yaml")


def test_the_alerts_of_watch(tool, tmp_path):
    shutil.copy(Path(__file__).with_name("alerts.test.yaml"), tmp_path)
    promtool_test(tool, tmp_path, "watch/alerts.yaml")


def assert_fires_for(jobs, alert, series, tool, folder, alerts):
    """`series` has each one's values, a minute apart."""
    firing = {
        "expr": f'count by (job) (ALERTS{{alertname="{alert}",alertstate="firing"}})',
        "eval_time": "15m",
        "exp_samples": [{"labels": f'{{job="{job}"}}', "value": 1} for job in jobs],
    }
    case = {
        "interval": "1m",
        "input_series": [{"series": each, "values": values} for each, values in series.items()],
        "promql_expr_test": [firing],
    }
    (folder / "alerts.test.yaml").write_text(yaml.safe_dump({"rule_files": ["rules.yaml"], "tests": [case]}))
    promtool_test(tool, folder, alerts)


def test_the_webhooks_alert_about_its_cache_leaves_out_the_pods_of_watch(tool, tmp_path):
    series = [
        'gangkeeper_cache_state{job="webhook",instance="a",kind="nodes",state="forbidden"}',
        'gangkeeper_cache_state{job="watch",instance="b",kind="nodes",state="forbidden"}',
        'gangkeeper_watch_leader{job="watch",instance="b"}',
    ]
    steady = dict.fromkeys(series, "1x15")
    assert_fires_for(["webhook"], "GangkeeperCacheNotWatching", steady, tool, tmp_path, "alerts.yaml")


@pytest.mark.parametrize(
    ("failures", "has_webhook", "jobs"),
    [("0x5 1x9", False, ["watch"]), ("0x15", False, []), ("0x5 1x9", True, [])],
)
def test_a_failed_reload_alerts_once_with_or_without_the_webhook(tool, tmp_path, failures, has_webhook, jobs):
    series = {'gangkeeper_reloads_total{job="watch",file="policy",result="failed"}': failures}
    if has_webhook:
        series['gangkeeper_certificate_expiry_timestamp_seconds{job="webhook"}'] = "1x15"
    assert_fires_for(jobs, "GangkeeperWatchReloadFailed", series, tool, tmp_path, "watch/alerts.yaml")
