"""Finds what a pod's claims ask for."""

from collections.abc import Iterable

from webhook.fit.devices.claims import (
    CLAIM_TEMPLATE,
    COMPUTE_DOMAIN,
    DEVICE_CLAIM,
    ONE_CHANNEL,
    ClaimSpec,
    ClaimTemplate,
    ComputeDomain,
    DeviceClaim,
)
from webhook.model.claims import ClaimRef
from webhook.model.quantity import ONE, total
from webhook.model.record import Key
from webhook.plan.context import Context
from webhook.store.lookups import Lookups
from webhook.store.view import Gap
from webhook.wording import quoted


def key_of(ref: ClaimRef, namespace: str) -> Key:
    return DEVICE_CLAIM if ref.is_shared else CLAIM_TEMPLATE, namespace, ref.value


def title_of(ref: ClaimRef) -> str:
    return f"{'claim' if ref.is_shared else 'claim template'} {quoted(ref.value)}"


def spec_of(ref: ClaimRef, namespace: str, lookups: Lookups) -> ClaimSpec | Gap:
    if ref.made and (made := lookups.find((DEVICE_CLAIM, namespace, ref.made), DeviceClaim)):
        return made.spec
    found = lookups.get(key_of(ref, namespace))
    if isinstance(found, ClaimTemplate | DeviceClaim):
        return found.spec
    # NVIDIA's driver makes a ComputeDomain's template, perhaps a moment after the job has been submitted.
    if not ref.is_shared and any(lookups.each(COMPUTE_DOMAIN, namespace, ComputeDomain, ref.value)):
        return ONE_CHANNEL
    return Gap.ABSENT if found is Gap.ABSENT and not ref.made else Gap.UNKNOWN


def known_claims(refs: Iterable[ClaimRef], context: Context) -> list[tuple[ClaimRef, ClaimSpec]]:
    found = ((ref, spec_of(ref, context.meta.namespace, context.lookups)) for ref in refs)
    return [(ref, spec) for ref, spec in found if isinstance(spec, ClaimSpec)]


def shared_by_class(refs: Iterable[ClaimRef], context: Context) -> dict[str, int]:
    """The least that the claims which pods share take, as quantities. Each counts once."""
    specs = {ref.value: spec for ref, spec in known_claims((ref for ref in refs if ref.is_shared), context)}
    return total(({name: count}, ONE) for spec in specs.values() for name, count in spec.by_class(1))


def devices_by_class(refs: Iterable[ClaimRef], context: Context, all_counts_as: int = 0) -> dict[str, int]:
    """What queues charge for one pod's own claims, as quantities. None counts a request with alternatives."""
    found: dict[str, int] = {}
    for _, spec in known_claims((ref for ref in refs if not ref.is_shared), context):
        for name, count in spec.by_class(all_counts_as):
            found[name] = found.get(name, 0) + count * ONE
    return found
