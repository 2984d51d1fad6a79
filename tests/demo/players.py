"""Two ways to play a case. Each returns its outcome without gangkeeper, and with it."""

import json
import subprocess
import tempfile
from typing import NamedTuple

import jsonpatch
import yaml

from tests.harness import ROOT, read_objects
from tests.harness.cases import run_case
from tests.harness.cluster import CLUSTER_OBJECTS
from tests.harness.webhook import FROM_SOURCE


class Outcome(NamedTuple):
    stored: dict | None
    messages: list[str]


def on_cluster(cluster, case):
    def outcome(mode):
        response = run_case(cluster, case, mode)
        if not response.ok:
            return Outcome(None, [response.message.split("denied the request: ")[-1]])
        return Outcome(cluster.admin.get(response.body).check(), response.warnings)

    # The API server never calls gangkeeper for a namespace labelled `ignore`.
    return outcome("ignore"), outcome("enforce")


def from_files(case):
    submitted = _with_uids(case["submit"])
    context = [*read_objects(CLUSTER_OBJECTS), *case.get("cluster", []), *case.get("objects", [])]
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as objects:
        yaml.safe_dump_all(map(_with_uids, context), objects)
        objects.flush()
        command = [*FROM_SOURCE, "check", "-", f"--objects={objects.name}", "--output=json"]
        check = subprocess.run(
            command, input=json.dumps(submitted), stdout=subprocess.PIPE, text=True, cwd=ROOT
        )
    [result] = json.loads(check.stdout)["results"]
    messages = [finding["message"] for finding in result["findings"] if finding["mode"] != "audit"]
    stored = jsonpatch.apply_patch(submitted, result["patch"]) if result["allowed"] else None
    return Outcome(submitted, []), Outcome(stored, messages)


def _with_uids(obj):
    """With no API server to assign them, an object's UID is its kind and name."""
    metadata = obj["metadata"] | {"uid": f"{obj['kind']}-{obj['metadata']['name']}"}
    if owners := metadata.get("ownerReferences"):
        metadata["ownerReferences"] = [each | {"uid": f"{each['kind']}-{each['name']}"} for each in owners]
    return obj | {"metadata": metadata}
