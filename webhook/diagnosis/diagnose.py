"""One job's answer: its state and cause, its pods, and the evidence."""

from msgspec import Struct

from webhook.diagnosis.case import Case
from webhook.diagnosis.evidence import evidence_of
from webhook.diagnosis.headcount import Headcount
from webhook.diagnosis.outlook import Outlook
from webhook.diagnosis.tree import Branch, tree_of
from webhook.status.cause import Cause, State
from webhook.status.family import Family


class Diagnosis(Struct, frozen=True):
    family: Family
    count: Headcount | None
    """None if its pods can't be read, or are in another cluster."""
    cause: Cause
    evidence: list[str]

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
    return Diagnosis(family, count, cause, [] if is_well else evidence_of(family, case.events))
