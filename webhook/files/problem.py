"""What is wrong with the input itself, as opposed to what a rule finds in it."""

import re
from collections.abc import Iterable

import click
from msgspec import Struct

from webhook.wording import printable

EXIT_UNUSABLE = 2


class Problem(Struct, frozen=True):
    file: str
    line: int | None
    message: str
    fatal: bool = True
    """False where kubectl would read the file all the same."""

    def __str__(self) -> str:
        return f"{place(self.file, self.line)}: {self.message}"


class ReadError(Exception):
    """Raised where the line is known but the file isn't."""

    def __init__(self, line: int | None, message: str) -> None:
        super().__init__(message)
        self.line = line
        self.message = message


class UnusableInput(click.ClickException):
    exit_code = EXIT_UNUSABLE

    def __init__(self, *causes: object) -> None:
        super().__init__("\n".join(inert(str(cause)) for cause in causes))


def place(file: str, line: int | None) -> str:
    return file if line is None else f"{file}:{line}"


def fatal(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.fatal]


def without_log_commands(written: str) -> str:
    """GitHub's and Azure's runners obey `##[` and `##vso[` anywhere in a line. The escape is also JSON's."""
    return re.sub(r"#(?=#(vso)?\[)", r"\\u0023", written)


def inert(line: str) -> str:
    """One line that neither a terminal nor a CI runner takes for a command."""
    line = without_log_commands(printable(line))
    # Only a file's name can put GitHub's `::` at the start of a line.
    return f"./{line}" if line.lstrip().startswith("::") else line
