"""What KAI charges for a pod's device claims, and the claims that it refuses."""

from collections.abc import Iterator, Sequence

from webhook.fit.devices.claims import DeviceClaim
from webhook.fit.devices.resolving import devices_by_class, key_of, title_of
from webhook.model.claims import ClaimRef
from webhook.model.finding import Fault
from webhook.model.marks import mark_text
from webhook.model.quantity import Resources
from webhook.model.template import Template
from webhook.model.value import Basis, guess
from webhook.plan.context import Context
from webhook.plan.gang import Gang
from webhook.schedulers.kai.keys import QUEUE_NAME
from webhook.schedulers.kai.sizes import GPU
from webhook.wording import quoted

_BY_RELEASE = guess("Older KAI releases don't check.")


def _is_of_gpus(device_class: str) -> bool:
    return "gpu" in device_class.lower()


def claimed(refs: Sequence[ClaimRef], context: Context) -> Resources:
    """A claim of all of a node's devices counts as one."""
    by_class = devices_by_class(refs, context, all_counts_as=1)
    return {GPU: sum(amount for name, amount in by_class.items() if _is_of_gpus(name))}


def refused_claims(template: Template, gang: Gang, context: Context) -> Iterator[Fault]:
    """A claim of GPUs that pods share must be labelled with their queue."""
    for ref in (each for each in template.needs.claims if each.is_shared):
        claim = context.lookups.find(key_of(ref, context.meta.namespace), DeviceClaim)
        if not (claim and gang.queue and any(_is_of_gpus(name) for name, _ in claim.spec.by_class(1))):
            continue
        if mark_text(claim.meta.marks, QUEUE_NAME) != (queue := gang.queue.name).value:
            yield Fault(
                ref.field,
                f"KAI places no pod with {title_of(ref)} until its label {QUEUE_NAME.key} names the queue.",
                f"Set it to {quoted(queue.value)}.",
                f"{title_of(ref)}/kai",
                queue.basis + Basis((claim.meta.key,)) + _BY_RELEASE,
            )
