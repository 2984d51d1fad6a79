"""The `gangkeeper` command. Each subcommand is the `command` of the module with its name."""

from importlib import import_module

import click

COMMANDS = ("audit", "certs", "check", "rules", "serve")


class LazyGroup(click.Group):
    """Imports a subcommand only when it is asked for, so `check` never pays for the server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gangkeeper")
def main() -> None:
    """Keep gang-scheduled jobs, their groups, their pods and their queues in agreement."""
