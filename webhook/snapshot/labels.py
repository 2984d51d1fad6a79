"""Keeps those labels of pods that some affinity or spread constraint in their namespace looks at."""

from collections import defaultdict
from collections.abc import Iterator

from webhook.model.fields import Json, mapping, nested, text
from webhook.model.neighbours import read_near, read_spread, selected_keys


def _namespace(obj: Json) -> str:
    return text(mapping(obj, "metadata"), "namespace")


def _specs(value: object) -> Iterator[Json]:
    """The pod specs in a pared object, wherever its kind has them."""
    if isinstance(value, dict):
        if "affinity" in value or "topologySpreadConstraints" in value:
            yield value
        else:
            yield from (spec for child in value.values() for spec in _specs(child))
    elif isinstance(value, list):
        yield from (spec for child in value for spec in _specs(child))


class SelectedLabels:
    """Which those are is known only once every object has been seen."""

    def __init__(self) -> None:
        self._keys: dict[str, set[str]] = defaultdict(set)

    def note(self, saved: Json) -> None:
        for spec in _specs(mapping(saved, "spec")):
            self._keys[_namespace(saved)].update(
                selected_keys((*read_near(spec, {}), *read_spread(spec, {})))
            )

    def restored(self, saved: Json, labels: Json) -> Json:
        """A pared pod, with those of its `labels` back."""
        keys = self._keys.get(_namespace(saved), ())
        if not (selected := {key: value for key, value in labels.items() if key in keys}):
            return saved
        metadata = saved["metadata"] | {"labels": nested(saved, "metadata", "labels") | selected}
        return saved | {"metadata": metadata}
