"""An index that follows changes answers as one that is made afresh. Nodes are compared by name."""

import random

import pytest

from tests.engine import jobs
from tests.engine.devices import choice, claim_template, claiming, device, device_slice, machines
from tests.engine.nodes import GPU, HOST, node, taint
from tests.engine.objects import changed
from tests.engine.world import World
from webhook.fit.devices import inventory, layouts
from webhook.fit.devices.claims import DeviceId
from webhook.fit.devices.inventory import Inventory
from webhook.fit.devices.selecting import inventory_of
from webhook.fit.devices.selector_cost import read_selector
from webhook.fit.devices.slices import SLICE
from webhook.fit.nodes import column, domain_room
from webhook.fit.nodes.node_index import NodeIndex, places
from webhook.fit.nodes.objects import NODE
from webhook.fit.nodes.search import node_index_of
from webhook.fit.preparing import prepare
from webhook.model.quantity import ONE
from webhook.plan.placement import Area
from webhook.store.lookups import Lookups

NAMES = [f"n{at}" for at in range(12)]
DRIVER = "gpu.example.com"
AREAS = (Area(terms=((),), levels=("block", "rack")), Area(terms=(), patterns=("^n1",)))
SELECTORS = [
    read_selector(f"device.attributes['{DRIVER}'].{each}") for each in ("product == 'A'", "serial == 's1'")
]


def _node(draw, name):
    labels = {
        key: draw.choice("abc")
        for key in ("block", "rack", "rare")
        if draw.random() < 0.7 - (key == "rare") / 2
    }
    labels |= {"type": "virtual-kubelet"} if draw.random() < 0.1 else {}
    more = {GPU: str(draw.choice((0, 4, 8)))} if draw.random() < 0.3 else None
    made = node(name, draw.choice((2, 4, 7, 64)), labels, more=more)
    return changed(made, {"spec": {"taints": [taint()]}}) if draw.random() < 0.2 else made


def _slice(draw, name):
    on = draw.choice(NAMES)
    listed = [
        device(product=draw.choice("AB"), serial=f"s{draw.randrange(14)}") for _ in range(draw.randint(0, 3))
    ]
    pool = {"name": on, "generation": draw.randint(1, 2), "resourceSliceCount": draw.choice((1, 1, 1, 2))}
    spec = {"pool": pool} | ({"nodeName": None} if draw.random() < 0.1 else {})
    made = changed(device_slice(on, *listed, driver=DRIVER), {"metadata": {"name": name}, "spec": spec})
    for at, each in enumerate(made["spec"].get("devices", ())):
        each["name"] = f"{name}-{at}"
    return made


def _of_nodes(index):
    def named(nodes):
        return sorted(index.names(nodes))

    resources, room = ("cpu", GPU), index.room({"cpu": 2 * ONE, "pods": ONE})
    rooms = [domain_room.domain_room(index, key) for key in ("rack", HOST)]
    assert all(list(each.places(room)) == [places(room, its) for its in each.domains] for each in rooms)
    return {
        "nodes": sorted(map(repr, index.members(index.everything))),
        "facts": (index.size, index.taints, index.advertised, index.absent_devices, named(index.boundless)),
        "labels": [
            (
                {value: named(nodes) for value, nodes in index.by_value(key).items()},
                named(index.labelled(key)),
            )
            for key in ("rack", "rare", HOST)
        ],
        "untainted": named(index.tolerated(())),
        "room": {pods: named(nodes) for pods, nodes in room.items()},
        "totals": [index.total(each, index.labelled("rack")) for each in resources],
        "sizes": [(index.total(each), index.largest(each, index.labelled("rack"))) for each in resources],
        "having": [named(index.having(each, least * ONE)) for each in resources for least in (0, 4, 5, 8)],
        "in order": [index.amount("cpu", at) for at in index.largest_first("cpu", index.everything)],
        "domains": [sorted(map(named, index.domains(each))) for each in AREAS],
        "restored": named(index.with_devices_back.having(GPU, ONE)),
    }


