import pytest

from tests.observer.live import furnish

collect_ignore = ["slow"]


@pytest.fixture(scope="module")
def new_plane(new_control_plane):
    """Starts a control plane that has two of Volcano's CRDs, and none of cert-manager's."""
    return lambda: furnish(new_control_plane(crds=False, controllers=False, minimal_crds=True))
