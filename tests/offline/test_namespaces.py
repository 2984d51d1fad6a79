"""A namespace of which the files hold nothing is unknown."""

from datetime import UTC, datetime

import pytest

from tests.engine import jobs
from tests.engine.objects import LOCAL_QUEUE, template
from tests.harness.api import ref
from tests.offline.commands import check, pod, rules, write
from webhook.config.catalog import KINDS
from webhook.files.coverage import Coverage
from webhook.files.file_view import load_view
from webhook.snapshot.output import render
from webhook.store.view import Gap

NAMESPACED = [kind for kind in KINDS if kind.namespaced]
QUEUED = jobs.batch_job(labels={LOCAL_QUEUE: "main"})
THEIR_QUEUE = ref("kueue.x-k8s.io/v1beta2", "LocalQueue", "theirs", "team-a")
OUR_QUOTA = ref("v1", "ResourceQuota", "quota", "team-b")


def one_of(kind, namespace):
    return ref(f"{kind.group}/{kind.versions[0]}".lstrip("/"), kind.name, "theirs", namespace)


def named(*namespaces):
    return [ref("v1", "Namespace", name) for name in namespaces]


def snapshot(path, listed, *objects):
    path.write_text("".join(render(Coverage(taken_at=datetime.now(UTC), listed=listed), objects, "yaml")))
    return path


@pytest.mark.parametrize("kind", NAMESPACED, ids=lambda kind: kind.resource)
@pytest.mark.parametrize("is_snapshot", [False, True])
def test_every_kind_is_unknown_there(kind, is_snapshot, tmp_path):
    path, theirs = tmp_path / "objects.yaml", one_of(kind, "team-a")
    saved = snapshot(path, {kind.resource: ["team-a"]}, theirs) if is_snapshot else write(path, theirs)
    view = load_view([str(saved)])
    assert [view.get((kind, where, "ours")) for where in ("team-a", "team-b")] == [Gap.ABSENT, Gap.UNKNOWN]
    assert [view.is_complete(kind, where) for where in ("team-a", "team-b")] == [True, False]


@pytest.mark.parametrize(
    ("submitted", "theirs"),
    [
        (QUEUED, THEIR_QUEUE),
        (pod("member", group="pg"), ref("scheduling.volcano.sh/v1beta1", "PodGroup", "theirs", "team-a")),
        (
            jobs.volcano_job(pod=template(serviceAccountName="trainer")),
            ref("v1", "ServiceAccount", "theirs", "team-a"),
        ),
    ],
)
def test_check_says_that_it_could_not_look(submitted, theirs, tmp_path):
    objects = ["--objects", write(tmp_path / "objects.yaml", theirs)]
    there, elsewhere = (check(submitted, args=[*objects, "-n", where]) for where in ("team-a", "team-b"))
    assert rules(there) != []
    assert (elsewhere["exit"], rules(elsewhere)) == (0, [])
    assert any(theirs["kind"] in kind for kind in elsewhere["summary"]["notChecked"])


@pytest.mark.parametrize(
    ("others", "exit_code"), [([OUR_QUOTA], 1), (named("team-b"), 1), (named("team-a", "team-b"), 0)]
)
def test_what_shows_that_a_namespace_was_saved(others, exit_code, tmp_path):
    objects = write(tmp_path / "objects.yaml", THEIR_QUEUE, *others)
    assert check(QUEUED, args=["--objects", objects, "-n", "team-b"])["exit"] == exit_code


def test_a_snapshot_of_a_namespace_does_not_vouch_for_another_files_kinds(tmp_path):
    ours = snapshot(tmp_path / "snapshot.yaml", {"resourcequotas": ["team-b"]}, OUR_QUOTA, *named("team-b"))
    objects = ["--objects", ours, "--objects", write(tmp_path / "objects.yaml", THEIR_QUEUE)]
    assert [check(QUEUED, args=[*objects, "-n", where])["exit"] for where in ("team-a", "team-b")] == [1, 0]
