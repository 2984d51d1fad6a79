"""The `gangkeeper` command. Each subcommand is the `command` of the module with its name."""

from importlib import import_module
from typing import Any

import click

from webhook.cli.interruptions import own_exit_codes

COMMANDS = ("audit", "certs", "check", "doctor", "rules", "serve", "snapshot", "watch", "why")


class LazyGroup(click.Group):
    """Imports a subcommand only when it is asked for, so `check` never pays for the server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    # click's `main` turns Ctrl-C and a closed pipe into exit code 1, so they are caught inside it as well.
    def main(self, *args: Any, **options: Any) -> Any:
        with own_exit_codes():
            return super().main(*args, **options)

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        with own_exit_codes():
            return super().make_context(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with own_exit_codes():
            return super().invoke(ctx)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gangkeeper")
def main() -> None:
    """Keep gang-scheduled jobs, their groups, their pods and their queues in agreement."""


def kubectl_plugin() -> None:
    """kubectl runs `kubectl-gangkeeper` for `kubectl gangkeeper`, which is how the help should spell it."""
    main(prog_name="kubectl gangkeeper")
