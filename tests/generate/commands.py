"""The reference of the commands, from their own help."""

from collections import defaultdict

import click

from tests.manual.blocks import table
from webhook.cli import COMMANDS, main


def _row(option):
    names = [*sorted(option.opts, key=len), *option.secondary_opts]
    notes = [option.help or ""]
    if isinstance(option.type, click.Choice):
        notes.append(f"One of {', '.join(f'`{each}`' for each in option.type.choices)}.")
    if isinstance(option.default, str | int | float) and not option.is_flag:
        notes.append(f"Default: `{option.default}`.")
    if option.required:
        notes.append("Required.")
    return ", ".join(f"`{name}`" for name in names), " ".join(notes).strip()


def paragraphs():
    commands = {name: main.get_command(click.Context(main), name) for name in COMMANDS}
    takers = defaultdict(list)
    for name, command in commands.items():
        for option in command.params:
            if isinstance(option, click.Option):
                takers[_row(option)].append(name)
    shared = [(row[0], ", ".join(names), row[1]) for row, names in takers.items() if len(names) > 1]
    yield "# Commands"
    yield (
        "Each option of `serve` and `watch` can also be a variable, so `--tls-cert` is `GANGKEEPER_TLS_CERT` "
        "and `--no-stamp` is `GANGKEEPER_STAMP=false`. These options belong to several commands:"
    )
    yield table(("Option", "Commands", "Meaning"), shared)
    for name, command in commands.items():
        yield from (f"## {name}", command.get_short_help_str(limit=200))
        if own := [row for row, names in takers.items() if names == [name]]:
            yield table(("Option", "Meaning"), own)
