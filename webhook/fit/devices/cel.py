"""Evaluates a selector with the CEL project's library, which is loaded only once there is one to evaluate.

The library has no quantities and no versions. Here each is bytes, spelled alike for equal values.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from webhook.fit.devices.slices import FLAG, NUMBER, QUANTITY, REUSABLE, TRUE, VERSION, Trait
from webhook.model.quantity import ONE, parse_quantity

if TYPE_CHECKING:
    from cel_expr_python.cel import Env

Evaluation = bool | str | None
"""Whether a device matches, or else the name of a trait that it lacks. None if there is no telling."""

_NUMERAL = r"(0|[1-9]\d{0,18})"
_SEMVER = re.compile(rf"{_NUMERAL}\.{_NUMERAL}\.{_NUMERAL}(?:-([\w.-]+))?(?:\+[\w.-]+)?", re.ASCII)
# A domain has dots. It can be missing here only where Kubernetes would have given an empty map.
_NO_SUCH_KEY = re.compile(r'Key not found in map : "([A-Za-z_]\w*)"', re.ASCII)


def _packed(mark: str, value: object) -> bytes:
    return f"{mark}{value}".encode()


def _quantity(written: str) -> bytes:
    if (amount := parse_quantity(written)) is None:
        raise ValueError(written)
    return _packed(QUANTITY, amount)


def _semver(written: str) -> bytes:
    if not _SEMVER.fullmatch(written):
        raise ValueError(written)
    return _packed(VERSION, written.partition("+")[0])


def _amount(quantity: bytes | int) -> int:
    return quantity * ONE if isinstance(quantity, int) else int(quantity.decode().removeprefix(QUANTITY))


def _precedence(version: bytes) -> tuple[Any, ...]:
    """A pre-release comes before its release, and a number in it before a word."""
    if not (match := _SEMVER.fullmatch(version.decode().removeprefix(VERSION))):
        raise ValueError(version)
    pre = (
        [(0, int(each)) if each.isdigit() else (1, each) for each in match[4].split(".")] if match[4] else []
    )
    return *map(int, match.groups()[:3]), not pre, pre


def _compare(one: bytes, other: bytes) -> int:
    order: Callable[[bytes], Any] = _amount if one.startswith(QUANTITY.encode()) else _precedence
    return int(order(one) > order(other)) - int(order(one) < order(other))


def _as_integer(quantity: bytes) -> int:
    if _amount(quantity) % ONE:
        raise ValueError(quantity)
    return _amount(quantity) // ONE


@cache
def _environment() -> "Env":
    from cel_expr_python import cel
    from cel_expr_python.ext import ext_bindings, ext_optional, ext_strings

    kind = cel.Type
    packed, number, flag = kind.BYTES, kind.INT, kind.BOOL
    # By name: what it gives, what it takes, and its body. Those that take bytes first are methods.
    functions: dict[str, tuple[Any, list[Any], Callable[..., object]]] = {
        "quantity": (packed, [kind.STRING], _quantity),
        "semver": (packed, [kind.STRING], _semver),
        "compareTo": (number, [packed, packed], _compare),
        "isGreaterThan": (flag, [packed, packed], lambda one, other: _compare(one, other) > 0),
        "isLessThan": (flag, [packed, packed], lambda one, other: _compare(one, other) < 0),
        "major": (number, [packed], lambda version: _precedence(version)[0]),
        "minor": (number, [packed], lambda version: _precedence(version)[1]),
        "patch": (number, [packed], lambda version: _precedence(version)[2]),
        "sign": (number, [packed], lambda quantity: _compare(quantity, _packed(QUANTITY, 0))),
        "isInteger": (flag, [packed], lambda quantity: _amount(quantity) % ONE == 0),
        "asInteger": (number, [packed], _as_integer),
        "asApproximateFloat": (kind.DOUBLE, [packed], lambda quantity: _amount(quantity) / ONE),
        "add": (packed, [packed, packed], lambda a, b: _packed(QUANTITY, _amount(a) + _amount(b))),
        "sub": (packed, [packed, packed], lambda a, b: _packed(QUANTITY, _amount(a) - _amount(b))),
    }

    def declared(name: str, gives: Any, takes: list[Any], body: Callable[..., object]) -> Any:
        forms = [takes, [packed, number]] if name in ("add", "sub") else [takes]
        overloads = [
            cel.Overload(f"{name}{at}", gives, each, takes[0] == packed, _taking_bytes(body))
            for at, each in enumerate(forms)
        ]
        return cel.FunctionDecl(name, overloads)

    return cel.NewEnv(
        variables={"device": kind.Map(kind.STRING, kind.DYN)},
        extensions=[ext_bindings.ExtBindings(), ext_optional.ExtOptional(), ext_strings.ExtStrings()],
        functions=[declared(name, *each) for name, each in functions.items()],
        # The other parser takes several times as long.
        options=cel.Options(enable_pratt_parser=True),
    )


def load() -> None:
    """It takes tens of milliseconds, once."""
    _environment()


def _taking_bytes(body: Callable[..., object]) -> Callable[..., object]:
    return lambda *given: body(*(bytes(each) if isinstance(each, bytearray) else each for each in given))


@lru_cache(maxsize=1024)
def _as_cel(value: str) -> object:
    mark, written = value[0], value[1:]
    if mark in (QUANTITY, VERSION):
        return _packed(mark, written.partition("+")[0])
    if mark == NUMBER and re.fullmatch(r"-?\d{1,19}", written, re.ASCII):
        return int(written)
    return value == TRUE if mark == FLAG else written


def _device(traits: Iterable[tuple[Trait, str]]) -> dict[str, Any]:
    device: dict[str, Any] = {"attributes": {}, "capacity": {}, REUSABLE.name: False}
    for trait, value in traits:
        holder = device[trait.section].setdefault(trait.domain, {}) if trait.section else device
        holder[trait.name] = _as_cel(value)
    return device


def evaluate(source: str, devices: Iterable[Iterable[tuple[Trait, str]]]) -> list[Evaluation] | None:
    """None if it doesn't compile."""
    try:
        # The API server has checked its types. Doing so again could take time that nothing bounds.
        program = _environment().compile(source, disable_check=True)
        given = [_device(traits) for traits in devices]
        return [_outcome(program.eval(data={"device": each}), each) for each in given]
    except (RuntimeError, ValueError, TypeError, OverflowError):
        return None


def _outcome(result: Any, device: dict[str, Any]) -> Evaluation:
    kind = result.type().name()
    if kind == "BOOL":
        return bool(result.value())
    missing = _NO_SUCH_KEY.search(result.value()) if kind == "ERROR" else None
    return missing[1] if missing and missing[1] != device["driver"] else None
