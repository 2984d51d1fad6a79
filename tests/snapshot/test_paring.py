"""A pared object reads as the whole one does, whatever its reader is."""

import copy
import json
import random

import pytest
import yaml
from msgspec.structs import replace

from tests.engine.scenes import field_paths, with_value
from tests.engine.test_properties import ODD_VALUES
from tests.harness.cases import cluster_wide_objects
from tests.offline.commands import pod, run_json, volcano_job
from tests.snapshot.corpus import SAVED_KINDS, as_snapshot, objects_by_kind, pared, stored
from webhook.admission.reach import is_bystander, reaches
from webhook.config.catalog import CATALOG, POD, read_record
from webhook.files.documents import read_documents
from webhook.model.record import Record
from webhook.snapshot.contents import as_saved
from webhook.snapshot.paring import pare

each_kind = pytest.mark.parametrize("kind", SAVED_KINDS, ids=lambda kind: kind.resource)


class Anything(Record, frozen=True, kw_only=True):
    value: object


def read_by(read, obj):
    """What is kept of an object whose reader is `read`."""
    kind = replace(POD, read=lambda obj, meta: Anything(meta=meta, value=read(obj)))
    return pare(kind, obj, ())


def reading(kind, obj):
    return (
        read_record(kind, obj),
        reaches(CATALOG, kind, obj, "team"),
        kind.admitted and is_bystander(CATALOG, kind, obj),
    )


@each_kind
def test_a_pared_object_gives_the_same_record(kind):
    for obj in objects_by_kind()[kind]:
        untouched = copy.deepcopy(obj)
        if saved := as_saved(kind, obj):
            assert reading(kind, saved) == reading(kind, obj)
            assert as_saved(kind, saved) == saved
        assert obj == untouched


@each_kind
def test_so_does_one_with_an_odd_value_in_any_field(kind):
    seeded = random.Random(kind.resource)
    for obj in seeded.choices(objects_by_kind()[kind], k=40):
        path = seeded.choice([path for path in field_paths(obj) if path[0] not in ("apiVersion", "kind")])
        odd = with_value(obj, path, seeded.choice(ODD_VALUES))
        if saved := as_saved(kind, odd):
            assert read_record(kind, saved) == read_record(kind, odd), path


def test_check_gives_the_same_answer(acceptance_case, tmp_path):
    objects = stored([*cluster_wide_objects(acceptance_case), *acceptance_case.get("objects", [])])
    (policy := tmp_path / "policy.json").write_text(json.dumps(acceptance_case.get("policy", {})))
    (job := tmp_path / "job.json").write_text(json.dumps(acceptance_case["submit"]))

    def answer(snapshot):
        return run_json(
            "check", job, "--objects=-", "-nteam", "--explain", "--config", policy, stdin=snapshot
        )

    assert answer(as_snapshot(pared(objects))) == answer(as_snapshot(objects, "json"))


def test_a_wrapped_job_keeps_what_it_would_keep_alone():
    job = volcano_job("job", minAvailable=3, maxRetry=3)
    head = {"apiVersion": "workload.codeflare.dev/v1beta2", "kind": "AppWrapper", "metadata": {"name": "a"}}
    alone, wrapper = pared([job, head | {"spec": {"components": [{"template": job}]}}])
    assert wrapper["spec"]["components"][0]["template"]["spec"] == alone["spec"]


def test_only_what_is_read_is_kept():
    written = pod("worker", group="pg", dnsPolicy="None")
    written["metadata"]["labels"] = {"app": "train", "volcano.sh/unread": "yes"}
    assert as_saved(POD, written) == {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": "worker",
            "annotations": {"scheduling.k8s.io/group-name": "pg"},
            "labels": {"volcano.sh/unread": ""},
        },
        "spec": {
            "containers": [{"resources": {"requests": {"cpu": "1"}}}],
            "schedulerName": "volcano",
            "restartPolicy": "Never",
        },
    }


@pytest.mark.parametrize(
    ("read", "kept"),
    [
        (lambda obj: obj["spec"].get("a"), {"a": {"x": 1, "y": 2}}),
        (lambda obj: json.dumps(obj["spec"]["b"]), {"b": [{"z": 3}]}),
        (lambda obj: bool(obj["spec"]["a"]), {"a": {"x": 1}}),
        (lambda obj: len(obj["spec"]["b"]), {"b": [{}]}),
        (lambda obj: "a" in obj["spec"], {"a": {}}),
    ],
    ids=["kept whole", "encoded", "not empty", "counted", "present"],
)
def test_however_a_reader_takes_a_field(read, kept):
    assert read_by(read, {"spec": {"a": {"x": 1, "y": 2}, "b": [{"z": 3}], "c": 4}}) == {"spec": kept}


@pytest.mark.parametrize(
    ("args", "kept"),
    [
        (["--token", "t", "--gang=volcano", "--v=2"], ["--gang=volcano"]),
        (["--token", "t", "--gang", "volcano", "volcano"], ["--gang", "volcano"]),
        (["-c", "export A=b; run --gang volcano --token t"], ["--gang volcano"]),
        (["--token", "t"], []),
    ],
)
def test_of_arguments_only_the_flags_that_are_looked_for_are_kept(args, kept):
    def flag(obj):
        words = " ".join(obj["spec"]["args"]).replace("=", " ").split()
        return words[words.index("--gang") + 1 :][:1] if "--gang" in words else None

    assert read_by(flag, {"spec": {"args": args}}) == {"spec": {"args": kept}}


@pytest.mark.parametrize("output", ["yaml", "json"])
def test_any_text_is_read_back_as_it_was(output):
    texts = [
        *(
            "",
            "y",
            "n",
            "No",
            "on",
            "~",
            "null",
            "1e3",
            "0755",
            "0o17",
            "1_0",
            "1:30",
            "2026-12-25",
            "<<",
            "=",
        ),
        *(
            "a: b",
            "- a",
            "#",
            "a\nb\n",
            " a",
            "\x1b[2J",
            "\u2028",
            "\x85",
            "é😀",
            "##[error]",
            "x\n::error::y",
        ),
        "word " * 100,
    ]
    item = pod("any") | {"values": {each: [each] for each in texts}, "texts": texts}
    written = as_snapshot([item], output)
    [document] = read_documents(written)
    by_another_parser = json.loads(written) if output == "json" else yaml.safe_load(written)
    assert document.value["items"][1] == by_another_parser["items"][1] == item
    assert written.isascii() and "\x1b" not in written and "##[" not in written
    assert not any(line.lstrip().startswith("::") for line in written.splitlines())
