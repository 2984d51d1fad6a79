"""Completes `kubectl gangkeeper`.

kubectl runs `kubectl_complete-gangkeeper` with the words typed so far, of which the last is unfinished. It
reads one choice from each line, and then a line that tells the shell whether to offer paths too.
"""

import sys

import click
from click.shell_completion import ShellComplete

from webhook.cli import main
from webhook.cli.interruptions import own_exit_codes

# The numbers are those of Cobra's ShellCompDirective. The keys are click's types of completion.
_OFFER_PATHS = {"file": ":0", "dir": ":16"}
_OFFER_NO_PATHS = ":4"


def complete_for_kubectl() -> None:
    *finished, unfinished = sys.argv[1:] or [""]
    last_line = _OFFER_NO_PATHS
    with own_exit_codes():
        for choice in ShellComplete(main, {}, "kubectl gangkeeper", "").get_completions(finished, unfinished):
            if choice.type in _OFFER_PATHS:
                last_line = _OFFER_PATHS[choice.type]
            elif choice.help:
                click.echo(f"{choice.value}\t{' '.join(choice.help.split())}")
            else:
                click.echo(choice.value)
        click.echo(last_line)
