"""The lines about the policy and about what couldn't be read appear only where they bear on the answer."""

import pytest
import yaml

from tests.offline.commands import run, run_json
from tests.snapshot.corpus import as_snapshot
from tests.why.scenes import NAMESPACE, gang, in_volcano_group, job, node, pods_of, running

CONFIG_MAP = "gangkeeper-system/gangkeeper-policy"
FORBIDDEN = {"configMap": CONFIG_MAP, "reason": f"you may not read ConfigMap {CONFIG_MAP}"}
ABSENT = {"configMap": CONFIG_MAP, "reason": f"there is no ConfigMap {CONFIG_MAP}"}

_LOST = job(pod=in_volcano_group("absent"))
SCENES = {
    "group-not-found": [node(), _LOST, *pods_of(_LOST)],
    "nodes-full": [node(), *gang(), *running("first", 2, "node-1", "node-1")],
    "pod-fits-no-node": [node(), *gang(cpu=64)],
    None: [node(), *running("train", 1, "node-1")],
}


def answer(cause, *args, unlisted=(), policy=None):
    """The first result's cause, and the text."""
    snapshot = yaml.safe_load(as_snapshot(SCENES[cause]))
    coverage = snapshot["items"][0]
    coverage["listed"] |= {resource: [] for resource in unlisted}
    coverage["policy"] = policy
    queue = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "Queue", "metadata": {"name": "default"}}
    items = [*snapshot["items"], queue]
    kept = [each for each in items if not (each["kind"] == "Node" and "nodes" in unlisted)]
    command, stdin = (
        ("why", *args, "-n", NAMESPACE, "--objects=-"),
        yaml.safe_dump(snapshot | {"items": kept}),
    )
    return run_json(*command, stdin=stdin), run(*command, stdin=stdin).stdout


@pytest.mark.parametrize(
    ("cause", "unlisted", "found", "is_shown"),
    [
        ("group-not-found", "events", "group-not-found", False),
        ("nodes-full", "events", "nodes-full", False),
        ("nodes-full", "nodes", "unknown", True),
    ],
)
def test_what_could_not_be_read_is_named_only_if_it_may_change_the_answer(cause, unlisted, found, is_shown):
    report, text = answer(cause, "train", unlisted=[unlisted])
    assert (report["results"][0]["cause"], unlisted in report["unread"]) == (found, True)
    assert ("Couldn't read:" in text) == is_shown


def test_a_table_names_the_kinds_whose_gangs_it_may_lack():
    _, text = answer("group-not-found", unlisted=["events", "mpijobs.kubeflow.org"])
    assert "Couldn't read: mpijobs.kubeflow.org.\n" in text


@pytest.mark.parametrize(
    ("cause", "policy", "line"),
    [
        ("pod-fits-no-node", FORBIDDEN, f"Policy: the defaults, because {FORBIDDEN['reason']}."),
        (
            "pod-fits-no-node",
            {"configMap": CONFIG_MAP, "values": {"nodes": "fixed"}},
            f"Policy: ConfigMap {CONFIG_MAP}, from the snapshot.",
        ),
        ("pod-fits-no-node", {"configMap": CONFIG_MAP, "values": {}}, None),
        ("pod-fits-no-node", ABSENT, None),
        ("group-not-found", FORBIDDEN, None),
        (None, FORBIDDEN, None),
    ],
)
def test_the_policy_is_named_only_if_it_may_decide_the_answer(cause, policy, line):
    report, text = answer(cause, "train", policy=policy)
    assert report["results"][0]["cause"] == cause
    assert [each for each in text.splitlines() if each.startswith("Policy:")] == ([line] if line else [])


@pytest.mark.parametrize(
    ("pods", "headline"), [(1, "is stuck, after"), (2, "is stuck: 0 of its 2 pods run,")]
)
def test_the_headline_counts_pods_only_if_there_are_several(pods, headline):
    made = job(pods=pods, pod=in_volcano_group("absent"))
    text = run("why", "train", "--objects=-", stdin=as_snapshot([made, *pods_of(made)])).stdout
    assert text.startswith(f"Job team/train {headline}")
