"""Why Kueue hasn't admitted a Workload, and who is in its way."""

import re

from msgspec.structs import replace

from webhook.model.group import Group
from webhook.model.quantity import parse_quantity
from webhook.schedulers.kueue.line import Line, line_of, workloads_by_queue
from webhook.schedulers.kueue.quota_use import QuotaWait, exceeds_every_flavor, root_of
from webhook.schedulers.kueue.words import (
    BLOCKED,
    GATED_BY,
    NO_DOMAIN,
    PREEMPTING,
    SET_ASIDE,
    UNUSED,
    lasting_fault,
    refusal_of,
    said_of,
)
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.cause import Cause, CauseHelp, State, name_of, named, unsettled
from webhook.status.reader import Surroundings
from webhook.status.waits import BEHIND_OTHERS, GATED, QUEUE_FULL
from webhook.wording import capitalized, quoted
from webhook.wording.times import since

CHECK_PENDING = CauseHelp(
    "admission-check-pending",
    State.WAITING,
    "Kueue has reserved the quota, and waits for an admission check, such as new nodes or another cluster.",
    "Wait. If it takes too long, read the check's message in the Workload's status.",
)
BACKING_OFF = CauseHelp(
    "requeue-backoff",
    State.WAITING,
    "Kueue evicted the job, and pauses before it puts it back in the queue.",
    "Wait. If it recurs, read the Workload's Evicted condition.",
)


def _lack_of_quota(workload: Group, line: Line, around: Surroundings) -> Cause | None:
    lacking: dict[str, dict[str, int]] = {}
    for resource, flavor, more in re.findall(UNUSED, said_of(line.spokesman(workload))):
        lacking.setdefault(flavor, {})[resource] = parse_quantity(more) or 0
    return QuotaWait(workload, line, lacking, around).cause()


def _first_never_admitted(line: Line, around: Surroundings) -> tuple[int, Cause] | None:
    """Its place in the line, and its own cause, which is `stuck` or `unknown`."""
    causes = (
        lasting_fault(each) or _lack_of_quota(each, line, around) or _too_large(each, line, around)
        for each in line.pending
    )
    return next(
        ((place, each) for place, each in enumerate(causes) if each and each.state is not State.WAITING), None
    )


def _too_large(workload: Group, line: Line, around: Surroundings) -> Cause | None:
    """For one that Kueue has yet to try."""
    is_hopeless = not said_of(workload) and exceeds_every_flavor(workload, line, around)
    return Cause(State.STUCK, "workload-exceeds-quota", "") if is_hopeless else None


def _behind(workload: Group, line: Line, around: Surroundings) -> Cause | None:
    ahead = line.ahead_of(workload)
    if not ahead or line.is_strict is False:
        return None
    problem = f"{line.title} admits strictly in order. Ahead of it: {_names(ahead, workload, around)}."
    never = around.once((_first_never_admitted, line.name), lambda: _first_never_admitted(line, around))
    if never is None or never[0] >= len(ahead):
        return BEHIND_OTHERS.of(problem, blocked_by=(around.holder_of(ahead[0]),))
    holder = around.holder_of(ahead[never[0]])
    name = name_of(holder, workload.meta.namespace)
    if never[1].state is State.UNKNOWN:
        return unsettled(f"{problem} gangkeeper can't tell whether {name} will be admitted.")
    fix = f"Run gangkeeper why for {name}, and have it corrected or withdrawn."
    return Cause(
        State.STUCK,
        BEHIND_OTHERS.id,
        f"{problem} {capitalized(name)} can never be admitted, and no job may go before it.",
        fix,
        (holder,),
    )


def _behind_in_cohort(workload: Group, line: Line, around: Surroundings) -> Cause:
    """The head of a strict line is tried in every cycle, and Kueue sets the free quota aside for it."""
    lines = (line_of(its[0], around) for its in workloads_by_queue(around).values())
    strict = [each for each in lines if each is not line and each.is_strict and each.pending]
    heads = [
        each.pending[0]
        for each in strict
        if each.queue and line.queue and root_of(each.queue, around) == root_of(line.queue, around)
    ]
    if not heads:
        return unsettled("Another job got the quota a moment before it.", "Ask again.")
    problem = f"Its cohort's free quota is set aside for {_names(heads, workload, around)}."
    blocked_by = tuple(map(around.holder_of, heads))
    waits = [_lack_of_quota(each, line_of(each, around), around) for each in heads]
    if any(each and each.state is not State.WAITING for each in waits):
        return replace(
            unsettled(f"{problem} That job may never be admitted.", "Run gangkeeper why for that job."),
            blocked_by=blocked_by,
        )
    return BEHIND_OTHERS.of(problem, blocked_by=blocked_by)


