"""Bounds the work of a CEL selector before it runs. Submitters write them, and the library has no limit."""

import re
from collections import Counter
from functools import lru_cache
from math import prod

from msgspec import Struct

_TEXT = r"""[rR](?:'[^'\n]*'|"[^"\n]*")|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_TOKEN = re.compile(rf"//[^\n]*|({_TEXT}|\w+|\S)", re.ASCII)
_WORD = re.compile(r"\w+", re.ASCII)

_LOOPS = frozenset(("all", "exists", "exists_one", "filter", "map"))
_BINDERS = _LOOPS | {"bind"}
# None of these makes a value much larger than its arguments, as `replace` and `join` can.
_CALLS = _BINDERS.union(
    ("in", "has", "size", "int", "uint", "double", "string", "bool", "dyn"),
    ("contains", "startsWith", "endsWith", "matches", "lowerAscii", "upperAscii", "trim", "split"),
    ("indexOf", "lastIndexOf", "charAt", "substring", "hasValue", "value", "or", "orValue"),
    ("quantity", "semver", "compareTo", "isGreaterThan", "isLessThan", "major", "minor", "patch"),
    ("sign", "isInteger", "asInteger", "asApproximateFloat", "add", "sub"),
)
# A pattern is compiled each time that it is used. Unicode classes and long repeats take tens of milliseconds.
_CHEAP_PATTERN = re.compile(r"(?:[ -\[\]-z|]|\\+[dDsSwWb.()\[\]|*+?$^/_ -]|\{\d(?:,\d?)?\}){0,200}")
_MAX_REPEATS = 2
# In steps of about a microsecond.
_STEPS_TO_START, _STEPS_FOR_A_PATTERN, _STEPS_FOR_A_CALL, _TOKENS_IN_A_STEP = 30, 200, 2, 8
_MOST_TRAITS, _LONGEST_VALUE = 32, 64


class BoundedSelector(Struct, frozen=True, gc=False):
    source: str
    """The expression, rewritten so that the library reads it as Kubernetes does."""
    words: frozenset[str]
    """It reads no trait whose name isn't among these, unless it `sees_all`."""
    sees_all: bool
    """It may loop over the traits, count them, or ask which domains there are."""
    steps_to_compile: int
    steps_for_a_device: int


def _is_cheap_match(tokens: list[str], at: int) -> bool:
    """Its one argument must be written out."""
    pattern, closing = [*tokens[at + 2 : at + 4], "", ""][:2]
    return (
        tokens[at - 1] == "."
        and closing == ")"
        and pattern.endswith(("'", '"'))
        and pattern.count("{") <= _MAX_REPEATS
        and _CHEAP_PATTERN.fullmatch(pattern) is not None
    )


def _with_empty_domains(tokens: list[str]) -> list[str]:
    """Kubernetes gives an empty map for a domain that a device lacks."""
    rewritten = list(tokens)
    for at, token in enumerate(tokens):
        if token in ("attributes", "capacity") and tokens[max(at - 2, 0) : at] == ["device", "."]:
            opening, _, closing = [*tokens[at + 1 : at + 4], "", "", ""][:3]
            if (opening, closing) == ("[", "]"):
                rewritten[at + 1], rewritten[at + 3] = "[?", "].orValue({})"
    return rewritten


def _repeats(tokens: list[str], calls: list[int], length: int) -> int:
    """How often one part of it may run, or how large a value may grow."""
    counts = Counter(tokens)
    longest = (length + _LONGEST_VALUE) if counts["split"] else max(counts[","] + 1, _MOST_TRAITS)
    # A variable that is used twice can double a value.
    return prod(
        max(counts["".join(tokens[at + 2 : at + 3])] - 1, 1)
        * (longest * (1 + counts["+"]) if tokens[at] in _LOOPS else 1)
        for at in calls
        if tokens[at] in _BINDERS
    )


@lru_cache(maxsize=256)
def read_selector(expression: str) -> BoundedSelector | None:
    """None if its work can't be bounded."""
    found = [each for each in _TOKEN.finditer(expression) if each[1]]
    tokens = [each[1] for each in found]
    calls = [at for at, token in enumerate(tokens[:-1]) if tokens[at + 1] == "(" and _WORD.fullmatch(token)]
    names = [tokens[at] for at in calls]
    patterns = [at for at in calls if tokens[at] == "matches"]
    if (
        not tokens
        or not _CALLS.issuperset(names)
        or not all(_is_cheap_match(tokens, at) for at in patterns)
        # Text in triple quotes would be read otherwise here than by the library.
        or "'''" in expression
        or '"""' in expression
    ):
        return None
    rewritten = _with_empty_domains(tokens)
    asks_for_domains = rewritten.count("[?") < tokens.count("attributes") + tokens.count("capacity")
    gaps = (
        " " * (each.end() != after.start()) for each, after in zip(found, [*found[1:], found[0]], strict=True)
    )
    once = len(expression) // 64 + len(tokens) // _TOKENS_IN_A_STEP + _STEPS_FOR_A_CALL * len(calls)
    return BoundedSelector(
        source="".join(token + gap for token, gap in zip(rewritten, gaps, strict=True)),
        words=frozenset(_WORD.findall(expression)),
        sees_all=asks_for_domains or not _LOOPS.isdisjoint(names) or "size" in names or "{" in tokens,
        steps_to_compile=200 + 4 * len(tokens),
        steps_for_a_device=_STEPS_TO_START
        + (once + _STEPS_FOR_A_PATTERN * len(patterns)) * _repeats(tokens, calls, len(expression)),
    )
