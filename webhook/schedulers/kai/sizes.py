"""What KAI charges a queue for one pod."""

import re

from msgspec.structs import replace

from webhook.model.cards import WHOLE_GPUS, CardShare
from webhook.model.fields import parse_int
from webhook.model.marks import Marks, mark_text
from webhook.model.quantity import ONE, Resources, parse_quantity
from webhook.model.size import assembled
from webhook.model.template import Template
from webhook.model.value import Value
from webhook.schedulers.kai.keys import GPU_DEVICES, GPU_FRACTION, GPU_MEMORY

GPU = "gpu"
_MIG = re.compile(r"nvidia\.com/mig-(\d{1,3})g\.\d+gb", re.ASCII)
_HUNDREDTH = ONE // 100


def card_share(marks: Marks) -> Value[CardShare] | None:
    fraction, memory = marks.get(GPU_FRACTION), marks.get(GPU_MEMORY)
    if not (fraction or memory):
        return None
    cards = max(parse_int(mark_text(marks, GPU_DEVICES)) or 1, 1)
    if fraction and 0 < (part := parse_quantity(fraction.value) or 0) <= ONE:
        return Value(CardShare(cards=cards, part=part / ONE), fraction.field)
    if memory and (amount := parse_int(memory.value) or 0) > 0:
        return Value(CardShare(cards=cards, memory=amount), memory.field)
    return None


def _shared_gpus(marks: Marks) -> int | None:
    """KAI counts a share in hundredths of a GPU. None if the pod asks for no share."""
    if not (share := card_share(marks)):
        return None
    # An amount of memory is a share that depends on the node's GPUs. This is the least that it can be.
    hundredths = 1 if share.value.memory else (round(share.value.part * ONE) + _HUNDREDTH // 2) // _HUNDREDTH
    return hundredths * _HUNDREDTH * share.value.cards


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
