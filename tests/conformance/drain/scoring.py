"""Asks today's `why` about each gang of a recorded cluster, and holds its state to what happened."""

import json
from collections import Counter
from dataclasses import dataclass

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


def score(state, truth):
    if state is State.UNKNOWN:
        return UNKNOWN
    return RIGHT if state in _RIGHT_STATES[truth] else WRONG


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
        return score(self.cause.state, self.truth)


def known_objects(recording):
    """Those that `why` reads, each after its kind."""
    for obj in recording.objects:
        kind = _KINDS.get((obj["apiVersion"].rpartition("/")[0], obj["kind"]))
        if kind and not is_irrelevant(CATALOG, kind, obj):
            yield kind, obj


def _source(recording):
    """What `--objects` makes of the same cluster, without the time that checking a file takes."""
    records = (read_with_status(CATALOG, *each) for each in known_objects(recording))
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


def counted(found):
    """How many answers there are of each state and truth."""
    return Counter((each.cause.state, each.truth) for each in found)


def measure(setup):
    """Today's answers on a stage's measuring seeds, counted."""
    return counted(
        each for run in recordings.load(setup.name, setup.seeds.measuring) for each in answers(run)
    )


def _published_file(setup):
    return recordings.FOLDER / f"{setup.name}.scores.json"


def publish(setup):
    """Stores today's counts for the compatibility page, which would be slow to generate otherwise."""
    counts = measure(setup)
    lines = ",\n".join(json.dumps([*key, count]) for key, count in sorted(counts.items()))
    _published_file(setup).write_text(f"[\n{lines}\n]\n")
    return counts


def published(setup):
    rows = json.loads(_published_file(setup).read_text())
    return Counter({(State(state), truth): count for state, truth, count in rows})


@dataclass(frozen=True)
class Tally:
    """Of the answers about gangs that weren't whole, unless a name says otherwise."""

    answers: int
    started: int
    wrong: int
    unknown: int
    whole: int
    whole_missed: int

    @classmethod
    def of(cls, counts):
        whole, others = Counter(), Counter()
        for (state, truth), count in counts.items():
            (whole if truth == WHOLE else others)[score(state, truth)] += count
        started = sum(count for (_, truth), count in counts.items() if truth == STARTED)
        missed = whole.total() - whole[RIGHT]
        return cls(others.total(), started, others[WRONG], others[UNKNOWN], whole.total(), missed)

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