def _behind_a_retried_head(
    workload: Group, head: Group, short: Cause | None, line: Line, around: Surroundings
) -> Cause:
    """Its own lack of quota counts if that is worse. Otherwise it fares as the head does."""
    if short and short.state is not State.WAITING:
        return short
    theirs = _lack_of_quota(head, line, around) or _behind_in_cohort(head, line, around)
    name = name_of(holder := around.holder_of(head), workload.meta.namespace)
    problem = f"Kueue hasn't tried it yet, because it keeps trying {name}, which is ahead in {line.title}."
    if theirs.state is not State.WAITING:
        return replace(unsettled(problem, "Run gangkeeper why for that job."), blocked_by=(holder,))
    return BEHIND_OTHERS.of(problem, blocked_by=(holder, *(short.blocked_by if short else ())))


def _behind_unready(workload: Group, around: Surroundings) -> Cause:
    """With `blockAdmission`, which always comes with a timeout."""
    admitted = (
        each
        for each in around.everywhere(WORKLOAD, Group)
        if each.meta.is_active and status_of(each).cluster_queue
    )
    unready = [each for each in admitted if not each.status.condition("PodsReady")]
    problem = "With blockAdmission, Kueue admits nothing until all jobs that it has admitted are ready."
    waits_for = f" It waits for {_names(unready, workload, around)}." if unready else ""
    fix = "It starts by itself once every admitted job is ready, or has timed out."
    return BEHIND_OTHERS.of(problem + waits_for, fix, tuple(map(around.holder_of, unready)))


def _names(workloads: list[Group], seen_from: Group, around: Surroundings) -> str:
    namespace = seen_from.meta.namespace
    return named((name_of(around.holder_of(each), namespace) for each in workloads), len(workloads))


def _in_line(workload: Group, around: Surroundings) -> Cause | None:
    line = line_of(workload, around)
    refusal, said = refusal_of(line.spokesman(workload)), said_of(line.spokesman(workload))
    if refusal and refusal.reason == "AdmissionGated":
        found = re.search(GATED_BY, said)
        gate = f"admission gate {found[1]}" if found else "its admission gate"
        how_long = since(workload.status.created, around.now)
        return GATED.of(f"Kueue has left it out of the queue{how_long}, until {gate} is lifted.")
    behind = _behind(workload, line, around)
    if behind and behind.state is not State.WAITING and line.is_strict:
        return behind
    if re.search(PREEMPTING, said):
        return QUEUE_FULL.of("Kueue is preempting other jobs to make room for it.")
    short = _lack_of_quota(workload, line, around)
    if short and (re.search(UNUSED, said) or (behind and short.state is not State.WAITING)):
        ahead = _names(line.ahead_of(workload), workload, around) if short.state is State.WAITING else ""
        return replace(short, problem=f"{short.problem} Ahead in line: {ahead}.") if ahead else short
    if SET_ASIDE in said:
        return short or _behind_in_cohort(workload, line, around)
    if not behind and (head := line.holds_up(workload)):
        return _behind_a_retried_head(workload, head, short, line, around)
    if BLOCKED in said:
        return _behind_unready(workload, around)
    if re.search(NO_DOMAIN, said):
        # Only the nodes show whether the domains are busy or too small.
        return None
    # Until Kueue tries an evicted Workload again, all that it says is why that was evicted.
    if (evicted := workload.status.condition("Evicted")) and evicted.message == said and (short or behind):
        return short or behind
    # Behind the head of a strict line, a Workload is never even tried.
    if refusal is None or refusal.reason in ("", "PendingEvaluation"):
        return behind or unsettled(
            "Kueue hasn't admitted it, and hasn't said why yet.",
            "If that lasts, check that Kueue is running.",
        )
    return unsettled("Kueue hasn't admitted it, and gangkeeper doesn't know the reason that it gives.")


def why_unadmitted(workload: Group, around: Surroundings) -> Cause | None:
    status = status_of(workload)
    if status.condition("QuotaReserved"):
        if not status.pending_checks:
            return unsettled("Kueue has reserved its quota, and hasn't admitted it yet.")
        checks = named(map(quoted, status.pending_checks))
        return CHECK_PENDING.of(f"Its quota is reserved, and it waits for admission check {checks}.")
    if status.is_backing_off and status.condition("Requeued", "False"):
        short = _lack_of_quota(workload, line_of(workload, around), around)
        return short if short and short.state is not State.WAITING else BACKING_OFF.of(BACKING_OFF.summary)
    return lasting_fault(workload) or _in_line(workload, around)
