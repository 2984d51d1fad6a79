"""Which kinds of job Kueue manages."""

from webhook.model.record import Kind
from webhook.model.value import CERTAIN, Basis, guess

_SHIPPED_GROUPS = (
    *("", "apps", "batch", "jobset.x-k8s.io", "kubeflow.org", "leaderworkerset.x-k8s.io", "ray.io"),
    *("trainer.kubeflow.org", "workload.codeflare.dev"),
)
_OPT_IN_GROUPS = {"sparkoperator.k8s.io": guess("That is, if Kueue's Spark integration is on.")}


def integration_for(kind: Kind) -> Basis | None:
    """How sure it is that Kueue manages the kind. None if Kueue has no integration for it."""
    return CERTAIN if kind.group in _SHIPPED_GROUPS else _OPT_IN_GROUPS.get(kind.group)
