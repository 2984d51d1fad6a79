"""Keeps the private keys in the folder of `gangkeeper certs` out of Git."""

import shlex
import shutil
import subprocess
from pathlib import Path

_KEYS = ("ca.key", "tls.key")
_OWN_FILES = {*_KEYS, "ca.crt", "tls.crt", "replaced-ca.crt", ".gitignore"}
# The last is a key that was still being written when the command was killed.
_KEY_PATTERNS = [b"/ca.key", b"/tls.key", b"/tmp*.key"]


class KeysExposed(Exception):
    pass


def has_keys(directory: Path) -> bool:
    return any((directory / name).exists() for name in _KEYS)


def hide_from_git(directory: Path) -> None:
    """Raises `KeysExposed` if `git add` could still pick up a key there."""
    try:
        _write_ignore_file(directory)
    except OSError as error:
        raise KeysExposed(f"cannot keep the keys out of Git: {error}") from error
    if tracked := _tracked_keys(directory):
        untrack = shlex.join(["git", "-C", str(directory), "rm", "--cached", *tracked])
        raise KeysExposed(
            f"Git tracks {' and '.join(tracked)} in {directory}. Run: {untrack}\n"
            "A key that was pushed has leaked, so then replace both with --new-ca."
        )


def _write_ignore_file(directory: Path) -> None:
    file = directory / ".gitignore"
    written = file.read_bytes() if file.exists() else b""
    lines = written.splitlines()
    # In a .gitignore the last matching line wins, so only the end counts.
    if lines[-1:] == [b"*"] or lines[-len(_KEY_PATTERNS) :] == _KEY_PATTERNS:
        return
    # A folder that holds anything else, such as a repository's root, must keep that visible to Git.
    is_shared = bool(written) or any(each.name not in _OWN_FILES for each in directory.iterdir())
    added = [b"# Private keys of gangkeeper certs.", *(_KEY_PATTERNS if is_shared else [b"*"])]
    with file.open("ab") as stream:
        stream.write((b"\n" if written else b"") + b"\n".join(added) + b"\n")


def _tracked_keys(directory: Path) -> list[str]:
    """A .gitignore has no effect on these. Outside a repository, Git fails and lists nothing."""
    if not (git := shutil.which("git")):
        return []
    listing = subprocess.run([git, "ls-files", "--", *_KEYS], cwd=directory, capture_output=True, text=True)
    return listing.stdout.split()
