"""One job's answer: its state and cause, its pods, and the evidence."""

from msgspec import Struct

from webhook.diagnosis.case import Case
from webhook.diagnosis.evidence import evidence_of
from webhook.diagnosis.headcount import Headcount
from webhook.diagnosis.outlook import Outlook
from webhook.diagnosis.standing import held_by, not_whole_since, scheduler_and_queue
from webhook.diagnosis.tree import Branch, tree_of
from webhook.model.quantity import NO_RESOURCES, Resources
from webhook.model.timestamps import NO_TIME
from webhook.status.cause import Cause, State
from webhook.status.family import Family


class Diagnosis(Struct, frozen=True):
    family: Family
    count: Headcount | None
    """None if its pods can't be read, or are in another cluster."""
    cause: Cause
    evidence: list[str]
    scheduler: str
    """As in the policy file. Blank, like `queue`, for a job that has none."""
    queue: str
    since: float
    """When it stopped being whole, or was created if it never was. `NO_TIME` if it runs or has finished."""
    holds: Resources
    """What its pods take of their nodes while it isn't whole."""

    @property
    def tree(self) -> Branch:
        return tree_of(self.family, "Running" if self.cause.state is State.RUNNING else "Pending")


def diagnose(family: Family, outlook: Outlook) -> Diagnosis:
    case = Case(family, outlook.today)
    cause = outlook.cause_of(case)
    is_well = cause.state in (State.RUNNING, State.FINISHED)
    for kind, _, _ in () if is_well else case.plans.lookups.unknown:
        outlook.today.note_unread(kind)
    count = case.count if case.sees_pods and not case.runs_elsewhere else None
    scheduler, queue = scheduler_and_queue(case, outlook.today.policy.catalog.schedulers)
    if is_well:
        return Diagnosis(family, count, cause, [], scheduler, queue, NO_TIME, NO_RESOURCES)
    evidence, since = evidence_of(family, case.events), not_whole_since(case, cause.state)
    return Diagnosis(family, count, cause, evidence, scheduler, queue, since, held_by(family, outlook.today))
