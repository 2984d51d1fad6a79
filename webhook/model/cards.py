"""GPUs that pods share: the cards that a node registers, and the shares that a pod asks for or has."""

from collections import Counter
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from webhook.model.fields import Json, mapping, parse_int, text
from webhook.model.sharing import shared

HAMI_CARDS, VOLCANO_CARDS = "nvidia.com/gpu", "volcano.sh/vgpu-number"
"""The resources in which a container says how many cards it wants a share of."""
WHOLE_GPUS = ("nvidia.com/gpu", "amd.com/gpu")
"""Those that KAI counts, and can give fractions of."""
ALL_CORES = 100

_REGISTERS = {"hami.io/node-nvidia-register": HAMI_CARDS, "volcano.sh/node-vgpu-register": VOLCANO_CARDS}
_ASSIGNMENTS = ("hami.io/vgpu-devices-allocated", "volcano.sh/vgpu-ids-new")
_KAI_GROUP = "runai-gpu-group"
_MAX_LENGTH = 65_536


class Card(Struct, frozen=True, gc=False):
    shares: int
    """How many containers may use it at once."""
    memory: int
    """In MiB, or in whatever unit pods ask for it."""
    cores: int = ALL_CORES


class Cards(Struct, frozen=True, gc=False):
    """Those of one node."""

    counted_in: str
    cards: tuple[tuple[Card, int], ...]
    """Each sort, with how many there are."""
    is_partitioned: bool = False
    """Some are cut into MIG instances, of which one container may get several."""
    has_unhealthy: bool = False


class CardShare(Struct, frozen=True, gc=False, kw_only=True):
    """What one container takes of each of some different cards."""

    cards: int = 1
    memory: int = 0
    part: float = 0
    """Of a card's memory, where it gives no amount."""
    cores: int = 0

    def memory_of(self, card: Card) -> int:
        return self.memory or int(self.part * card.memory)


class CardUse(Struct, frozen=True, gc=False):
    """A share that a pod has been given."""

    card: str
    memory: int | None = None
    """None if only the pod's request says."""
    cores: int = 0


class _Registered(Struct):
    """As HAMi's JSON has it, which leaves out each zero."""

    count: int = 0
    devmem: int = 0
    devcore: int = 0
    mode: str = ""
    health: bool = False


def _listed(written: str, counted_in: str) -> Iterator[_Registered]:
    """Colons part the cards, and commas the fields of one. Volcano's list has no cores and no NUMA node."""
    for fields in (each.split(",") for each in written.split(":") if each):
        if counted_in == VOLCANO_CARDS:
            count, memory, _, health = fields[1:5]
            cores, mode = str(ALL_CORES), fields[5:6]
        else:
            count, memory, cores, _, _, health = fields[1:7]
            mode = fields[8:9]
        yield _Registered(int(count), int(memory), int(cores), "".join(mode), health == "true")


def read_cards(annotations: Json) -> Cards | None:
    """None if a node registers none, or not in a form that we know."""
    for key, counted_in in _REGISTERS.items():
        if not (written := text(annotations, key)[:_MAX_LENGTH]):
            continue
        try:
            is_json = written.startswith("[")
            found = (
                msgspec.json.decode(written, type=list[_Registered])
                if is_json
                else list(_listed(written, counted_in))
            )
        except (ValueError, RecursionError):
            continue
        sorts = Counter(Card(each.count, each.devmem, each.devcore) for each in found)
        if sorts and all(card.shares > 0 and card.memory > 0 for card in sorts):
            is_partitioned = any(each.mode == "mig" for each in found)
            has_unhealthy = not all(each.health for each in found)
            return shared(Cards(counted_in, tuple(sorts.items()), is_partitioned, has_unhealthy))
    return None


def read_card_uses(metadata: Json) -> tuple[CardUse, ...]:
    """HAMi and Volcano annotate a pod with its shares. KAI labels it with a name for each of its cards."""
    annotations, labels = mapping(metadata, "annotations"), mapping(metadata, "labels")
    found = []
    for key in _ASSIGNMENTS:
        for share in text(annotations, key)[:_MAX_LENGTH].replace(";", ":").split(":"):
            if len(fields := share.split(",")) >= 4:
                found.append(CardUse(fields[0], parse_int(fields[2]) or 0, parse_int(fields[3]) or 0))
    groups = {text(labels, key) for key in labels if str(key).partition("/")[0] == _KAI_GROUP}
    return (*found, *map(CardUse, sorted(groups)))
