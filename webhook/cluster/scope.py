"""How a request says which objects it is about, and in what form it wants them."""

from urllib.parse import quote

from msgspec import Struct

from webhook.model.fields import Json
from webhook.model.record import Kind


class Scope(Struct, frozen=True, kw_only=True):
    """Which objects of a kind to list or watch."""

    namespace: str = ""
    """Blank for all. It doesn't apply to a cluster-scoped kind."""
    label_selector: str = ""
    field_selector: str = ""
    metadata_only: bool = False

    def query(self) -> dict[str, str]:
        selectors = {"labelSelector": self.label_selector, "fieldSelector": self.field_selector}
        return {name: value for name, value in selectors.items() if value}


EVERYTHING = Scope()


def path_of(kind: Kind, version: str, namespace: str) -> str:
    root = f"/apis/{kind.group}/{version}" if kind.group else f"/api/{version}"
    within = f"/namespaces/{quote(namespace, safe='')}" if kind.namespaced and namespace else ""
    return f"{root}{within}/{kind.plural}"


def accept_header(metadata_only: bool, shape: str) -> dict[str, str]:
    return {"Accept": f"application/json;as={shape};g=meta.k8s.io;v=v1"} if metadata_only else {}


def labelled(obj: Json, kind: Kind, version: str) -> Json:
    """Items of a built-in list lack these two fields, and metadata-only objects have others."""
    obj["apiVersion"] = f"{kind.group}/{version}" if kind.group else version
    obj["kind"] = kind.name
    return obj
