"""Pares an object down to what gangkeeper reads of it.

No list of fields is kept for this, since it would drift. The kind's own reader shows which fields it takes,
and the result is read again to see that it gives the same record.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from webhook.config.catalog import CATALOG, read_record
from webhook.diagnosis.reads import take_fields
from webhook.files.tracing import Traced
from webhook.model.fields import Json
from webhook.model.record import Kind
from webhook.snapshot.censor import Copy
from webhook.snapshot.selection import Selection, add_path, adding_to, everything_in, fewest, narrow

_WORD_OR_SIGN = re.compile(r"[\w-]+|.", re.DOTALL)


def pare(kind: Kind, obj: Json, other_fields: Iterable[Sequence[str]]) -> Json:
    """`other_fields` are those that are read without going through the kind's record."""
    selection: Selection = {}
    take_fields(CATALOG, kind, Traced(obj, adding_to(selection)))
    for steps in other_fields:
        add_path(selection, obj, steps)
    copy, record = Copy(obj, selection), read_record(kind, obj)
    if not record.meta.too_large and read_record(kind, copy.obj) != record:
        copy = _found_by_trial(kind, obj, selection)
    if copy.commands:
        record = read_record(kind, copy.obj)
        for command in copy.commands:
            _cut_to_flags(command, lambda: read_record(kind, copy.obj) == record)
    return copy.obj


def _found_by_trial(kind: Kind, obj: Json, taken: Selection) -> Copy:
    """For what no trace shows, such as a map that a reader keeps whole, or tests for being empty."""
    selection = everything_in(obj)
    wanted = read_record(kind, Copy(obj, selection).obj)
    narrow(selection, taken, lambda: read_record(kind, Copy(obj, selection).obj) == wanted)
    return Copy(obj, selection)


def _cut_to_flags(command: list[Any], reads_the_same: Callable[[], bool]) -> None:
    """Leaves the arguments that bear on the record and, as one may be a script, only the words that do."""

    def with_arguments(arguments: list[Any]) -> bool:
        command[:] = arguments
        return reads_the_same()

    with_arguments(fewest(command, with_arguments))
    for index, argument in enumerate(command):

        def with_words(words: list[str], index: int = index) -> bool:
            command[index] = "".join(words)
            return reads_the_same()

        if isinstance(argument, str):
            with_words(fewest(_WORD_OR_SIGN.findall(argument), with_words))
