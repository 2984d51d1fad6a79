"""What kubectl hands to the shell when Tab is pressed after `kubectl gangkeeper`."""

import sys
from pathlib import Path

import pytest

from tests.install.support import output_of

FILES, NO_FILES, FOLDERS = ":0", ":4", ":16"


@pytest.fixture
def complete(tool, tmp_path):
    env = {"PATH": str(Path(sys.executable).parent), "HOME": str(tmp_path)}
    kubectl = (tool("kubectl"), "__complete", "gangkeeper")
    return lambda typed: output_of(*kubectl, *typed.split(" "), env=env).splitlines()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("w", ["watch", "why", NO_FILES]),
        ("why --all", ["--all-namespaces", NO_FILES]),
        ("why -n research --output ", ["text", "wide", "json", NO_FILES]),
        ("why --output=j", ["json", NO_FILES]),
        ("rules queue-not-f", ["queue-not-found", NO_FILES]),
        ("check jobs/", [FILES]),
        ("why --objects ", [FILES]),
        ("certs --dir ", [FOLDERS]),
        ("serve --port ", [NO_FILES]),
        ("serve --port many --no-such-flag --no-st", ["--no-stamp", NO_FILES]),
        ("no-such-command x", [NO_FILES]),
    ],
)
def test_it_offers(complete, typed, offered):
    assert [line.partition("\t")[0] for line in complete(typed)] == offered


def test_a_choice_comes_with_its_help(complete):
    assert complete("why --all")[0] == "--all-namespaces\tList the gangs of every namespace."
