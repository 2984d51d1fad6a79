"""The check of types covers every field that a reader takes, and refuses nothing that is valid."""

import json
from functools import cache

import pytest

from tests.harness.crds import REAL_CRDS
from tests.snapshot.corpus import SAVED_KINDS, SHARED, objects_by_kind
from webhook.config.catalog import read_record
from webhook.files.malformed import InputRole
from webhook.files.manifests import Loader
from webhook.files.tracing import Traced
from webhook.files.wrong_types import wrong_types
from webhook.model.paths import value_at

each_kind = pytest.mark.parametrize("kind", SAVED_KINDS, ids=lambda kind: kind.resource)
READ_OF_A_PATCH = ("nodeSelector", "affinity", "tolerations", "serviceAccountName")
SAMPLES = {"integer": 2, "number": 2.5, "boolean": True, "string": "any text"}


def filled(schema):
    """A valid value that has every field which the schema allows."""
    if schema.get("x-kubernetes-int-or-string"):
        return "2Gi" if "pattern" in schema else "auto"
    if schema.get("type") == "array":
        return [filled(schema["items"])]
    if schema.get("type", "object") != "object":
        return schema["enum"][0] if "enum" in schema else SAMPLES[schema["type"]]
    fields = {key: filled(each) for key, each in schema.get("properties", {}).items()}
    values = schema.get("additionalProperties")
    return fields | ({"key": filled(values)} if isinstance(values, dict) else {})


@cache
def from_real_crd(kind):
    if kind.resource not in REAL_CRDS:
        return []
    return [
        filled(version["schema"]["openAPIV3Schema"])
        | {"apiVersion": f"{kind.group}/{version['name']}", "kind": kind.name, "metadata": {"name": "full"}}
        for version in json.loads(REAL_CRDS[kind.resource].read_text())["spec"]["versions"]
        if version["name"] in kind.versions
    ]


def valid_objects(kind):
    # Through JSON, so that no two fields share one text, as in a file.
    return [*json.loads(json.dumps(from_real_crd(kind))), *objects_by_kind()[kind]]


def fields_taken(kind, obj):
    taken = []

    def below(path):
        return lambda key, _: taken.append((*path, key)) or below((*path, key))

    read_record(kind, Traced(obj, below(())))
    return [path for path in taken if value_at(obj, path) is not None and not is_only_passed(path)]


def is_only_passed(path):
    """Of managedFields only the keys count, and a TrainJob's patch is gone through to pick a few fields."""
    in_patched_pod = path[1:2] == ("runtimePatches",) and len(path) > 12
    return "fieldsV1" in path[:-1] or (in_patched_pod and path[12] not in READ_OF_A_PATCH)


@each_kind
def test_no_valid_object_is_refused(kind):
    """If this fails for a text in which a reader looks for a number, add it to offline/field_types.py."""
    assert {path for obj in valid_objects(kind) for path in wrong_types(kind, obj)} == set()


@each_kind
def test_every_field_that_a_reader_takes_has_its_type_checked(kind):
    """If this fails, take the field with a function of model/fields.py, such as `flag` or `text`."""
    tried, unchecked = set(), []
    for obj in valid_objects(kind):
        for path in fields_taken(kind, obj):
            if (pattern := tuple(step if isinstance(step, str) else 0 for step in path)) in tried:
                continue
            tried.add(pattern)
            holder, right = value_at(obj, path[:-1]), value_at(obj, path)
            holder[path[-1]] = "any text" if isinstance(right, bool) else True
            try:
                if path not in wrong_types(kind, obj):
                    unchecked.append(path)
            finally:
                holder[path[-1]] = right
    assert (bool(tried), unchecked) == (True, [])


@pytest.mark.skipif(not SHARED.exists(), reason="the saved clusters are not in this checkout")
def test_every_saved_cluster_is_read():
    paths = [str(path) for path in SHARED.glob("stuck/**/*.yaml") if path.name != "expected.yaml"]
    loader = Loader(also=SAVED_KINDS, origin=InputRole.OBJECTS)
    assert len(list(loader.load(paths))) > len(paths)
    assert loader.problems == []
