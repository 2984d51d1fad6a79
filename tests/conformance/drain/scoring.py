"""Asks today's `why` about each gang of a recorded cluster, and holds its state to what happened."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from tests.conformance.drain import recordings
from tests.conformance.why import policy_of
from webhook.config.catalog import CATALOG, KINDS
from webhook.diagnosis.diagnose import diagnose
from webhook.diagnosis.naming import find_family
from webhook.diagnosis.outlook import Outlook
from webhook.diagnosis.reads import is_irrelevant, read_with_status
from webhook.files.file_view import FileView
from webhook.snapshot.contents import WORK_KINDS
from webhook.status.cause import Cause, State

WHOLE, STARTED, NEVER = "was whole", "started later", "never started"
RIGHT, WRONG, UNKNOWN = "right", "wrong", "unknown"
_RIGHT_STATES = {WHOLE: (State.RUNNING,), STARTED: (State.WAITING,), NEVER: (State.STUCK, State.FAILED)}
_KINDS = {(kind.group, kind.name): kind for kind in (*KINDS, *WORK_KINDS) if not kind.pod_label}


@dataclass(frozen=True)
class Answer:
    stage: str
    seed: int
    namespace: str
    gang: str
    cause: Cause
    truth: str

    @property
    def score(self):
        if self.cause.state is State.UNKNOWN:
            return UNKNOWN
        return RIGHT if self.cause.state in _RIGHT_STATES[self.truth] else WRONG


def _source(recording):
    """What `--objects` makes of the same cluster, without the time that checking a file takes."""
    found = (
        (_KINDS.get((obj["apiVersion"].rpartition("/")[0], obj["kind"])), obj) for obj in recording.objects
    )
    records = (
        read_with_status(CATALOG, kind, obj)
        for kind, obj in found
        if kind and not is_irrelevant(CATALOG, kind, obj)
    )
    return FileView(records, snapshots=[recording.coverage])


def causes(recording, source=None):
    """By gang."""
    outlook = Outlook(source or _source(recording), policy_of(None), recording.coverage.taken_at.timestamp())
    resource = "vcjob" if "batch.volcano.sh" in recording.groups else "job"
    return {
        gang: diagnose(find_family(f"{resource}/{gang}", namespace, outlook.today), outlook).cause
        for gang, namespace in recording.gangs.items()
    }


def answers(recording):
    def truth(gang):
        return WHOLE if gang in recording.whole else STARTED if gang in recording.started else NEVER

    return [
        Answer(recording.stage, recording.seed, recording.gangs[gang], gang, cause, truth(gang))
        for gang, cause in causes(recording).items()
    ]


def measured(setup):
    return _recorded_answers(setup.name, setup.measuring_seeds)


@cache
def _recorded_answers(stage, seeds):
    return [each for recording in recordings.load(stage, seeds) for each in answers(recording)]


@dataclass(frozen=True)
class Tally:
    """Of the answers about gangs that weren't whole, unless a name says otherwise."""

    answers: int
    started: int
    right: int
    wrong: int
    unknown: int
    whole: int
    whole_missed: int

    @classmethod
    def of(cls, found):
        others = [each for each in found if each.truth != WHOLE]
        scores = Counter(each.score for each in others)
        return cls(
            len(others),
            sum(each.truth == STARTED for each in others),
            *(scores[each] for each in (RIGHT, WRONG, UNKNOWN)),
            len(found) - len(others),
            sum(each.truth == WHOLE and each.score != RIGHT for each in found),
        )

    def part(self, count):
        return f"{count} ({count / (self.answers or 1):.1%})"

    def __str__(self):
        return (
            f"{self.answers} gangs weren't whole, and {self.started} of them started. "
            f"Wrong: {self.part(self.wrong)}. Unknown: {self.part(self.unknown)}. "
            f"Of {self.whole} whole gangs, {self.whole_missed} weren't called running."
        )


def describe(answer, file):
    cause = answer.cause
    return (
        f"{answer.score.upper():7} {answer.stage} {answer.seed} {answer.namespace}/{answer.gang}: "
        f"{cause.state} {cause.id or ''}, and it {answer.truth}. {file}\n        {cause.problem}"
    )
