"""Where one object is written inside another, as a job is in its schedule."""

import re

from msgspec import Struct

from webhook.model.fields import Json
from webhook.model.paths import Path, edit_path

OUTER = "wrapper."
"""Starts a field that is the wrapper's own, among the fields of an object inside it."""

_ROOT = re.compile(r"(spec|metadata)\b")


class Place(Struct, frozen=True, gc=False):
    """The fields of the wrapper that become the inner object's `spec` and `metadata`."""

    spec: str = "spec"
    metadata: str = "metadata"
    has_metadata: bool = True
    """False if the inner object gets no label or annotation from there."""

    def field(self, inner: str) -> str:
        """A field of the inner object, as a field of the wrapper. Another object's stays as it is."""
        if inner.startswith(OUTER):
            return inner.removeprefix(OUTER)
        root = _ROOT.match(inner)
        return getattr(self, root[0]) + inner[root.end() :] if root else inner

    def path(self, inner: Path) -> Path:
        return (*edit_path(self.field(str(inner[0]))), *inner[1:])

    def within(self, outer: "Place") -> "Place":
        return Place(outer.field(self.spec), outer.field(self.metadata), self.has_metadata)


class Content(Struct, frozen=True):
    """An object that a wrapper's controller will create."""

    obj: Json
    place: Place
