"""Factories for devices, their classes and claims, and for nodes with cards to share."""

import json

from tests.engine.nodes import GPU, node
from tests.engine.objects import changed, given, resource, template

API = "resource.k8s.io/v1"
DRIVER = "gpu.example.com"
VGPU, VGPU_MEMORY, GPU_MEMORY = "volcano.sh/vgpu-number", "volcano.sh/vgpu-memory", "nvidia.com/gpumem"
_TYPES = {str: "string", int: "int", bool: "bool"}


def _selectors(expressions):
    return [{"cel": {"expression": each}} for each in expressions] or None


def device(memory=None, more=None, **attributes):
    """An attribute may be given whole, as `{"version": "8.0.0"}`. `more` has its other fields."""
    typed = {
        name: value if isinstance(value, dict) else {_TYPES[type(value)]: value}
        for name, value in attributes.items()
    }
    capacity = memory and {"memory": {"value": memory}}
    return given({"attributes": typed or None, "capacity": capacity, **(more or {})})


def device_slice(on, *devices, driver=DRIVER, name=None, pool=None, **spec):
    """With no node, its devices are for all."""
    where = {"nodeName": on} if on else {"allNodes": True}
    pool = {"name": on or "shared", "generation": 1, "resourceSliceCount": 1} | (pool or {})
    listed = [{"name": f"device-{index}", **each} for index, each in enumerate(devices)]
    spec = {"driver": driver, "pool": pool, "devices": listed, **where, **spec}
    return resource(API, "ResourceSlice", name or f"{on or 'shared'}-{driver}", spec)


def device_class(name=DRIVER, *selectors, **spec):
    selectors = selectors or (f"device.driver == '{name}'",)
    return resource(API, "DeviceClass", name, {"selectors": _selectors(selectors), **spec})


def choice(count=1, *selectors, of=DRIVER, **fields):
    """A count of None asks for all."""
    how_many = {"count": count} if count else {"allocationMode": "All"}
    return given({"deviceClassName": of, "selectors": _selectors(selectors), **how_many, **fields})


def _claim_spec(requests, constraints):
    """A request is a choice, or a list of alternatives."""
    written = [
        {"name": f"r{index}", "exactly": each}
        if isinstance(each, dict)
        else {
            "name": f"r{index}",
            "firstAvailable": [{"name": f"a{at}", **one} for at, one in enumerate(each)],
        }
        for index, each in enumerate(requests or [choice()])
    ]
    return {"devices": given({"requests": written, "constraints": constraints})}


def claim_template(*requests, name="gpus", constraints=None):
    return resource(API, "ResourceClaimTemplate", name, {"spec": _claim_spec(requests, constraints)})


def device_claim(*requests, name="ours", constraints=None, **options):
    return resource(API, "ResourceClaim", name, _claim_spec(requests, constraints), **options)


def claims_of(*objects):
    """A pod's `resourceClaims`, for these templates and claims."""
    keys = {"ResourceClaim": "resourceClaimName", "ResourceClaimTemplate": "resourceClaimTemplateName"}
    return [
        {"name": f"c{at}", keys[each["kind"]]: each["metadata"]["name"]} for at, each in enumerate(objects)
    ]


def claiming(*objects, scheduler="volcano", **options):
    return template(scheduler, resourceClaims=claims_of(*objects), **options)


def machines(*devices_on_each, **options):
    """The class, and a node with a slice for each list of devices. A number stands for plain ones."""
    found = [device_class()]
    for index, devices in enumerate(devices_on_each):
        devices = [device()] * devices if isinstance(devices, int) else devices
        found += [
            node(f"node-{index}", **options),
            *([device_slice(f"node-{index}", *devices)] * bool(devices)),
        ]
    return found


def compute_domain(template_name):
    channel = {"resourceClaimTemplate": {"name": template_name}}
    return resource("resource.nvidia.com/v1beta1", "ComputeDomain", "domain", {"channel": channel})


def _registered(name, key, register, more):
    return changed(node(name, cpu=64, more=more), {"metadata": {"annotations": {key: register}}})


def hami_node(*memories, name="node", shares=10, mode="hami-core", as_json=True):
    """One card for each amount of memory."""
    cards = [
        {"id": f"GPU-{at}", "count": shares, "devmem": each, "devcore": 100, "mode": mode, "health": True}
        for at, each in enumerate(memories)
    ]
    listed = "".join(f"{c['id']},{shares},{c['devmem']},100,NVIDIA-A10,0,true,0,{mode}:" for c in cards)
    register = json.dumps(cards) if as_json else listed
    return _registered(name, "hami.io/node-nvidia-register", register, {GPU: str(shares * len(cards))})


def vgpu_node(*memories, name="node", shares=10):
    register = "".join(
        f"GPU-{at},{shares},{each},NVIDIA-A10,true,hami-core:" for at, each in enumerate(memories)
    )
    more = {
        VGPU: shares * len(memories),
        VGPU_MEMORY: sum(memories),
        "volcano.sh/vgpu-cores": 100 * len(memories),
    }
    return _registered(name, "volcano.sh/node-vgpu-register", register, {k: str(v) for k, v in more.items()})
