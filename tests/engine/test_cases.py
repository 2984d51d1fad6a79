"""The acceptance cases, straight through the engine: the quick way to try a change, or a new case.

    pytest tests/engine/test_cases.py --cases=FILE_OR_FOLDER

This imitates the API server's defaults, and none of its refusals. tests/admission/test_cases.py is the proof.
"""

import pytest

from tests.engine.objects import changed
from tests.engine.world import CONTROLLER, NAMESPACE, PERSON, World, kind_of
from tests.harness import crds
from tests.harness.cases import as_response, cluster_wide_objects, identity, unmet_expectations
from webhook.admission.reach import reaches
from webhook.config.catalog import CATALOG


def _with_defaults(obj, classes):
    """As the API server hands it to a webhook: with its CRD's defaults, or a pod with its priority."""
    if obj["kind"] != "Pod":
        return crds.with_defaults(obj)
    named = obj["spec"].get("priorityClassName")
    matching = (
        each
        for each in classes
        if (each["metadata"]["name"] == named if named else each.get("globalDefault"))
    )
    chosen = next(matching, {"metadata": {"name": named}})
    spec = {
        "priorityClassName": chosen["metadata"]["name"],
        "priority": chosen.get("value", 0),
        "preemptionPolicy": chosen.get("preemptionPolicy", "PreemptLowerPriority"),
    }
    written = {"fieldsV1": {"f:spec": {f"f:{key}": {} for key in obj["spec"]}}}
    return changed(obj, {"metadata": {"managedFields": [written]}, "spec": spec})


def play(case):
    """The answer that the API server would give."""
    standing = cluster_wide_objects(case)
    classes = [obj for obj in standing if obj["kind"] == "PriorityClass"]
    existing = [_with_defaults(obj, classes) for obj in (*standing, *case.get("objects", []))]
    world = World(*filter(kind_of, existing), policy=case.get("policy"), absent=case.get("absent", ()))

    obj, old = case["submit"], None
    if case.get("operation") == "UPDATE":
        [old] = (each for each in existing if identity(each) == identity(obj))
        obj = crds.with_defaults(changed(old, obj))
    else:
        obj = _with_defaults(obj, classes)
    if not (kind_of(obj) and reaches(CATALOG, kind_of(obj), obj, NAMESPACE)):
        return as_response(obj, True, [])
    outcome = world.submit(obj, CONTROLLER if case.get("by") == "controller" else PERSON, old)
    return as_response(
        outcome.stored, outcome.allowed, [(each.mode, each.message) for each in outcome.findings]
    )


def test_case(acceptance_case):
    unmet = unmet_expectations(acceptance_case, play(acceptance_case))
    if unmet:
        pytest.fail("\n".join(unmet), pytrace=False)
