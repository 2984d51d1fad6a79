"""Whole-job preemption for a JobSet: a disrupted pod fails its Job, and that restarts every Job for free."""

from msgspec.structs import replace

from webhook.jobs.jobset_definition import MESSAGE_PATTERNS, keeps_message_patterns
from webhook.model.fields import Json, items, mapping, nested, text, texts
from webhook.model.finding import FIRST, Edit
from webhook.model.shape import WholeJob, WholeJobConflict
from webhook.plan.context import Context

_JOBS = "spec.replicatedJobs[].template.spec."
FIELDS = (
    "spec.failurePolicy",
    *(_JOBS + key for key in ("podFailurePolicy", "podReplacementPolicy", "template.spec.restartPolicy")),
)

_DISRUPTED, _REASON = "DisruptionTarget", "PodFailurePolicy"
_FAIL_JOB = {"action": "FailJob", "onPodConditions": [{"type": _DISRUPTED, "status": "True"}]}
_RESTART = {
    "name": "gangkeeperPreemption",
    "action": "RestartJobSetAndIgnoreMaxRestarts",
    "onJobFailureReasons": [_REASON],
}
# An author's own FailJob rules give the same reason. Only the Job's message, which Kubernetes words, differs.
_RESTART_BY_MESSAGE = _RESTART | {MESSAGE_PATTERNS: [f"has condition {_DISRUPTED} matching"]}
# Kubernetes refuses a Job that has more.
_MAX_POD_RULES = 20
_STOPS_EVERY_JOB = ("FailJobSet", "RestartJobSet", "RestartJobSetAndIgnoreMaxRestarts")
_BASE = WholeJob(summary="restart when a pod is disrupted", caveat="It needs Volcano 1.13.")


def _pod_rules(job: Json) -> list[Json]:
    return [rule for _, rule in items(mapping(job, "podFailurePolicy"), "rules")]


def _on_disruption(job: Json) -> Json | None:
    """The first of a Job's rules that is about disrupted pods."""
    for rule in _pod_rules(job):
        for _, condition in items(rule, "onPodConditions"):
            if text(condition, "type") == _DISRUPTED and text(condition, "status") in ("", "True"):
                return rule
    return None


def _restarts_whole(policy: Json) -> bool:
    """Whether every Job stops when a pod failure rule fails one. With no rule of the JobSet's, they do."""
    for _, rule in items(policy, "rules"):
        if _REASON in (texts(rule, "onJobFailureReasons") or (_REASON,)):
            if text(rule, "action") not in _STOPS_EVERY_JOB:
                return False
            if rule.get("name") == _RESTART["name"] or not (
                rule.get(MESSAGE_PATTERNS) or rule.get("targetReplicatedJobs")
            ):
                break
    return True


def _obstacle(job: Json, path: str) -> WholeJobConflict | None:
    """Why Kubernetes would refuse this Job if it had our rule. JobSet's own webhook doesn't check."""
    if (restarts := text(nested(job, "template", "spec"), "restartPolicy")) != "Never":
        stated = "isn't Never" if restarts else "defaults to OnFailure"
        field = f"{path}template.spec.restartPolicy"
        return WholeJobConflict(f"restartPolicy {stated}", "Set restartPolicy to Never.", field)
    if text(job, "podReplacementPolicy") not in ("", "Failed"):
        field = f"{path}podReplacementPolicy"
        return WholeJobConflict("podReplacementPolicy isn't Failed", "Remove podReplacementPolicy.", field)
    if len(_pod_rules(job)) >= _MAX_POD_RULES:
        reason = "podFailurePolicy has no room for another rule"
        return WholeJobConflict(reason, "Remove one of its rules.", f"{path}podFailurePolicy")
    return None


def read_whole_job(spec: Json) -> WholeJob:
    policy = mapping(spec, "failurePolicy")
    jobs = {index: nested(each, "template", "spec") for index, each in items(spec, "replicatedJobs")}
    handled = {index: rule for index, job in jobs.items() if (rule := _on_disruption(job))}
    ours = next((rule for _, rule in items(policy, "rules") if rule.get("name") == _RESTART["name"]), None)
    fails_otherwise = any(
        text(rule, "action") == "FailJob" and rule != _FAIL_JOB
        for job in jobs.values()
        for rule in _pod_rules(job)
    )
    missing = [
        Edit(
            ("spec", "replicatedJobs", index, "template", "spec", "podFailurePolicy", "rules", FIRST),
            _FAIL_JOB,
        )
        for index in jobs
        if index not in handled
    ]
    if ours is None:
        restart = _RESTART_BY_MESSAGE if fails_otherwise else _RESTART
        missing.append(Edit(("spec", "failurePolicy", "rules", FIRST), restart))
    whole = replace(_BASE, restores=tuple(missing))

    if text(policy, "restartStrategy") == "InPlaceRestart":
        conflict = WholeJobConflict(
            "InPlaceRestart keeps the other pods on their nodes",
            "Set restartStrategy to Recreate.",
            "spec.failurePolicy.restartStrategy",
        )
        return replace(whole, conflict=conflict)
    if ours and fails_otherwise and not ours.get(MESSAGE_PATTERNS):
        # An older CRD drops the field that tells the two apart, after every webhook has run.
        problem = "its own FailJob rules now restart it without limit too"
        fix = "Submit it again without the annotation, or with JobSet 0.10."
        return replace(whole, conflict=WholeJobConflict(problem, fix))
    fail_whole = all(text(rule, "action") == "FailJob" for rule in handled.values()) and _restarts_whole(
        policy
    )
    if jobs and len(handled) == len(jobs) and fail_whole:
        return replace(whole, in_effect=True)
    if handled and not (ours and fail_whole):
        field = f"spec.replicatedJobs[{min(handled)}].template.spec.podFailurePolicy"
        reason = f"podFailurePolicy has its own rule for {_DISRUPTED}"
        return replace(whole, conflict=WholeJobConflict(reason, "Remove that rule.", field))
    for index in sorted(jobs.keys() - handled.keys()):
        if obstacle := _obstacle(jobs[index], f"spec.replicatedJobs[{index}].template.spec."):
            return replace(whole, conflict=obstacle)
    return replace(whole, edits=whole.restores if jobs else ())


def on_this_cluster(whole: WholeJob, context: Context) -> WholeJob:
    """Without its message pattern, our rule would restart the author's real failures for ever."""
    if all(edit.value != _RESTART_BY_MESSAGE for edit in whole.edits):
        return whole
    if keeps := keeps_message_patterns(context):
        return whole
    if keeps is None:
        problem = "beside its own FailJob rules that takes JobSet 0.10, and JobSet's CRD can't be read"
        fix = "Remove those rules, or let gangkeeper read that CRD."
    else:
        problem = "this cluster's JobSet can't tell a preemption from its own FailJob rules"
        fix = "Remove those rules, or use JobSet 0.10 or later."
    return replace(whole, edits=(), conflict=WholeJobConflict(problem, fix))
