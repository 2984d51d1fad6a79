"""What is kept of a ResourceSlice. The slices of like machines share nearly all of it."""

from msgspec import Struct

from webhook.fit.devices.claims import GROUP, VERSIONS
from webhook.model.fields import Json, flag, items, mapping, text, texts, whole
from webhook.model.quantity import parse_quantity
from webhook.model.record import Kind, Meta, Record
from webhook.model.sharing import shared

TEXT, NUMBER, FLAG, VERSION, QUANTITY = "sibvq"
"""A trait's value is text that begins with one of these, so that 1, `true` and "1" stay different."""
UNREAD = "?"
"""The value of a trait that we don't keep or don't understand."""

# A device that has one of these may not be there for a claim that selects it.
_CAVEATS = {
    "taints": "device taints",
    "consumesCounters": "partitions of a device",
    "bindingConditions": "binding conditions of a device",
}
# Twice Kubernetes' own limits.
_MAX_DEVICES, _MAX_TRAITS = 256, 64


class Trait(Struct, frozen=True, gc=False, order=True):
    """Something that a device may have a value for."""

    section: str
    """`attributes` or `capacity`, or blank for one of the device's own fields."""
    domain: str
    name: str


DRIVER, REUSABLE = Trait("", "", "driver"), Trait("", "", "allowMultipleAllocations")
CAVEAT, IS_REMOTE = Trait("", "", "caveat"), Trait("", "", "remote")
TRUE = f"{FLAG}True"

TraitValues = tuple[str | None, ...]
"""One for each device of a slice."""


class Slice(Record, frozen=True, kw_only=True):
    driver: str
    pool: str
    generation: int
    slices_in_pool: int
    node: str
    """Blank if its devices aren't on one node."""
    names: tuple[str, ...]
    traits: tuple[Trait, ...]
    values: tuple[TraitValues, ...]
    """For each trait."""


def _attribute(written: Json) -> str:
    if "bool" in written:
        return f"{FLAG}{flag(written, 'bool')}"
    if (number := whole(written.get("int"))) is not None:
        return f"{NUMBER}{number}"
    if version := text(written, "version"):
        return VERSION + version
    return TEXT + text(written, "string") if "string" in written else UNREAD


def _capacity(written: Json) -> str:
    amount = parse_quantity(written.get("value"))
    return UNREAD if amount is None else f"{QUANTITY}{amount}"


def _traits_of(device: Json, driver: str) -> dict[tuple[str, str], str]:
    """By their section, and their name as it is written."""
    found = {("", DRIVER.name): TEXT + driver}
    for section, read in (("attributes", _attribute), ("capacity", _capacity)):
        written = mapping(device, section)
        for name in list(written)[:_MAX_TRAITS]:
            found[section, name] = read(mapping(written, name))
    if flag(device, REUSABLE.name):
        found["", REUSABLE.name] = TRUE
    for key, words in _CAVEATS.items():
        if (texts if key == "bindingConditions" else items)(device, key):
            found["", CAVEAT.name] = TEXT + words
    return found


def _read_slice(obj: Json, meta: Meta) -> Slice:
    spec = mapping(obj, "spec")
    driver, pool, node = text(spec, "driver"), mapping(spec, "pool"), text(spec, "nodeName")
    written = [each for _, each in items(spec, "devices")[:_MAX_DEVICES]]
    # v1beta1 has all but the name under `basic`.
    devices = [_traits_of(mapping(each, "basic") or each, driver) for each in written]
    columns: dict[Trait, TraitValues] = {} if node else {IS_REMOTE: (TRUE,) * len(devices)}
    for key in dict.fromkeys(key for device in devices for key in device):
        domain, _, name = str(key[1]).rpartition("/")
        trait = Trait(key[0], domain or (driver if key[0] else ""), name)
        # One device may spell out the driver's domain, and the next leave it out.
        others = columns.get(trait) or (None,) * len(devices)
        columns[trait] = tuple([each.get(key, other) for each, other in zip(devices, others, strict=True)])
    traits = tuple(sorted(columns))
    return Slice(
        meta=meta,
        driver=shared(driver),
        pool=text(pool, "name"),
        generation=whole(pool.get("generation")) or 0,
        slices_in_pool=whole(pool.get("resourceSliceCount")) or 1,
        node=node,
        names=shared(tuple([text(each, "name") for each in written])),
        traits=shared(traits),
        values=tuple([shared(columns[trait]) for trait in traits]),
    )


SLICE = Kind(
    group=GROUP,
    name="ResourceSlice",
    plural="resourceslices",
    versions=VERSIONS,
    read=_read_slice,
    namespaced=False,
)
