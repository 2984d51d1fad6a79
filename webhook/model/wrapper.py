"""A kind that contains other kinds: a schedule, a service or a bundle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.place import Place
from webhook.model.record import Record
from webhook.model.shape import JobShape

if TYPE_CHECKING:
    from webhook.plan.context import Context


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

    def resolved(self, context: Context) -> JobShape:
        """One that only makes a job stands for that job, as the owner of a group or a Workload."""
        job = self.parts[0].record if self.parts and not self.queued_whole else None
        return replace(job.resolved(context), meta=self.meta) if isinstance(job, JobShape) else self

    def tags(self) -> tuple[str, ...]:
        """The jobs that it makes are counted once they exist."""
        return ()
