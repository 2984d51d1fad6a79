"""One gang's history, fed an answer every few made-up seconds, with its Event stored as JSON."""

from webhook.config.catalog import find_kind
from webhook.diagnosis.notices import as_event, bounded_fix, bounded_problem, read_notice
from webhook.model.quantity import ONE
from webhook.model.record import Meta
from webhook.observer.history import History
from webhook.observer.inspection import Observation
from webhook.status.cause import State

SETTLE, START, STEP = 60, 1_800_000_000, 5
JOB = Meta(find_kind("batch", "Job"), "v1", "team", "train", "its-uid")
GPUS = {"cpu": ONE, "nvidia.com/gpu": 8 * ONE}


def observation(answer, at=START, problem="It is broken.", fix="Mend it.", **fields):
    """`answer` is such as `stuck member-lost`."""
    state, _, cause = answer.partition(" ")
    return Observation(
        at=at,
        state=State(state),
        cause=cause,
        problem=bounded_problem(problem),
        fix=bounded_fix(fix),
        **fields,
    )


class Timeline:
    def __init__(self):
        self.now, self.history, self.event, self.writes = START, None, None, []

    def restart(self):
        self.history = None
        return self

    def holds(self, answer, seconds, **fields):
        for _ in range(seconds // STEP):
            seen, told = observation(answer, self.now, **fields), self.event and read_notice(self.event)
            if self.history:
                self.history.take(seen, told)
            else:
                self.history = History(seen, told, SETTLE)
            if owed := self.history.owed(JOB, told, self.now):
                self.event = as_event(owed, JOB)
                if told and told.meta.name == owed.meta.name:
                    self.writes.append("withdrawn" if owed.is_withdrawn else "refreshed")
                else:
                    self.writes.append(f"{owed.reason} {owed.cause}".strip())
            self.now += STEP
        return self
