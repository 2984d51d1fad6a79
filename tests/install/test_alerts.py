"""The alerts' behaviour over time, through `promtool test rules`."""

import shutil
from pathlib import Path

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


def test_the_webhooks_alert_about_its_cache_leaves_out_the_pods_of_watch(tool, tmp_path):
    series = [
        'gangkeeper_cache_state{job="webhook",instance="a",kind="nodes",state="forbidden"}',
        'gangkeeper_cache_state{job="watch",instance="b",kind="nodes",state="forbidden"}',
        'gangkeeper_watch_leader{job="watch",instance="b"}',
    ]
    firing = {
        "expr": 'count by (job) (ALERTS{alertname="GangkeeperCacheNotWatching",alertstate="firing"})',
        "eval_time": "15m",
        "exp_samples": [{"labels": '{job="webhook"}', "value": 1}],
    }
    case = {
        "interval": "1m",
        "input_series": [{"series": each, "values": "1x15"} for each in series],
        "promql_expr_test": [firing],
    }
    (tmp_path / "alerts.test.yaml").write_text(
        yaml.safe_dump({"rule_files": ["rules.yaml"], "tests": [case]})
    )
    promtool_test(tool, tmp_path, "alerts.yaml")
