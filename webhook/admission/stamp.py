"""One call for a controller's pod: the mutating call also judges it, and stamps it if there is no finding.

The validating webhook's condition skips a pod whose final values equal its stamp. The stamp travels in
`metadata.selfLink`, which Kubernetes no longer uses. The API server blanks that field before it calls any
webhook for a POST, so no template or client can bring a stamp along. It blanks it again before it stores the
pod, so no controller ever sees one.
"""

import zlib
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from webhook.admission.decide import ALLOWED, decide_both_calls, decide_on, read_subject
from webhook.admission.decision import Decision, Request
from webhook.admission.limits import decides_queue_or_class
from webhook.admission.patch import edited
from webhook.jobs.pod import POD
from webhook.jobs.templates import MARK_KEYS
from webhook.model.fields import Json, mapping, nested, text
from webhook.model.paths import steps
from webhook.model.shape import Pod
from webhook.plan.policy import Policy
from webhook.store.view import Answers, View

FIELD = "selfLink"
STAMPED_FIELDS = (
    "spec.schedulerName",
    "spec.priorityClassName",
    "spec.schedulingGroup.podGroupName",
    "spec.workloadRef.name",
    "spec.workloadRef.podGroup",
)
STAMPED_KEYS = {
    section: [key.key for key in MARK_KEYS if key.section == section and decides_queue_or_class(key)]
    for section in ("labels", "annotations")
}
SEPARATOR = "|"
_NAME = "gangkeeper-"
# A replica and a registration of different releases may list different fields. Then no stamp matches.
PREFIX = f"{_NAME}{zlib.crc32(repr((STAMPED_FIELDS, STAMPED_KEYS)).encode()):08x}"

_HOLDERS = [
    *((path[:-1], path[-1:]) for path in map(steps, STAMPED_FIELDS)),
    *((["metadata", section], keys) for section, keys in STAMPED_KEYS.items()),
]
"""Each map's path, with its keys that are stamped."""
# Room for a scheduler, a class, a queue and a group, each with the longest valid name.
_MAX_LENGTH = 2048

Decider = Callable[[Request, View, Policy, Answers], Decision]
"""`decide_and_stamp`, or under `--no-stamp` plain `decide`, which leaves every pod its validating call."""


def may_be_stamped(request: Request) -> bool:
    """A person's pod is always validated, since one call more is nothing to them."""
    return (
        request.phase == "mutate"
        and request.kind == POD.name
        and request.operation == "CREATE"
        and request.user.startswith("system:")
        and request.group == POD.group
        and request.version in POD.versions
        and not request.subresource
    )


def decide_and_stamp(request: Request, view: View, policy: Policy, answers: Answers) -> Decision:
    """What `decide` gives, with a stamp if validating the patched pod would say nothing. It never denies."""
    subject = read_subject(request, policy.catalog)
    if subject is None:
        return ALLOWED
    # After a failed read, the validating call gets its own chance.
    is_informed = all(each.confirmed for each in answers.values())
    if not (isinstance(subject, Pod) and subject.meta.owner and may_be_stamped(request) and is_informed):
        return decide_on(subject, request, view, policy, answers)
    decision, verdict = decide_both_calls(subject, request, view, policy, answers)
    if verdict and verdict.misses:
        return replace(decision, misses=verdict.misses)
    if verdict is None or verdict.findings:
        return decision
    edits = [edit for injection in decision.injections for edit in injection.edits]
    return replace(decision, stamp=_stamp_of(edited(request.obj, edits)))


def _stamp_of(pod: Json) -> str:
    """Blank if other values could have the same stamp."""
    values = []
    for path, keys in _HOLDERS:
        holder = nested(pod, *path)
        values += [text(holder, key) if key in holder else "" for key in keys]
    stamp = SEPARATOR.join([PREFIX, *values])
    return stamp if stamp.count(SEPARATOR) == len(values) and len(stamp) <= _MAX_LENGTH else ""


def stamping(request: Request, decision: Decision) -> Sequence[Json]:
    """The patch that leaves the pod with the decision's stamp. It may have one if this is a second call."""
    present, stamp = text(mapping(request.obj, "metadata"), FIELD), decision.stamp
    if stamp:
        return () if present == stamp else ({"op": "add", "path": f"/metadata/{FIELD}", "value": stamp},)
    is_outdated = present.startswith(_NAME) and may_be_stamped(request)
    return ({"op": "remove", "path": f"/metadata/{FIELD}"},) if is_outdated else ()
