"""A rule's example: one value with which it fires, and a near miss with which it doesn't."""

import re
from collections.abc import Callable
from dataclasses import dataclass

EXAMPLES = []
FIELDS = re.compile(r" Field: (\S+?)(?: \(see also (\S+)\))?\.(?= )")


@dataclass(frozen=True)
class Example:
    rule: str
    objects: Callable
    """From either value to what exists, followed by what a person submits."""
    bad: object
    good: object
    says: str
    """Part of the message. ` … ` stands for any text, and the field may be left out between sentences."""
    mode: str | None
    """Where it isn't the rule's default."""
    policy: dict | None

    @property
    def id(self):
        return f"{self.rule}:{self.objects.__name__}"

    def is_said_in(self, message):
        pattern = ".*".join(map(re.escape, self.says.split(" … ")))
        return any(re.search(pattern, said) for said in (message, FIELDS.sub("", message)))


def example(rule, bad, good, says, mode=None, policy=None):
    def register(objects):
        EXAMPLES.append(Example(rule, objects, bad, good, says, mode, policy))
        return objects

    return register
