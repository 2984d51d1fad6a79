"""A step that takes a program a moment, and that it hasn't taken."""

from msgspec import Struct

from webhook.plan.scheduler import Scheduler
from webhook.status.cause import Cause, CauseHelp, State, unsettled
from webhook.status.family import Family
from webhook.status.reader import SECONDS_OF_SILENCE, Surroundings
from webhook.wording.times import duration

CONTROLLER_SILENT = CauseHelp(
    "controller-silent",
    State.STUCK,
    "The scheduler, Kueue or the job's operator should have acted ten minutes ago, and has not. The answer "
    "says which.",
    "Ask an admin to check that the program runs and serves this namespace, and to read its log.",
)


class Silence(Struct, frozen=True):
    problem: str
    """Who hasn't done what, as a sentence."""
    check: str
    """What to check, as a clause that follows `check that`."""
    since: float
    """When the step became due. `NO_TIME` if that isn't known."""
    patience: float = SECONDS_OF_SILENCE

    def cause(self, around: Surroundings) -> Cause:
        if not self.since or not around.has_come(self.since + self.patience):
            return unsettled(self.problem, f"If that lasts, check that {self.check}.")
        how_long = duration(around.now - self.since)
        problem = f"{self.problem} That usually takes seconds, and it has been {how_long}."
        return CONTROLLER_SILENT.of(problem, f"Ask an admin to check that {self.check}.")


class KeepsPace(Scheduler):
    """It is known which of its steps it takes at once, and when it says nothing of a pod."""

    def silence(self, family: Family, around: Surroundings) -> Silence | None:
        """A step on the gang's way to the nodes that is its to take."""
        return None

    def may_pass_over(self, family: Family, around: Surroundings) -> bool:
        """Whether it may have seen the waiting pods, and still have written nothing on them."""
        return False
