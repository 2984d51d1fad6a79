"""Finds the files that paths stand for, and reads them."""

import codecs
import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

import click

from webhook.files.problem import ReadError

STDIN = "-"
STDIN_NAME = "<stdin>"
# Of a file that is read an item at a time. It has room for a snapshot of 20,000 jobs and their pods.
MAX_OBJECTS_SIZE = 512 * 2**20
_PIECE = 64 * 2**10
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

    def pieces(self, limit: int) -> Iterator[str]:
        """Its text, with each kind of line end as a line feed. `limit` is in bytes."""
        too_large = ReadError(None, f"is past the limit of {limit // 2**20} MiB a file. Split it.")
        try:
            if self.path != STDIN and os.path.getsize(self.path) > limit:
                raise too_large
            with click.open_file(self.path, "rb") as stream:
                first, size = stream.read(_PIECE), 0
                # kubectl too replaces what isn't valid, such as a Latin-1 letter in a comment.
                letters = codecs.getincrementaldecoder(json.detect_encoding(first))("replace")
                decoder = io.IncrementalNewlineDecoder(letters, translate=True)
                for data in chain([first], iter(partial(stream.read, _PIECE), b"")):
                    if (size := size + len(data)) > limit:
                        raise too_large
                    yield decoder.decode(data)
                yield decoder.decode(b"", final=True)
        except OSError as error:
            raise ReadError(None, unreadable(error)) from error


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
