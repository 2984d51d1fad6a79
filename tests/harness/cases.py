"""Plays the acceptance cases of tests/cases, whose README gives the format."""

import copy

from tests.harness import ROOT, read_objects
from tests.harness.api import ref
from tests.harness.cluster import MODE_LABEL

CASES = ROOT / "tests" / "cases"


def case_names(pattern="*"):
    return sorted(path.stem for path in CASES.glob(f"{pattern}.yaml") if path.stem != "cluster")


def load_case(name):
    return read_objects(CASES / f"{name}.yaml")[0]


def run_case(cluster, case, mode=None):
    """Returns the API server's answer to `submit`, in a new namespace with that mode label.

    Its body is the object as first stored: a controller may adopt, release or delete it soon after.
    """
    # gangkeeper must not judge or patch what the case says already exists.
    namespace = cluster.plane.create_namespace(labels={MODE_LABEL: "ignore"})
    with cluster.holding(case.get("cluster", [])):
        for obj in case.get("objects", []):
            cluster.admin.seed(with_owner_uids(cluster.admin, obj, namespace), namespace)
        if mode != "ignore":
            cluster.set_mode(namespace, mode)
        api = cluster.controller if case.get("by") == "controller" else cluster.admin
        submitted = with_owner_uids(api, case["submit"], namespace)
        if case.get("operation") == "UPDATE":
            return api.patch(submitted, submitted, namespace)
        return api.create(submitted, namespace)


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
        except LookupError:
            return None
    return obj


def unmet_expectations(case, response):
    expect = case["expect"]
    said = "\n".join([response.message, *response.warnings]).strip()
    unmet = []
    if response.ok != expect["allowed"]:
        unmet.append(f"expected allowed={expect['allowed']}, got HTTP {response.status}: {said}")
    unmet += [f"[{rule}] is not in: {said}" for rule in expect.get("rules", []) if f"[{rule}]" not in said]
    if expect.get("quiet") and response.warnings:
        unmet.append(f"expected no warning, got: {said}")
    for path, value in expect.get("fields", {}).items():
        if (stored := pointer(response.body, path)) != value:
            unmet.append(f"{path} is {stored!r}, expected {value!r}")
    return unmet
