"""A kind that contains other kinds: a schedule, a service or a bundle."""

from msgspec import Struct

from webhook.model.place import Place
from webhook.model.record import Record
from webhook.model.shape import JobShape


class Part(Struct, frozen=True, gc=False):
    """One object inside a wrapper. It is read as if it stood alone, so its fields are relative to it."""

    record: Record
    place: Place


class Wrapper(JobShape, frozen=True, kw_only=True):
    """Its kind's `read` gives what is its own, and the engine adds the parts from the kind's `contents`."""

    parts: tuple[Part, ...] = ()
    queued_whole: bool = False
    """An admission queue takes its own `roles` as one, in place of the jobs in it."""
    may_set_scheduler: bool = False
    """Its controller can be configured to give a `schedulerName` to the pods that name none."""

    def tags(self) -> tuple[str, ...]:
        """The jobs that it makes are counted once they exist."""
        return ()
