"""Plays the acceptance cases of tests/cases, whose README gives the format."""

import copy
from contextlib import contextmanager

from tests.harness import ROOT, read_objects
from tests.harness.api import Response, ref
from tests.harness.cluster import CLUSTER_OBJECTS, MODE_LABEL

CASES = ROOT / "tests" / "cases"

_KEYS = {
    *("about", "source", "checkOnly", "cluster", "objects", "policy", "absent"),
    *("by", "operation", "submit", "expect"),
}
_EXPECTATIONS = {"allowed", "rules", "says", "quiet", "fields"}


def case_files(place=CASES, pattern="**/*"):
    """The cases in a folder and its subfolders, or the one in a file, by name."""
    paths = [place] if place.is_file() else sorted(place.glob(f"{pattern}.yaml"))
    top = CASES if place.is_relative_to(CASES) else place.parent
    return {
        path.relative_to(top).with_suffix("").as_posix(): path for path in paths if path.stem != "cluster"
    }


def case_names(pattern="**/*"):
    return list(case_files(CASES, pattern))


def load_case(name):
    return read_case(CASES / f"{name}.yaml")


def read_case(path):
    """Refuses a key that no player knows, since the case would pass without testing what it says."""
    [case] = read_objects(path)
    unknown = (case.keys() - _KEYS) | (case["expect"].keys() - _EXPECTATIONS)
    assert not unknown, f"{path} has unknown keys: {sorted(unknown)}"
    return case


def cluster_wide_objects(case):
    """cluster.yaml with the case's own `cluster` laid over it, less the groups that are absent."""
    objects = [*read_objects(CLUSTER_OBJECTS), *case.get("cluster", [])]
    by_identity = {identity(obj): obj for obj in objects}
    return [obj for (group, *_), obj in by_identity.items() if group not in case.get("absent", [])]


def identity(obj):
    metadata = obj["metadata"]
    return obj["apiVersion"].rpartition("/")[0], obj["kind"], metadata.get("namespace"), metadata.get("name")


def run_case(cluster, case, mode=None):
    """Returns the API server's answer to `submit`, in a new namespace with that mode label.

    Its body is the object as first stored: a controller may adopt, release or delete it soon after.
    """
    with seeded(cluster, case) as namespace, in_effect(cluster, case, namespace, mode):
        return submit(cluster, case, namespace)


@contextmanager
def seeded(cluster, case):
    """Yields a new namespace that holds the case's objects, and that gangkeeper still ignores."""
    # gangkeeper must not judge or patch what the case says already exists.
    namespace = cluster.plane.create_namespace(labels={MODE_LABEL: "ignore"})
    objects = case.get("objects", [])
    with cluster.holding(case.get("cluster", [])):
        for obj in objects:
            cluster.admin.seed(with_owner_uids(cluster.admin, obj, namespace), namespace)
        cluster.wait_until_seen(objects)
        yield namespace


@contextmanager
def in_effect(cluster, case, namespace, mode=None):
    """gangkeeper judges the namespace under the case's policy, on a cluster that lacks its absent groups."""
    # First, because `set_mode` tells a mode by how the standing policy treats a Volcano PodGroup.
    if mode != "ignore":
        cluster.set_mode(namespace, mode)
    with cluster.with_policy(case.get("policy")), cluster.without(case.get("absent", [])):
        yield


def submit(cluster, case, namespace, dry_run=False):
    api = cluster.controller if case.get("by") == "controller" else cluster.admin
    submitted = with_owner_uids(api, case["submit"], namespace)
    if case.get("operation") == "UPDATE":
        return api.patch(submitted, submitted, namespace, dry_run)
    return api.create(submitted, namespace, dry_run)


def with_owner_uids(api, obj, namespace):
    """With a wrong UID, the garbage collector would delete the object."""
    obj = copy.deepcopy(obj)
    for owner in obj["metadata"].get("ownerReferences", []):
        if owner["uid"] == "from-owner":
            stored = api.get(ref(owner["apiVersion"], owner["kind"], owner["name"], namespace)).check()
            owner["uid"] = stored["metadata"]["uid"]
    return obj


def pointer(obj, path):
    """The value at a JSON pointer, or None."""
    for step in path.split("/")[1:]:
        try:
            obj = obj[int(step) if isinstance(obj, list) else step.replace("~1", "/").replace("~0", "~")]
        except (LookupError, TypeError):
            return None
    return obj


def as_response(stored, allowed, findings):
    """What the API server would answer, given the mode and the message of each finding."""
    warnings = [message for mode, message in findings if mode == "warn"]
    if allowed:
        return Response(200, stored, warnings)
    return Response(
        403, {"message": "\n".join(message for mode, message in findings if mode == "deny")}, warnings
    )


def unmet_expectations(case, response):
    expect = case["expect"]
    said = "\n".join([response.message, *response.warnings]).strip()
    unmet = []
    if response.ok != expect["allowed"]:
        unmet.append(f"expected allowed={expect['allowed']}, got HTTP {response.status}: {said}")
    unmet += [f"[{rule}] is not in: {said}" for rule in expect.get("rules", []) if f"[{rule}]" not in said]
    says = expect.get("says", [])
    unmet += [
        f"{text!r} is not in: {said}"
        for text in ([says] if isinstance(says, str) else says)
        if text not in said
    ]
    if expect.get("quiet") and response.warnings:
        unmet.append(f"expected no warning, got: {said}")
    for path, value in expect.get("fields", {}).items():
        if (stored := pointer(response.body, path)) != value:
            unmet.append(f"{path} is {stored!r}, expected {value!r}")
    return unmet
