"""What Kueue charges a queue for one pod, once its configuration has dropped and transformed resources."""

from webhook.fit.devices.claims import DEVICE_CLASS, DeviceClass
from webhook.model.quantity import ONE, Resources, total
from webhook.model.template import Template
from webhook.model.value import Basis, guess
from webhook.plan.context import Context
from webhook.schedulers.kueue.claims import claimed
from webhook.schedulers.kueue.config import KueueConfig, config_of

_AS_SHIPPED = guess("This assumes Kueue counts it.")
_NOT_MAPPED = guess("This assumes Kueue maps it to no DeviceClass.")


def _transformed(requests: Resources, config: KueueConfig) -> Resources:
    kept, made = {}, []
    for name, amount in requests.items():
        if rule := config.transformations.get(name):
            made.append((rule.outputs, amount * requests.get(rule.multiply_by, ONE)))
        if rule is None or rule.keeps_input:
            kept[name] = amount
    # Outputs may cancel each other, but never what the pod asked for itself.
    outputs = {name: max(amount, 0) // ONE**2 for name, amount in total(made).items()}
    return total([(kept, 1), (outputs, 1)])


def charged(template: Template, context: Context) -> Resources:
    config, _ = config_of(context)
    requests = template.size.queued_requests
    if config and (config.excluded_prefixes or config.transformations):
        excluded = config.excluded_prefixes
        requests = _transformed(
            {name: each for name, each in requests.items() if not name.startswith(excluded)}, config
        )
    devices = claimed(template, config, context) if config and template.needs.claims else None
    return total([(requests, 1), (devices, 1)]) if devices else requests


def _may_be_renamed(resource: str, config: KueueConfig, context: Context) -> bool:
    """From 0.19, an extended resource that a mapped DeviceClass serves is charged under another name."""
    others = {name for name, mapped in config.device_resources.items() if mapped != resource}
    if not others or "/" not in resource:
        return False
    lookups = context.lookups
    if not lookups.knows_all(DEVICE_CLASS):
        return True
    return any(each.meta.name in others for each in lookups.each(DEVICE_CLASS, "", DeviceClass, resource))


def charge_basis(resource: str, context: Context) -> Basis:
    """That Kueue charges this resource as `charged` says."""
    config, basis = config_of(context)
    if config is None:
        return basis + _AS_SHIPPED
    return basis + _NOT_MAPPED if _may_be_renamed(resource, config, context) else basis


def must_be_covered(context: Context) -> bool:
    """Whether a request that the ClusterQueue has no quota for holds a job back."""
    config, _ = config_of(context)
    return not (config and config.ignores_uncovered)
