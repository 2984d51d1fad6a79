"""Puts a fault into words: the problem, then the field, then the fix. Only this module prints its fields."""

from webhook.model.finding import Fault
from webhook.model.queue import Queue
from webhook.wording import quoted


def joined(*sentences: str) -> str:
    return " ".join(filter(None, map(str.strip, sentences)))


def fields_named(field: str, related: str = "") -> str:
    """A sentence, or nothing if there is no field."""
    also = f" (see also {related})" if related and related != field else ""
    return f"Field: {field}{also}." if field else ""


def explanation(fault: Fault, hint: str = "", with_guess: bool = True) -> str:
    """All that comes before the fix. `hint` suggests a name."""
    doubt = fault.basis.guess if with_guess else ""
    return joined(fault.problem, doubt, fields_named(fault.field, fault.related), hint)


def advice(fault: Fault) -> str:
    return f"{fault.fix} {fault.destination}." if fault.destination else fault.fix


def in_queue(subject: str, queue: Queue) -> str:
    """The start of a message: how `subject`, such as `This job`, comes to be in the queue."""
    name = quoted(queue.name.value)
    if queue.via:
        return f"{subject} joins group {quoted(queue.via)}, in queue {name}"
    return f"{subject} asks for queue {name}" if queue.name.written else f"{subject} defaults to queue {name}"
