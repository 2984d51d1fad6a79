"""Asks why one job isn't running, or why each one isn't, and puts the answers into words."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from webhook.config.catalog import CATALOG, POD
from webhook.diagnosis.diagnose import Diagnosis, diagnose
from webhook.diagnosis.naming import NotFound, find_family
from webhook.diagnosis.notices import Notice
from webhook.diagnosis.outlook import Outlook
from webhook.diagnosis.reads import SparingReader
from webhook.diagnosis.source import Source
from webhook.diagnosis.standing import waste_of
from webhook.files.file_view import FileView, load_view
from webhook.files.problem import UnusableInput
from webhook.fit.pools.orders import ORDER_KINDS
from webhook.model.event import EVENT
from webhook.model.record import Key
from webhook.plan.policy import Policy
from webhook.status.cause import State

_ORDER = {state: place for place, state in enumerate(State)}
# Without these, nothing proves that there will be room for a job that waits.
_BEHIND_A_WAIT = ("nodes", POD.resource)


class WhyReport(Struct, kw_only=True):
    diagnoses: list[Diagnosis]
    left_out: dict[State, int] = {}
    """For a table: how many gangs run, and how many have finished."""
    unread: list[str]
    unlisted: list[str] = []
    """For a table: those of `unread` whose gangs may be missing from it."""
    notices: dict[Key, Notice] = {}
    """By a job's key: the Event of `watch` that its answer was taken from."""
    now: datetime | None
    """When the objects were read, if that is known."""

    @property
    def exit_code(self) -> int:
        return int(any(each.cause.state in (State.STUCK, State.FAILED) for each in self.diagnoses))

    def notice_of(self, diagnosis: Diagnosis) -> Notice | None:
        return self.notices.get(diagnosis.family.head.meta.key)

    def is_in_doubt(self, diagnosis: Diagnosis) -> bool:
        """Whether what couldn't be read may change the answer. A fault that was found stays one."""
        if self.notice_of(diagnosis):
            return False
        if diagnosis.cause.state is State.WAITING:
            return any(each.partition(" ")[0] in _BEHIND_A_WAIT for each in self.unread)
        return diagnosis.cause.state is State.UNKNOWN and bool(self.unread)

    def seconds_since(self, time: float) -> int | None:
        return max(int(self.now.timestamp() - time), 0) if self.now and time else None


def most_wasteful_first(diagnosis: Diagnosis, copies: int = 1) -> tuple[list[int], int, str, str]:
    """A key to sort by. Among gangs that hold the same, the stuck come first."""
    waste = [-copies * each for each in waste_of(diagnosis.holds)]
    return waste, _ORDER[diagnosis.cause.state], *diagnosis.family.head.meta.key[1:]


def load_files(paths: Sequence[str], namespace: str) -> FileView:
    return load_view(paths, namespace, also=(EVENT, *ORDER_KINDS), read=SparingReader(CATALOG))


def ask_about(name: str, source: Source, namespace: str, policy: Policy, now: datetime | None) -> WhyReport:
    outlook = Outlook(source, policy, now.timestamp() if now else None)
    try:
        family = find_family(name, namespace, outlook.today)
    except NotFound as error:
        raise UnusableInput(error) from error
    return WhyReport(diagnoses=[diagnose(family, outlook)], unread=sorted(outlook.today.unread), now=now)


def ask_about_all(source: Source, namespace: str, policy: Policy, now: datetime | None) -> WhyReport:
    """A blank namespace stands for all."""
    outlook = Outlook(source, policy, now.timestamp() if now else None)
    today = outlook.today
    namespaces = {
        each.meta.namespace for kind in today.readers.family_kinds for each in source.records(kind, namespace)
    }
    hidden = [kind for kind in (*today.readers.owner_kinds, POD) if not today.knows_all(kind, namespace)]
    if not namespaces and all(
        kind in hidden for kind in (*today.readers.owner_kinds, POD) if not kind.custom
    ):
        hint = "" if namespace else " If you have rights in one namespace, pass --namespace."
        raise UnusableInput(f"no pods or jobs can be listed here.{hint}")
    for kind in (
        kind for kind in today.readers.family_kinds if kind in hidden or today.is_hidden(kind, namespace)
    ):
        today.note_unread(kind)
    unlisted = sorted(today.unread)
    diagnoses, left_out = [], {State.RUNNING: 0, State.FINISHED: 0}
    for family in (family for each in sorted(namespaces) for family in today.families(each).gangs()):
        diagnosis = diagnose(family, outlook)
        if diagnosis.cause.state in left_out:
            left_out[diagnosis.cause.state] += 1
        else:
            diagnoses.append(diagnosis)
    diagnoses.sort(key=most_wasteful_first)
    return WhyReport(
        diagnoses=diagnoses, left_out=left_out, unread=sorted(today.unread), unlisted=unlisted, now=now
    )
