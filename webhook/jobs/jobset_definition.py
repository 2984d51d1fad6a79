"""JobSet's CustomResourceDefinition, which shows whether the installed release has a field."""

from webhook.model.fields import Json, items, mapping, nested, text
from webhook.model.record import Kind, Meta, Record
from webhook.plan.context import Context

MESSAGE_PATTERNS = "onJobFailureMessagePatterns"
"""A field of a failure rule, from JobSet 0.10. An older release drops it after every webhook has run."""
VERSION = "v1alpha2"
_RULE_FIELDS = (
    *("schema", "openAPIV3Schema", "properties", "spec", "properties", "failurePolicy"),
    *("properties", "rules", "items", "properties"),
)


class _Definition(Record, frozen=True, kw_only=True):
    has_message_patterns: bool


def _read(obj: Json, meta: Meta) -> Record:
    versions = (each for _, each in items(mapping(obj, "spec"), "versions") if text(each, "name") == VERSION)
    # Only the names are taken, or `check` would hold the field's schema to the type of the field itself.
    names = list(nested(next(versions, {}), *_RULE_FIELDS))
    return _Definition(meta=meta, has_message_patterns=MESSAGE_PATTERNS in names)


DEFINITION = Kind(
    group="apiextensions.k8s.io",
    name="CustomResourceDefinition",
    plural="customresourcedefinitions",
    versions=("v1",),
    read=_read,
    namespaced=False,
    custom=False,
    only_name="jobsets.jobset.x-k8s.io",
)


def keeps_message_patterns(context: Context) -> bool | None:
    """None if the definition can't be read."""
    definition = context.lookups.find(context.key(DEFINITION, DEFINITION.only_name), _Definition)
    return definition.has_message_patterns if definition else None
