"""Finds the files that paths stand for, and reads them."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import click

from webhook.files.problem import ReadError

STDIN = "-"
STDIN_NAME = "<stdin>"
# Ten times the largest request that an API server takes, and room for thousands of jobs.
MAX_FILE_SIZE = 32 * 2**20
_EXTENSIONS = (".yaml", ".yml", ".json")


class InputFile(NamedTuple):
    path: str
    named: bool
    """The user gave this very file, rather than a folder that has it."""

    @property
    def name(self) -> str:
        return STDIN_NAME if self.path == STDIN else self.path

    @property
    def is_special(self) -> bool:
        """A pipe, socket or device, which may never give an end of file."""
        return os.path.exists(self.path) and not os.path.isfile(self.path)

    def text(self) -> str:
        try:
            with click.open_file(self.path, "rb") as stream:
                data: bytes = stream.read(MAX_FILE_SIZE + 1)
        except OSError as error:
            raise ReadError(None, unreadable(error)) from error
        if len(data) > MAX_FILE_SIZE:
            raise ReadError(None, f"is past the limit of {MAX_FILE_SIZE // 2**20} MiB a file. Split it.")
        # kubectl too replaces what isn't valid, such as a Latin-1 letter in a comment.
        return data.decode(json.detect_encoding(data), errors="replace")


def unreadable(error: OSError) -> str:
    return f"can't be read: {error.strerror}."


def find_sources(paths: Iterable[str], on_error: Callable[[OSError], None]) -> list[InputFile]:
    """Each file once, however many paths lead to it."""
    sources: dict[str, InputFile] = {}
    for path in paths:
        is_folder = path != STDIN and os.path.isdir(path)
        for file in _walk(path, on_error) if is_folder else (path,):
            identity = file if file == STDIN else os.path.realpath(file)
            if not is_folder or identity not in sources:
                sources[identity] = InputFile(file, named=not is_folder)
    return list(sources.values())


def _walk(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Leaves out hidden names: .git, editors' backups, and the `..data` of a mounted ConfigMap."""
    for parent, folders, files in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            if name.lower().endswith(_EXTENSIONS) and not name.startswith("."):
                yield os.path.join(parent, name).removeprefix(os.curdir + os.sep)
