"""Reads YAML scalars as kubectl does, which is neither YAML 1.1 nor YAML 1.2."""

import math
import re

Scalar = str | int | float | bool | None


def _spellings(value: Scalar, *words: str) -> dict[str, Scalar]:
    return {spelling: value for word in words for spelling in (word, word.title(), word.upper())}


_WORDS = {
    **_spellings(None, "", "~", "null"),
    **_spellings(True, "y", "yes", "on", "true"),
    **_spellings(False, "n", "no", "off", "false"),
    **_spellings(math.inf, ".inf", "+.inf"),
    **_spellings(-math.inf, "-.inf"),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), math.nan),
}
_NUMBER_STARTS = frozenset("+-.0123456789")
_INTEGER = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(?P<octal>0[0-7]*)|[1-9][0-9]*)")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
# A sign, `0b` and 64 digits: no integer that Go can hold needs more.
_LONGEST_INTEGER = 67
# Go writes a whole float below this without a point or an exponent, so it arrives as an integer.
_WRITTEN_WHOLE = 1e21


def read_plain(written: str) -> Scalar:
    """The value of a scalar that has neither quotes nor a tag."""
    if written in _WORDS:
        return _WORDS[written]
    if written[0] not in _NUMBER_STARTS or written.startswith("._"):
        return written
    digits = written.replace("_", "")
    if len(digits) <= _LONGEST_INTEGER and (match := _INTEGER.fullmatch(digits)):
        integer = int(digits, 8 if match["octal"] else 0)
        if -(2**63) <= integer < 2**64:
            return integer
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        return int(number) if number.is_integer() and abs(number) < _WRITTEN_WHOLE else number
    return written


def as_key(value: str | int | float) -> str:
    """JSON has only strings for keys."""
    return str(value).lower() if isinstance(value, bool) else str(value)
