"""The policy file as a JSON Schema, with which Helm refuses a misspelled rule or key before any pod starts.

The keys and their types come from `PolicyFile`. Where that takes any string and `parse_policy` then looks it
up in a registry, the tables below add the registry's names.
"""

import msgspec

from webhook.config.catalog import MUTATIONS, RULES
from webhook.config.policy_file import DEFAULT_MODES, HELP_URL, LABEL_VALUE, PolicyFile
from webhook.jobs.operators import OPERATORS
from webhook.model.fields import Json
from webhook.model.finding import Mode
from webhook.plan.policy import Nodes
from webhook.plan.scheduler import HasQueues, Placer
from webhook.schedulers import CONFIG_FILES, SCHEDULERS

_POD_SCHEDULERS = [
    scheduler.name for scheduler in SCHEDULERS if isinstance(scheduler, Placer) and scheduler.places_pods
]

# By a key of the policy file, at any depth: what its value must also satisfy.
_REFINEMENTS: dict[str, Json] = {
    "rules": {"propertyNames": {"enum": sorted(RULES)}, "additionalProperties": {"enum": [*map(str, Mode)]}},
    "mutations": {"propertyNames": {"enum": sorted(MUTATIONS)}, "additionalProperties": {"type": "boolean"}},
    "schedulerNames": {"propertyNames": {"enum": _POD_SCHEDULERS}},
    "allowedQueues": {
        "propertyNames": {"enum": [each.name for each in SCHEDULERS if isinstance(each, HasQueues)]}
    },
    "kubeflowScheduler": {"enum": ["", *_POD_SCHEDULERS]},
    "nodes": {"enum": [*map(str, Nodes)]},
    "defaultMode": {"enum": [*map(str, DEFAULT_MODES)]},
    "helpUrl": {"pattern": HELP_URL},
    "defaultQueue": {
        "propertyNames": {
            "enum": [scheduler.name for scheduler in SCHEDULERS if isinstance(scheduler, HasQueues)]
        },
        "additionalProperties": {"type": "string", "pattern": LABEL_VALUE},
    },
    "defaultPriorityClass": {"pattern": LABEL_VALUE},
    "operators": {
        "propertyNames": {"enum": list(OPERATORS)},
        "properties": {
            name: {"type": "string", "enum": list(each.settings)} for name, each in OPERATORS.items()
        },
        "required": [],
    },
    **{each.policy_key: {"pattern": "^[^/]+/[^/]+$"} for each in CONFIG_FILES},
    "operator": {"enum": ["In", "NotIn", "Exists", "DoesNotExist"]},
}
# They would put docstrings and class names into the chart, and have no effect on validation.
_ANNOTATIONS = ("title", "description", "default")


def policy_schema() -> Json:
    [root], definitions = msgspec.json.schema_components([PolicyFile], ref_template="{name}")
    return _inlined(root, definitions)


def _inlined(schema: Json, definitions: dict[str, Json]) -> Json:
    """The schema with its references resolved and its keys refined, at every depth."""
    schema = definitions.get(schema.get("$ref", ""), {}) | schema
    result = {key: value for key, value in schema.items() if key not in ("$ref", *_ANNOTATIONS)}
    for key in ("items", "propertyNames"):
        if isinstance(schema.get(key), dict):
            result[key] = _inlined(schema[key], definitions)
    if "anyOf" in schema:
        choices = [_inlined(each, definitions) for each in schema["anyOf"] if each.get("type") != "null"]
        # Helm reports a plain type more clearly than a choice of one.
        del result["anyOf"]
        result |= choices[0] if len(choices) == 1 else {"anyOf": choices}
    if isinstance(values := schema.get("additionalProperties"), dict):
        result["additionalProperties"] = _or_null(_inlined(values, definitions))
    for name, field in schema.get("properties", {}).items():
        refined = _inlined(field | _REFINEMENTS.get(name, {}), definitions)
        result["properties"] = result["properties"] | {
            name: refined if name in schema["required"] else _or_null(refined)
        }
    return result


def _or_null(schema: Json) -> Json:
    """The policy file takes a key with no value, such as one whose entries are commented out, as absent."""
    widened = dict(schema)
    if "type" in schema:
        widened["type"] = [schema["type"], "null"]
    if "enum" in schema:
        widened["enum"] = [*schema["enum"], None]
    if "anyOf" in schema:
        widened["anyOf"] = [*schema["anyOf"], {"type": "null"}]
    return widened