def _of_devices(devices, index):
    def model(number):
        return sorted(devices.models[number].items())

    def shown(counts):
        return sorted((model(number), count) for number, count in counts)

    def among(models):
        return sorted(model(at) for at in range(len(devices.models)) if models >> at & 1)

    found = (devices.find(DeviceId(DRIVER, on, f"{name}-0")) for on in NAMES for name in NAMES)
    matches = [devices.matches(each, 10**6) for each in SELECTORS]
    return {
        "models": (among(devices.everything), among(devices.remote), shown(devices.totals)),
        "nodes": sorted(
            (shown(its), sorted(index.names(nodes))) for its, nodes in devices.by_node(index).items()
        ),
        "each": [shown(devices.on_node(name)) for name in NAMES],
        "found": [each and (each[0], model(each[1])) for each in found],
        "matches": [(steps, among(each.possible), among(each.unsure)) for steps, each in matches],
    }


def _afresh(world):
    index = NodeIndex(world.store.within(NODE, ""))
    return _of_nodes(index), _of_devices(Inventory(world.store.within(SLICE, "")), index)


@pytest.mark.parametrize("seed", range(8))
def test_an_updated_index_equals_a_new_one_and_the_last_one_stays_as_it_was(seed, monkeypatch):
    # Low enough for these few devices and nodes to cross them, in both directions.
    for module in (layouts, inventory):
        monkeypatch.setattr(module, "MAX_MODELS", 8)
    monkeypatch.setattr(column, "_MAX_AMENDED", 5)
    draw, world, last, updates = random.Random(seed), World(), None, 0
    for _ in range(40):
        for _ in range(draw.choice((1, 1, 2, 5))):
            made = draw.choice((_node, _slice))(draw, draw.choice(NAMES))
            (world.remove if draw.random() < 0.35 else world.put)(made)
        updates += any(getattr(world.keys(kind, ""), "changed", None) for kind in (NODE, SLICE))
        index, devices = node_index_of(Lookups(world, {})), inventory_of(Lookups(world, {}))
        answers = _of_nodes(index), _of_devices(devices, index)
        assert answers == _afresh(world)
        if last:
            assert (_of_nodes(last[0]), _of_devices(last[1], last[0])) == last[2]
        last = index, devices, answers
    assert updates > 15


@pytest.mark.parametrize("seed", range(5))
def test_the_index_with_devices_back_catches_up_on_several_updates_with_the_same_positions(seed):
    draw, world = random.Random(seed), World(node("broken", more={GPU: "0"}))
    for _ in range(20):
        for _ in range(draw.randint(1, 6)):
            for made in (_node(draw, name) for name in draw.sample(NAMES, 2)):
                (world.remove if draw.random() < 0.4 else world.put)(made)
            index = node_index_of(Lookups(world, {}))
        afresh = NodeIndex(each.with_devices_back() for each in index.members(index.everything))
        assert index.with_devices_back.node_names == index.node_names
        assert _of_nodes(index.with_devices_back) == _of_nodes(afresh)


def test_after_preparing_a_job_indexes_nothing(monkeypatch):
    claim = claim_template(choice(2))
    world = World(*machines(2, 2), claim)
    prepare(Lookups(world, {}))
    for made in (NodeIndex, Inventory):
        monkeypatch.setattr(made, "__init__", None)
    assert world.submit(jobs.volcano_job(2, claiming(claim))).modes == {}
    assert "gang-exceeds-nodes" in world.submit(jobs.volcano_job(3, claiming(claim))).modes


@pytest.mark.parametrize(("joined", "has_slices", "left"), [(32, False, 32), (33, False, 0), (1, True, 0)])
def test_preparing_leaves_a_few_new_nodes_to_the_next_job(joined, has_slices, left):
    world = World(*(node(f"old-{at}") for at in range(40)))
    if has_slices:
        world.put(device_slice("old-0", device()))
    prepare(lookups := Lookups(world, {}))
    for at in range(joined):
        world.put(node(f"new-{at}"))
    prepare(lookups)
    assert lookups.changes_since_summary(NODE) == left
    assert node_index_of(lookups).size == 40 + joined


def test_one_inventory_can_be_updated_in_two_ways():
    world = World(*(device_slice(name, device(), driver=DRIVER) for name in "abc"))
    first, keys = inventory_of(Lookups(world, {})), list(world.keys(SLICE, ""))
    for gone, key in zip("ab", keys, strict=False):
        later = first.updated({key: None})
        assert {name for name in "abc" if not later.on_node(name)} == {gone}
