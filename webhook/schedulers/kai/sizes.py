"""What KAI charges a queue for one pod."""

import re

from msgspec.structs import replace

from webhook.model.fields import parse_int
from webhook.model.marks import Marks
from webhook.model.quantity import ONE, Resources, parse_quantity
from webhook.model.size import assembled
from webhook.model.template import Template
from webhook.schedulers.kai.keys import GPU_DEVICES, GPU_FRACTION, GPU_MEMORY

GPU = "gpu"
WHOLE_GPUS = ("nvidia.com/gpu", "amd.com/gpu")
_MIG = re.compile(r"nvidia\.com/mig-(\d{1,3})g\.\d+gb", re.ASCII)
_HUNDREDTH = ONE // 100


def _shared_gpus(marks: Marks) -> int | None:
    """KAI counts a share in hundredths of a GPU. None if the pod asks for no share."""
    fraction, memory, devices = marks.get(GPU_FRACTION), marks.get(GPU_MEMORY), marks.get(GPU_DEVICES)
    if fraction and 0 < (share := parse_quantity(fraction.value) or 0) <= ONE:
        hundredths = (share + _HUNDREDTH // 2) // _HUNDREDTH
    elif memory and (parse_int(memory.value) or 0) > 0:
        # The share depends on the node's GPUs. This is the least that it can be.
        hundredths = 1
    else:
        return None
    return hundredths * _HUNDREDTH * max((devices and parse_int(devices.value)) or 1, 1)


def _requested_gpus(requests: Resources) -> int:
    """A MIG device counts as many GPUs as it has slices."""
    slices = sum(int(mig[1]) * amount for name, amount in requests.items() if (mig := _MIG.match(name)))
    return slices + sum(requests.get(name, 0) for name in WHOLE_GPUS)


def charge(template: Template) -> Resources:
    size, shared = template.size, _shared_gpus(template.marks)
    parts = size.parts
    if parts and parts.pod_level:
        # KAI adds up the containers, and doesn't read a pod's own `resources`.
        size = assembled(replace(parts, pod_level=None), size.has_deadline)
    gpus = {GPU: _requested_gpus(size.requests) if shared is None else shared}
    return {name: size.requests.get(name, 0) for name in ("cpu", "memory")} | gpus
