"""Which program `make image` calls. slow/test_image.py builds and runs the image."""

import shutil

import pytest

from tests.release.support import make
from tests.release.version import VERSION


@pytest.fixture
def make_image(tmp_path):
    """The PATH has no real engine. Each stand-in prints its command, and exits with the code given."""
    (tmp_path / "sed").symlink_to(shutil.which("sed"))

    def call(*arguments, **exit_codes):
        for engine, code in exit_codes.items():
            (tmp_path / engine).write_text(f'#!/bin/sh\necho {engine} "$@"\nexit {code}\n')
            (tmp_path / engine).chmod(0o755)
        return make(
            "--silent", "image", *arguments, env={"PATH": str(tmp_path)}, program=shutil.which("make")
        )

    return call


@pytest.mark.parametrize(
    ("exit_codes", "chosen"),
    [
        ({"docker": 0, "podman": 0, "buildah": 0}, "docker"),
        ({"docker": 1, "podman": 0, "buildah": 0}, "podman"),
        ({"docker": 1, "buildah": 0}, "buildah"),
    ],
)
def test_it_takes_the_first_that_works(make_image, exit_codes, chosen):
    assert make_image(**exit_codes).stdout == f"{chosen} build --tag gangkeeper:{VERSION} .\n"


def test_the_engine_the_name_and_more_flags_can_be_given(make_image):
    made = make_image("ENGINE=podman", "IMAGE=example.com/gangs", "ARGS=--pull", docker=0, podman=0)
    assert made.stdout == f"podman build --tag example.com/gangs:{VERSION} --pull .\n"


def test_it_says_when_none_works(make_image):
    made = make_image(docker=1)
    assert made.returncode and "found no working docker, podman or buildah" in made.stderr
