"""What no rule judges is listed, and fails nothing."""

import json

import pytest

from tests.engine import jobs
from tests.engine.filters import APP, bound, claim, listening, mounting, near, spread, storage_class, zones
from tests.engine.objects import template
from tests.engine.world import World, placed, request
from tests.offline.commands import run
from tests.snapshot.corpus import as_snapshot, stored

CLUSTER = [*zones(3, 3), *bound(), storage_class(mode="Immediate"), claim("new", storageClassName="fast")]


def gang(**spec):
    return jobs.volcano_job(pod=template(labels=APP, **spec))


@pytest.mark.parametrize(
    ("job", "listed"),
    [
        (gang(**listening(), **near(), **spread(), **mounting()), ()),
        (gang(**near({"app": "cache"})), ("pod affinity",)),
        (gang(**spread({"volcano.sh/task-spec": "worker"})), ("spread constraints",)),
        (gang(**mounting("new")), ("volumes",)),
        (
            jobs.volcano_job(tasks=[jobs.task(f"t{n}", 1, template(**near())) for n in range(33)]),
            ("ports, volumes, affinity and spread, past 32 roles",),
        ),
    ],
)
def test_what_is_listed(job, listed):
    assert World(*CLUSTER).decide(request("validate", placed(job))).unjudged == listed


def test_check_prints_it_and_passes(tmp_path):
    queue = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "Queue", "metadata": {"name": "default"}}
    (tmp_path / "cluster.json").write_text(as_snapshot(stored([*CLUSTER, queue]), "json"))
    job = json.dumps(placed(gang(**near({"app": "cache"}))))
    outcome = run("check", "-", f"--objects={tmp_path / 'cluster.json'}", "--strict", stdin=job)
    assert "Not checked: pod affinity. gangkeeper doesn't judge that." in outcome.stdout
    assert outcome.exit_code == 0
