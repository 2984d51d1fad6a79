"""What one claim means for the pods that mount it."""

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.record import Key, Kind
from webhook.model.shape import JobShape
from webhook.model.value import CERTAIN, Basis
from webhook.model.volumes import (
    NO_PROVISIONER,
    STORAGE_CLASS,
    STORAGE_DRIVER,
    VOLUME,
    VOLUME_CLAIM,
    NodeTerms,
    StorageClass,
    StorageDriver,
    Volume,
    VolumeClaim,
    class_tag,
    free_tag,
    reserved_tag,
)
from webhook.plan.gang_plan import GangPlan
from webhook.store.lookups import Lookups
from webhook.store.view import Gap
from webhook.wording import quoted


class Mount(Struct, frozen=True, gc=False, kw_only=True):
    reach: NodeTerms = ()
    """The nodes that can mount it. Empty for any."""
    zones: tuple[NodeTerms, ...] = ()
    """More of the same, from labels that not every scheduler reads."""
    is_settled: bool = False
    """Nothing that we can't see decides which nodes those are."""
    is_bound: bool = False
    for_one_pod: bool = False
    for_one_node: bool = False
    """It is attached to one node at a time. No scheduler knows that, so a pod elsewhere just never starts."""
    never_binds: str = ""
    """Why it gets no volume until someone acts, as a clause."""
    basis: Basis = CERTAIN


_UNKNOWN = Mount()


def _key(kind: Kind, name: str) -> Key:
    return kind, "", name


def _bound(claim: VolumeClaim, lookups: Lookups) -> Mount:
    key = _key(VOLUME, claim.volume)
    volume = lookups.get(key)
    if volume is Gap.ABSENT:
        return Mount(never_binds="names a volume that doesn't exist", basis=Basis((key,)))
    if not isinstance(volume, Volume):
        return _UNKNOWN
    attaches, is_settled = volume.is_disk and not volume.is_shared, True
    if volume.driver and not volume.is_shared:
        driver = lookups.get(_key(STORAGE_DRIVER, volume.driver))
        # Kubernetes attaches the volumes of a driver that hasn't said otherwise.
        attaches = driver.attaches if isinstance(driver, StorageDriver) else driver is Gap.ABSENT
        is_settled = driver is not Gap.UNKNOWN
    return Mount(
        reach=volume.affinity,
        zones=volume.zones,
        is_settled=is_settled,
        is_bound=True,
        for_one_node=attaches,
        basis=Basis((key,)),
    )


def _unbound(claim: VolumeClaim, name: str, lookups: Lookups) -> Mount:
    """`name` is that of its class. A volume that exists may serve it, whatever the class says."""
    key = _key(STORAGE_CLASS, name)
    found = lookups.get(key) if name else Gap.ABSENT
    if (
        found is Gap.UNKNOWN
        or not lookups.knows_all(VOLUME)
        or lookups.has_any(VOLUME, reserved_tag(claim.meta.name))
    ):
        return _UNKNOWN
    basis = Basis((key,)) if name else CERTAIN
    if not isinstance(found, StorageClass) or found.provisioner == NO_PROVISIONER:
        # One that is in use may be released, and made anew.
        if lookups.has_any(VOLUME, class_tag(name)):
            return _UNKNOWN
        if isinstance(found, StorageClass):
            problem = f"uses StorageClass {quoted(name)}, which has no provisioner and no volumes"
        else:
            problem = f"names StorageClass {quoted(name)}, which doesn't exist"
        return Mount(
            never_binds=problem if name else "has no StorageClass, and every volume has one", basis=basis
        )
    if lookups.has_any(VOLUME, free_tag(name)):
        return _UNKNOWN
    # A provisioner that isn't a CSI driver makes volumes of some other kind.
    driver = lookups.peek(_key(STORAGE_DRIVER, found.provisioner))
    is_shared = not {"ReadWriteMany", "ReadOnlyMany"}.isdisjoint(claim.modes)
    return Mount(
        reach=found.topologies if found.waits_for_a_pod else (),
        is_settled=found.waits_for_a_pod,
        for_one_node=isinstance(driver, StorageDriver) and driver.attaches and not is_shared,
        basis=basis,
    )


def mount_of(claim: VolumeClaim, lookups: Lookups) -> Mount:
    if claim.volume:
        mount = _bound(claim, lookups)
    else:
        mount = _UNKNOWN if claim.storage_class is None else _unbound(claim, claim.storage_class, lookups)
    return replace(
        mount, for_one_pod="ReadWriteOncePod" in claim.modes, basis=Basis((claim.meta.key,)) + mount.basis
    )


def mount_in(plan: GangPlan, name: str) -> Mount:
    """That of a claim in the plan's namespace."""
    context, job = plan.context, plan.subject
    if (Mount, name) not in context.memo:
        is_to_come = isinstance(job, JobShape) and (VOLUME_CLAIM, name) in job.creates
        claim = None if is_to_come else context.lookups.find(context.key(VOLUME_CLAIM, name), VolumeClaim)
        context.memo[Mount, name] = mount_of(claim, context.lookups) if claim else _UNKNOWN
    mount: Mount = context.memo[Mount, name]
    return mount
