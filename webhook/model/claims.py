"""The devices that a pod claims through dynamic resource allocation."""

from collections.abc import Mapping

from webhook.model.fields import Json, items, text
from webhook.model.value import Value

MAX_CLAIMS = 32
"""Of one pod. Real ones have a few, and any after these are not judged."""


class ClaimRef(Value[str], frozen=True, kw_only=True):
    """The name of a ResourceClaimTemplate, which gives each pod a claim of its own."""

    is_shared: bool = False
    """It names a ResourceClaim instead, whose devices all of its pods use together."""
    made: str = ""
    """For a stored pod: a claim that has been made from the template. It outlives the template."""


def read_claim_refs(spec: Json, path: str, made: Mapping[str, str] | None = None) -> tuple[ClaimRef, ...]:
    """`path` leads to the spec's fields. `made` has the claims that exist, by the pod's names for them."""
    found = []
    for index, each in items(spec, "resourceClaims")[:MAX_CLAIMS]:
        for key in ("resourceClaimTemplateName", "resourceClaimName"):
            if name := text(each, key):
                field = f"{path}resourceClaims[{index}].{key}"
                its_claim = made.get(text(each, "name"), "") if made else ""
                found.append(ClaimRef(name, field, is_shared=key == "resourceClaimName", made=its_claim))
                break
    return tuple(found)
