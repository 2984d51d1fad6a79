import pytest

from tests.faults import gangs


@pytest.fixture(scope="module")
def plane(new_control_plane):
    """With no webhook registered and no watch cache, so that a compaction expires watches."""
    plane = new_control_plane(crds=False, controllers=False, watch_cache=False)
    plane.install_crds(gangs.GROUPS, gangs.QUEUES, "mpijobs.kubeflow.org")
    for obj in (gangs.priority_class("high", 1000), gangs.priority_class("low", 10), gangs.queue("default")):
        plane.admin.create(obj).check()
    return plane


@pytest.fixture
def namespace(plane):
    return plane.create_namespace()
