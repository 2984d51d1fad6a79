"""Each rule's first example and its near miss, through a real API server."""

import pytest

from tests.engine.examples import EXAMPLES
from tests.engine.world import kind_of
from tests.harness.cases import run_case
from tests.server.client import log_lines, wait_for_log
from webhook.config.catalog import RULES

FIRST = {example.rule: example for example in reversed(EXAMPLES)}


def _is_cluster_wide(obj):
    return not kind_of(obj).namespaced or "namespace" in obj["metadata"]


def _play(cluster, example, value):
    *context, submitted = example.objects(value)
    case = {
        "cluster": [obj for obj in context if _is_cluster_wide(obj)],
        "objects": [obj for obj in context if not _is_cluster_wide(obj)],
        "policy": example.policy or None,
        "submit": submitted,
    }
    return run_case(cluster, case)


@pytest.mark.parametrize("rule", sorted(FIRST))
def test_rule(cluster, rule):
    example = FIRST[rule]
    mode = example.mode or RULES[rule].default

    passed, fired = (_play(cluster, example, value) for value in (example.good, example.bad))

    assert f"[{rule}]" not in "".join([passed.message, *passed.warnings])
    assert passed.ok, passed.message
    if mode == "audit":
        job = {key: fired.check()["metadata"][key] for key in ("namespace", "name")}
        (line,) = wait_for_log(cluster.webhook, rule=rule, **job)
        assert example.is_said_in(line["finding"])
        assert fired.warnings == []
        assert not log_lines(cluster.webhook, rule=rule, namespace=passed.body["metadata"]["namespace"])
    else:
        assert fired.ok == (mode == "warn"), fired.message
        assert example.is_said_in(fired.message or "".join(fired.warnings))
