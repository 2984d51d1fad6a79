import pytest

from tests.release.slow.wheels import download_wheels


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_every_pinned_package_has_a_wheel(machine, tmp_path):
    wheels = [each.name for each in download_wheels(tmp_path, machine).iterdir()]
    compiled = [name for name in wheels if not name.endswith("-any.whl")]
    assert any(name.startswith("uvloop-") for name in compiled)
    assert all(machine in name for name in compiled)
