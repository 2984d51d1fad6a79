"""Downloads what the lock files pin, as the image's Python would choose it."""

from tests.install.support import output_of
from tests.release.support import BUILD_LOCK, PIP, RUNTIME_LOCK

# pip takes only the tags that it is given. Debian 12 has glibc 2.36.
_GLIBC_TAGS = ("manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 37)))


def download_wheels(folder, machine):
    """`machine` is as `uname -m` says it. Fails if a package has no wheel with a pinned hash."""
    platforms = (f"--platform={tag}_{machine}" for tag in _GLIBC_TAGS)
    locks = ("--require-hashes", f"--requirement={BUILD_LOCK}", f"--requirement={RUNTIME_LOCK}")
    output_of(
        *PIP, "download", "--only-binary=:all:", "--python-version=3.11", *platforms, *locks, "-d", folder
    )
    return folder
