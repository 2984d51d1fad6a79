"""Files that must agree. tests/generate checks what `make generate` writes, the chart's version included."""

import re
import subprocess

import pytest
from packaging.requirements import Requirement

from tests.harness import ROOT
from tests.install.support import output_of
from tests.manual.pages import PAGES
from tests.release.support import BUILD_LOCK, RUNTIME_LOCK, make
from tests.release.version import PROJECT, VERSION


def pins(lock):
    return dict(re.findall(r"^([\w.-]+)==(\S+)", lock.read_text(), re.MULTILINE))


def test_the_version_suits_pip_helm_and_a_registry_alike():
    assert re.fullmatch(r"\d+\.\d+\.\d+", VERSION)
    assert make("version").stdout == f"{VERSION}\n"


def test_every_image_in_the_manifests_has_this_version():
    texts = (file.read_text() for file in (ROOT / "manifests").rglob("*.yaml"))
    assert {tag for text in texts for tag in re.findall(r"image: \S*gangkeeper:(\S+)", text)} == {VERSION}


def test_the_manual_names_this_version_and_the_changelog_has_it():
    changelog = ROOT / "CHANGELOG.md"
    manual = "".join(page.read_text() for page in PAGES if page != changelog)
    assert set(re.findall(r"gangkeeper[:-](\d+\.\d+\.\d+)", manual)) == {VERSION}
    assert f"\n## {VERSION}\n" in changelog.read_text()


@pytest.mark.parametrize(
    ("lock", "wanted"),
    [(RUNTIME_LOCK, PROJECT["project"]["dependencies"]), (BUILD_LOCK, PROJECT["build-system"]["requires"])],
    ids=["runtime", "build"],
)
def test_a_lock_satisfies_pyproject_and_agrees_with_what_the_tests_run_on(lock, wanted):
    pinned, tested = pins(lock), pins(ROOT / "requirements-dev.lock")
    for requirement in map(Requirement, wanted):
        assert pinned[requirement.name.lower()] in requirement.specifier, "run `make lock`"
    assert {name for name, _ in pinned.items() - tested.items()} <= {"pip"}, "run `make lock`"


def test_every_file_that_says_it_is_generated_is_marked_so_for_git():
    if subprocess.run(["git", "rev-parse"], cwd=ROOT, capture_output=True).returncode:
        pytest.skip("this is not a git checkout")
    notice = "^(#|<!--) (Generated|Written) .*Don't edit"
    generated = output_of("git", "grep", "-lE", notice, "--", ":!*.py", cwd=ROOT)
    marks = output_of("git", "check-attr", "--stdin", "linguist-generated", input=generated, cwd=ROOT)
    assert [line for line in marks.splitlines() if not line.endswith(": set")] == []
