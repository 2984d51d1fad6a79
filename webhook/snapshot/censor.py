"""Copies the selected parts of an object, without what no snapshot may hold, whoever reads it."""

from collections.abc import Callable
from typing import Any

from webhook.config.catalog import CATALOG
from webhook.diagnosis.reads import free_text
from webhook.model.fields import Json
from webhook.schedulers import DOCUMENTS
from webhook.schedulers.yunikorn import task_groups
from webhook.schedulers.yunikorn.keys import TASK_GROUPS
from webhook.snapshot.selection import Selection
from webhook.status.reader import readers_of

FREE_TEXT = free_text(readers_of(CATALOG))
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_ENVIRONMENT = ("env", "envFrom")
_COMMANDS = ("command", "args")
_METADATA_MAPS = ("labels", "annotations")
_SECRET_DATA = ("data", "stringData")
# By their map and their key: texts that hold a whole document, of which only a part is read.
_DOCUMENTS: dict[tuple[str, str], Callable[[str], str]] = {
    **{("data", each.name): each.pared for each in DOCUMENTS},
    ("annotations", TASK_GROUPS.key): task_groups.without_metadata,
}


def _is_never_kept(holder: Json, key: str) -> bool:
    if key in _ENVIRONMENT:
        # A label may be called `env` too.
        return isinstance(holder[key], list)
    return key == LAST_APPLIED or (key in _SECRET_DATA and holder.get("kind") == "Secret")


class Copy:
    def __init__(self, obj: Json, selection: Selection) -> None:
        self.commands: list[list[Any]] = []
        """The lists in `obj` that are a container's command or arguments. They are still whole."""
        self.obj: Json = self._map(obj, selection, "", obj.get("kind") == "Event")

    def _value(self, value: Any, selection: Selection, key: str, is_report: bool) -> Any:
        if isinstance(value, dict):
            return self._map(value, selection, key, is_report)
        if isinstance(value, list):
            # Every item keeps its place, since findings name fields by position.
            copied = [
                self._value(each, selection.get(at, {}), "", is_report) for at, each in enumerate(value)
            ]
            if key in _COMMANDS:
                self.commands.append(copied)
            return copied
        cut_down = FREE_TEXT.get(key) if is_report else None
        return cut_down(value) if cut_down and isinstance(value, str) else value

    def _map(self, value: Json, selection: Selection, name: str, is_report: bool) -> Json:
        """`is_report` is for an Event or a status, where a program may have quoted anything."""
        copied = {}
        for key, child in value.items():
            if key in selection and not _is_never_kept(value, key):
                is_status = key == "status" and not isinstance(child, str)
                child = self._value(child, selection[key], key, is_report or is_status)
                if isinstance(child, str) and (name, key) in _DOCUMENTS:
                    child = _DOCUMENTS[name, key](child)
                if child or key not in _METADATA_MAPS:
                    copied[key] = child
            elif name in _METADATA_MAPS and key.startswith(CATALOG.marks):
                # Such a key decides whether the webhook sees the object, whatever its value.
                copied[key] = ""
        return copied
