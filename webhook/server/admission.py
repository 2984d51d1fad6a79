"""The AdmissionReview that comes in, and the one that goes back."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from webhook.admission.decision import Decision, Request
from webhook.admission.modes import MAX_WARNING
from webhook.config.catalog import find_kind
from webhook.diagnosis.blockers import BLOCKERS
from webhook.model.fields import Json, mapping, text
from webhook.model.finding import Mode

Phase = Literal["mutate", "validate"]

_API_VERSION = "admission.k8s.io/v1"
# These fields are logged or sent back, so one of megabytes would outlast its review. No real one is longer.
_Name = Annotated[str, Meta(max_length=253)]
_RULES_THAT_WHY_EXPLAINS = frozenset(blocker.rule for blocker in BLOCKERS)
_SAFE_IN_A_SHELL = re.compile(r"[a-z0-9][-.a-z0-9]*")


class InvalidReview(Exception):
    pass


class _Kind(Struct, gc=False):
    version: _Name
    kind: _Name
    group: _Name = ""


class _User(Struct, gc=False):
    username: str = ""


class AdmissionRequest(Struct, rename="camel", gc=False):
    uid: Annotated[_Name, Meta(min_length=1)]
    kind: _Kind
    operation: _Name
    namespace: _Name = ""
    name: str = ""
    sub_resource: str = ""
    user_info: _User | None = None
    object: Json | None = None
    old_object: Json | None = None
    dry_run: bool | None = None

    def for_engine(self, phase: Phase) -> Request:
        return Request(
            phase=phase,
            operation=self.operation,
            group=self.kind.group,
            version=self.kind.version,
            kind=self.kind.kind,
            namespace=self.namespace,
            obj=self.object or {},
            old=self.old_object,
            user=self.user_info.username if self.user_info else "",
            subresource=self.sub_resource,
        )


class _Review(Struct, rename="camel", gc=False):
    api_version: Literal["admission.k8s.io/v1"]
    kind: Literal["AdmissionReview"]
    request: AdmissionRequest


_decode = msgspec.json.Decoder(_Review).decode
_encode = msgspec.json.Encoder().encode


def read_review(body: bytes | bytearray) -> AdmissionRequest:
    if not body:
        raise InvalidReview("the body is empty")
    try:
        return _decode(body).request
    except msgspec.ValidationError as error:
        raise InvalidReview(f"the body is not an AdmissionReview of {_API_VERSION}: {error}") from error
    except ValueError as error:
        raise InvalidReview(f"the body is not JSON: {error}") from error
    except RecursionError as error:
        raise InvalidReview("the body is nested too deeply") from error


def write_review(review: AdmissionRequest, decision: Decision, stamping: Sequence[Json] = ()) -> bytes:
    response: Json = {"uid": review.uid, "allowed": decision.allowed}
    if not decision.allowed:
        response["status"] = {"code": 403, "reason": "Forbidden", "message": _messages(decision, Mode.DENY)}
    elif decision.patch or stamping:
        response["patchType"] = "JSONPatch"
        response["patch"] = _encode([*decision.patch, *stamping])  # bytes are written as base64
    if decision.findings or (decision.injections and not decision.patch):
        if warnings := [finding.message for finding in decision.findings if finding.mode is Mode.WARN]:
            response["warnings"] = warnings + _pointer_to_why(review, decision)
        if annotations := _audit_annotations(decision):
            response["auditAnnotations"] = annotations
    return _encode({"apiVersion": _API_VERSION, "kind": "AdmissionReview", "response": response})


def write_notice(uid: str, warning: str) -> bytes:
    """Allows the request, with a warning that is no finding."""
    response = {"uid": uid, "allowed": True, "warnings": [warning]}
    return _encode({"apiVersion": _API_VERSION, "kind": "AdmissionReview", "response": response})


def _pointer_to_why(review: AdmissionRequest, decision: Decision) -> list[str]:
    """One more warning, if a person is about to store a job that may stay Pending.

    It stands alone and comes last, so that no finding is cut short or dropped to make room for it.
    """
    warned = {finding.rule for finding in decision.findings if finding.mode is Mode.WARN}
    is_stored = decision.allowed and not review.dry_run
    if not is_stored or decision.controller_made or warned.isdisjoint(_RULES_THAT_WHY_EXPLAINS):
        return []
    kind = find_kind(review.kind.group, review.kind.kind)
    name = text(mapping(review.object or {}, "metadata"), "name")
    if not (kind and _SAFE_IN_A_SHELL.fullmatch(name) and _SAFE_IN_A_SHELL.fullmatch(review.namespace)):
        return []
    # With no name, it lists every gang that isn't running.
    pointers = (
        f"If it stays Pending, run: gangkeeper why {which}-n {review.namespace}"
        for which in (f"{kind.resource}/{name} ", "")
    )
    return [each for each in pointers if len(each) <= MAX_WARNING][:1]


def _messages(decision: Decision, mode: Mode) -> str:
    return "\n".join(finding.message for finding in decision.findings if finding.mode is mode)


def _audit_annotations(decision: Decision) -> dict[str, str]:
    """What the submitter isn't shown. The API server puts the webhook's name before each key."""
    softened = [f for f in decision.findings if f.enforced_mode is Mode.DENY and f.mode is not Mode.DENY]
    held_back = () if decision.patch else decision.injections
    annotations = {
        "findings": _messages(decision, Mode.AUDIT),
        "would-deny": "\n".join(finding.message for finding in softened),
        "would-inject": "\n".join(f"[{each.mutation}] {each.summary}" for each in held_back),
    }
    return {key: value for key, value in annotations.items() if value}
