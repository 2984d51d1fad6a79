"""What an object's status says. Only `why` reads it, so the webhook's records have none."""

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.fields import Json, items, nested, text, whole
from webhook.model.marks import NO_MARKS, Marks
from webhook.model.recovery import Recovery
from webhook.model.sharing import shared
from webhook.model.timestamps import NO_TIME, read_time

# Every supported API uses some of these words, and none uses them for anything but the end.
_ENDS = frozenset(("complete", "completed", "succeeded", "failed", "finished", "terminated", "aborted"))
_FAILURES = frozenset(("failed", "submission_failed", "terminated", "validationfailed"))


Keys = tuple[str, ...]


class StatusFields(Struct, frozen=True, gc=False, kw_only=True):
    """Where in its status a kind says how it stands, besides in its conditions."""

    state: Keys = ("phase",)
    reason: Keys = ("reason",)
    message: Keys = ("message",)
    outcome: Keys | None = None
    """A second word, for how its program ended."""


class Statement(Struct, frozen=True, gc=False):
    """What some program has said about an object."""

    reason: str
    message: str


class Condition(Statement, frozen=True, kw_only=True):
    type: str
    status: str
    since: float = NO_TIME


class Status(Struct, frozen=True, gc=False, kw_only=True):
    created: float = NO_TIME
    state: str = ""
    """Its own word for how it stands."""
    failure: Statement | None = None
    succeeded: int = 0
    """How many of its pods have. They may have been collected since."""
    failed: int = 0
    """Likewise. It is read only where a controller replaces them."""
    conditions: tuple[Condition, ...] = ()
    has_deadline: bool = False
    """Its controller ends it after a set time, whether or not it has started."""
    asks_for_gang: bool = False
    """The webhook would be sent it."""
    marks: Marks = NO_MARKS
    """The labels and annotations that only `why` reads."""
    unmodelled: tuple[str, ...] = ()
    """What its pods ask of a node that `fit` doesn't judge."""
    recovery: Recovery | None = None
    """Set where the object's own fields decide what its controller does about a lost pod."""
    is_unstarted: bool = False
    """Its controller notes when it starts on a job, and has noted nothing."""

    @property
    def last_change(self) -> float:
        return max((self.created, *(each.since for each in self.conditions)))

    @property
    def is_ending(self) -> bool:
        """A Job says so as soon as it has succeeded, and is complete once its last pod has stopped."""
        return self.condition("SuccessCriteriaMet") is not None

    def condition(self, name: str, status: str = "True") -> Condition | None:
        for each in self.conditions:
            if each.type == name and each.status == status:
                return each
        return None


NO_STATUS = Status()


def _word(status: Json, path: Keys | None) -> str:
    return text(nested(status, *path[:-1]), path[-1]) if path else ""


def is_finished(status: Json, fields: StatusFields) -> bool:
    """Whether it will never run again."""
    held = (text(each, "type") for _, each in items(status, "conditions") if each.get("status") == "True")
    return _word(status, fields.state).lower() in _ENDS or any(word.lower() in _ENDS for word in held)


def read_statement(holder: Json) -> Statement:
    return shared(Statement(text(holder, "reason"), shared(text(holder, "message"))))


def read_condition(written: Json) -> Condition:
    return Condition(
        shared(text(written, "reason")),
        shared(text(written, "message")),
        type=shared(text(written, "type")),
        status=shared(text(written, "status")),
        since=read_time(written, "lastTransitionTime"),
    )


def with_state(common: Status, status: Json, fields: StatusFields) -> Status:
    """Adds what jobs and groups say alike."""
    conditions = tuple([read_condition(each) for _, each in items(status, "conditions")])
    state, held = _word(status, fields.state), [each for each in conditions if each.status == "True"]
    words = (state or (held[-1].type if held else ""), _word(status, fields.outcome))
    failure: Statement | None = next((each for each in held if each.type == "Failed"), None)
    if failure is None and any(word.lower() in _FAILURES for word in words):
        failure = Statement(_word(status, fields.reason), _word(status, fields.message))
    return replace(
        common,
        state=state,
        failure=failure,
        succeeded=whole(status.get("succeeded")) or 0,
        conditions=conditions,
    )
