"""What Kueue charges for a pod's device claims, and the claims that it refuses."""

from collections.abc import Iterator

from webhook.fit.devices.claimed import count_of
from webhook.fit.devices.claims import ClaimSpec
from webhook.fit.devices.resolving import devices_by_class, key_of, spec_of, title_of
from webhook.fit.devices.selecting import selecting_of
from webhook.fit.pools.growth import may_grow
from webhook.model.claims import ClaimRef
from webhook.model.finding import Fault
from webhook.model.quantity import Resources, total
from webhook.model.template import Template
from webhook.model.value import Basis, guess
from webhook.plan.context import Context
from webhook.schedulers.kueue.config import KueueConfig, config_of
from webhook.wording import capitalized, quoted

_BY_RELEASE = guess("Before 0.18, Kueue ignores claims.")


def claimed(template: Template, config: KueueConfig, context: Context) -> Resources:
    """Under the names of its `deviceClassMappings`."""
    if not config.device_resources or config.reads_claims is False:
        return {}
    return total(
        ({config.device_resources[name]: amount}, 1)
        for name, amount in devices_by_class(template.needs.claims, context).items()
        if name in config.device_resources and name not in config.metered_classes
    )


def _unsupported(spec: ClaimSpec) -> str:
    if any(each.is_first_available for each in spec.requests):
        return "firstAvailable"
    if any(each.has_admin_access for each in spec.choices):
        return "adminAccess"
    return "allocationMode All" if any(each.count is None for each in spec.choices) else ""


def _has_too_few_devices(spec: ClaimSpec, context: Context) -> bool:
    """Kueue holds a claim with selectors against today's devices, so no autoscaler hears of its pods."""
    selecting = selecting_of(context)
    for choice in (each for each in spec.choices if each.selectors):
        selected, inventory = selecting.selected(choice), selecting.inventory
        if (
            selected
            and inventory
            and count_of(inventory.totals, selected.matches.possible) < (choice.count or 1)
        ):
            # On a cluster that doesn't grow, `pod-fits-no-node` says more.
            return may_grow(context)
    return False


def _refusal(ref: ClaimRef, config: KueueConfig | None, context: Context) -> tuple[str, str] | None:
    """The problem and its fix."""
    if config and config.reads_claims is False:
        return "Kueue is set to refuse every pod with device claims.", "Have KueueDRAIntegration turned on."
    if ref.is_shared:
        return "Kueue doesn't admit pods that have a resourceClaimName.", "Use a ResourceClaimTemplate."
    spec, who = spec_of(ref, context.meta.namespace, context.lookups), capitalized(title_of(ref))
    if not isinstance(spec, ClaimSpec):
        return None
    if form := _unsupported(spec):
        return f"{who} uses {form}, which Kueue doesn't admit.", "Ask for a fixed count of one DeviceClass."
    for name in (each.device_class for each in spec.choices):
        if config and name not in config.device_resources:
            problem = f"Kueue has no mapping for DeviceClass {quoted(name)}, so it won't admit the pods."
            return problem, "Have it added to deviceClassMappings."
    if _has_too_few_devices(spec, context):
        problem = f"{who} selects too few of today's devices, so Kueue won't admit it and no node is added."
        return problem, "Select by class, or have a first node added."
    return None


def refused_claims(template: Template, context: Context) -> Iterator[Fault]:
    config, basis = config_of(context)
    if config and config.ignores_claims:
        return
    # A release that has none of these settings lets any claim through.
    if not (config and (config.device_resources or config.reads_claims is not None)):
        basis += _BY_RELEASE
    for ref in template.needs.claims:
        if refusal := _refusal(ref, config, context):
            rests_on = basis if ref.is_shared else basis + Basis((key_of(ref, context.meta.namespace),))
            yield Fault(ref.field, *refusal, f"{title_of(ref)}/kueue", rests_on)
