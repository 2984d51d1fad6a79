"""Gangs whose pods each fit, and whose total does too, but which get in each other's way."""

import pytest

from tests.engine import devices, filters, jobs
from tests.engine.nodes import HOST, nodes
from tests.engine.objects import template
from tests.engine.test_fit import GANG
from tests.engine.world import submit

H100 = f"device.attributes['{devices.DRIVER}'].product == 'H100'"


def is_warned(cluster, *roles, minimum=None):
    """Each role is a number of pods, and their template."""
    tasks = [jobs.task(f"r{at}", pods, pod) for at, (pods, pod) in enumerate(roles)]
    job = jobs.volcano_job(minimum=minimum or sum(pods for pods, _ in roles), tasks=tasks)
    return GANG in submit(*cluster, job).modes


@pytest.mark.parametrize(("launcher", "warned"), [("8", True), ("4", False)])
def test_a_launcher_needs_room_beside_the_workers(launcher, warned):
    assert is_warned(nodes(4, cpu=64), (1, template(cpu=launcher)), (4, template(cpu="60"))) == warned


@pytest.mark.parametrize(("small", "warned"), [(7, True), (6, False)])
def test_several_pods_of_each_size(small, warned):
    # Each large pod leaves its node no use to the others, and each other node holds two of those.
    assert is_warned(nodes(5, cpu=10), (2, template(cpu="7")), (small, template(cpu="4"))) == warned


def test_a_node_that_only_the_launcher_fits_costs_the_workers_nothing():
    cluster = *nodes(4, cpu=64), *nodes(1, "small", cpu=8)
    assert not is_warned(cluster, (1, template(cpu="8")), (4, template(cpu="60")))


@pytest.mark.parametrize(("count", "warned"), [(None, True), (1, False)])
def test_a_pod_that_claims_all_devices_leaves_none_to_the_others(count, warned):
    first, two = (
        devices.claim_template(devices.choice(count), name="a"),
        devices.claim_template(devices.choice(2)),
    )
    cluster = *devices.machines(5, 5), first, two
    assert is_warned(cluster, (1, devices.claiming(first)), (3, devices.claiming(two))) == warned


def test_all_under_a_selector_that_can_not_be_evaluated_may_be_few():
    unknown = devices.claim_template(devices.choice(None, "isQuantity('1')"), name="a")
    two = devices.claim_template(devices.choice(2))
    cluster = *devices.machines(5, 5), unknown, two
    assert not is_warned(cluster, (1, devices.claiming(unknown)), (3, devices.claiming(two)))


@pytest.mark.parametrize("make", [devices.claim_template, devices.device_claim])
@pytest.mark.parametrize(("workers", "warned"), [(4, True), (3, False)])
def test_a_narrower_claim_takes_from_a_wider_one(make, workers, warned):
    narrow, two = make(devices.choice(1, H100), name="a"), devices.claim_template(devices.choice(2))
    cluster = (
        *devices.machines(*([devices.device(product=each)] * 4 for each in ("H100", "A100"))),
        narrow,
        two,
    )
    assert is_warned(cluster, (1, devices.claiming(narrow)), (workers, devices.claiming(two))) == warned


@pytest.mark.parametrize(
    ("near", "spread", "skew", "warned"),
    [
        (filters.ZONE, filters.ZONE, 2, True),
        (HOST, filters.ZONE, 2, True),
        (filters.ZONE, filters.ZONE, 3, False),
        (filters.ZONE, HOST, 2, False),
    ],
)
def test_an_affinity_that_contradicts_a_spread_constraint(near, spread, skew, warned):
    pod = template(labels=filters.APP, **filters.near(key=near), **filters.spread(key=spread, maxSkew=skew))
    assert is_warned(filters.zones(2, 2), (3, pod)) == warned
