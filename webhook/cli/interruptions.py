"""Exit codes for a command that is cut short. click and Python would give 1, which means "denied"."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from webhook.files.problem import EXIT_UNUSABLE

# What a shell reports for a program that SIGINT or SIGPIPE ended.
EXIT_INTERRUPTED, EXIT_CLOSED_PIPE = 130, 141


@contextmanager
def own_exit_codes() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
    except BrokenPipeError:
        _discard_unwritten_output()
        sys.exit(EXIT_CLOSED_PIPE)
    except OSError as error:
        with suppress(OSError):
            click.echo(f"Error: could not finish: {error}", err=True)
        _discard_unwritten_output()
        sys.exit(EXIT_UNUSABLE)


def _discard_unwritten_output() -> None:
    """Otherwise Python tries to write it again as it exits, and puts a code of its own in place of ours."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
