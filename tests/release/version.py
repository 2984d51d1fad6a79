"""The version stands in pyproject.toml. `make generate` copies it into the files that can't read that."""

import re
import tomllib

from tests.harness import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION = PROJECT["project"]["version"]

# What stands before the version, in each file below manifests/.
_COPIES = {
    "helm/Chart.yaml": "^(?:version|appVersion): ",
    "base/deployment.yaml": "image: gangkeeper:",
    "base/watch/deployment.yaml": "image: gangkeeper:",
}


def with_value(file, before, value):
    """The file's text, with `value` in place of the word that follows each match of `before`."""
    text = file.read_text(encoding="utf-8")
    text, replaced = re.subn(rf"({before})\S+", lambda match: match[1] + value, text, flags=re.MULTILINE)
    assert replaced, f"{file} no longer has {before!r}"
    return text


def versioned_files():
    """What each file should hold, by its path."""
    files = {ROOT / "manifests" / path: before for path, before in _COPIES.items()}
    return {file: with_value(file, before, VERSION) for file, before in files.items()}
