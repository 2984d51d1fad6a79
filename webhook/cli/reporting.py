"""The options and the ending that `check` and `audit` share."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click

from webhook.cli.policy import ChosenPolicy, policy_options
from webhook.commands.result import Report
from webhook.files.problem import UnusableInput
from webhook.reports.text import problem_line

_FORMATS = ("text", "json", "sarif", "github")
_KUBECONFIG_OPTIONS = (
    click.option(
        "--kubeconfig", type=click.Path(dir_okay=False), help="Default: $KUBECONFIG, then ~/.kube/config."
    ),
    click.option("--context", metavar="NAME", help="The kubeconfig's context. Default: its current one."),
)
_OPTIONS = (
    click.option("--strict", is_flag=True, help="Warnings fail too."),
    click.option("-o", "--output", type=click.Choice(_FORMATS), default="text", show_default=True),
)


def kubeconfig_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_KUBECONFIG_OPTIONS):
        command = option(command)
    return command


def reporting_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return kubeconfig_options(policy_options(command))


@contextmanager
def no_traceback() -> Iterator[None]:
    """Python's own exit code for a crash is 1, which would read as a denial."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, OSError):
        raise
    except Exception as error:
        if os.environ.get("GANGKEEPER_TRACEBACK"):
            raise
        raise UnusableInput(
            f"gangkeeper failed with {type(error).__name__}: {error}",
            "This is a bug. Set GANGKEEPER_TRACEBACK=1 for the details to report.",
        ) from error


def tolerate_legacy_encoding() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has a legacy encoding, which lacks most of the letters that a name may have.
        sys.stdout.reconfigure(errors="backslashreplace")


def finish(report: Report, chosen: ChosenPolicy, output: str, strict: bool) -> NoReturn:
    report.policy, report.policy_note = chosen.source, chosen.note
    report.problems += chosen.problems
    tolerate_legacy_encoding()
    colour = False if os.environ.get("NO_COLOR") else None
    # Annotations have the problems already, and share one log with standard error.
    for problem in report.problems if output != "github" else ():
        click.echo(problem_line(problem), err=True, color=colour)
    for line in import_module(f"webhook.reports.{output}").render(report):
        click.echo(line, color=colour)
    raise click.exceptions.Exit(report.exit_code(strict))
