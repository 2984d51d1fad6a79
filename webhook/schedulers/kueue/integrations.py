"""Which jobs Kueue manages, by their kind and their namespace."""

from msgspec import Struct

from webhook.model.cluster import NAMESPACE_NAME_LABEL
from webhook.model.group import Group
from webhook.model.record import Kind, Meta, owned_tag
from webhook.model.selector import Selector
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.context import Context
from webhook.schedulers.kueue.config import KueueConfig, config_of
from webhook.schedulers.kueue.workload import WORKLOAD
from webhook.wording import quoted

_TRAINING_KINDS = ("PyTorchJob", "TFJob", "XGBoostJob", "PaddleJob", "JAXJob")
_SPARK = "sparkoperator.k8s.io/sparkapplication"
_LEADER_WORKER_SET = "leaderworkerset.x-k8s.io/leaderworkerset"
# By group and kind: the name in `integrations.frameworks`. A schedule has that of its runs.
_FRAMEWORKS = {
    ("", "Pod"): "pod",
    ("apps", "Deployment"): "deployment",
    ("apps", "ReplicaSet"): "deployment",
    ("apps", "StatefulSet"): "statefulset",
    ("batch", "CronJob"): "batch/job",
    ("sparkoperator.k8s.io", "ScheduledSparkApplication"): _SPARK,
    **{
        (group, name): f"{group}/{name.lower()}"
        for group, names in {
            "batch": ("Job",),
            "jobset.x-k8s.io": ("JobSet",),
            "kubeflow.org": ("MPIJob", *_TRAINING_KINDS),
            "leaderworkerset.x-k8s.io": ("LeaderWorkerSet",),
            "ray.io": ("RayCluster", "RayJob", "RayService"),
            "sparkoperator.k8s.io": ("SparkApplication",),
            "trainer.kubeflow.org": ("TrainJob",),
            "workload.codeflare.dev": ("AppWrapper",),
        }.items()
        for name in names
    },
}
_OFF_AS_SHIPPED = {
    _SPARK: guess("This assumes Kueue manages Spark jobs."),
    **{
        _FRAMEWORKS["kubeflow.org", name]: guess(f"This assumes Kueue manages {name}s.")
        for name in _TRAINING_KINDS
    },
}
_BY_THEIR_PODS = frozenset(("deployment", "statefulset", _LEADER_WORKER_SET))
# Each of these is managed, with its own integration off, through what it makes or what makes it.
_STAND_INS = {
    "ray.io/rayjob": {"ray.io/raycluster"},
    "ray.io/rayservice": {"ray.io/raycluster"},
    "statefulset": {_LEADER_WORKER_SET},
    "pod": _BY_THEIR_PODS,
}
_THROUGH_ANOTHER = guess("This assumes Kueue manages the Jobs or pods that it creates.")
_IN_THIS_NAMESPACE = guess("This assumes Kueue manages this namespace.")
_NO_OWN_INTEGRATION = guess("This assumes your cluster hasn't added one.")


class Unmanaged(Struct, frozen=True):
    """Why Kueue ignores a job's labels."""

    reason: str
    """A clause."""
    fix: str
    basis: Basis


def selects_namespace(selector: Selector, context: Context) -> tuple[bool | None, Basis]:
    """None if that takes the namespace's labels, and they are unknown."""
    if selector.label_keys() <= {NAMESPACE_NAME_LABEL}:
        return selector.matches({NAMESPACE_NAME_LABEL: context.meta.namespace}), CERTAIN
    namespace = context.namespace()
    return (selector.matches(namespace.labels), context.namespace_basis()) if namespace else (None, CERTAIN)


def _has_stand_in(meta: Meta, framework: str, config: KueueConfig) -> bool:
    is_bare = meta.owner is None and not meta.kind.custom
    return not (is_bare or config.frameworks.isdisjoint(_STAND_INS.get(framework, ())))


def _framework_of(kind: Kind) -> str | None:
    return _FRAMEWORKS.get((kind.group, kind.name))


def _in_namespace(framework: str, config: KueueConfig, basis: Basis, context: Context) -> Basis | Unmanaged:
    is_selected, its_labels = selects_namespace(config.namespaces, context)
    if is_selected:
        return basis + its_labels
    # Kueue has never gated the pods of another namespace.
    skips = config.skips_other_namespaces or framework == "pod" or framework in _BY_THEIR_PODS
    if is_selected is False and skips:
        reason = f"Kueue doesn't manage namespace {quoted(context.meta.namespace)}"
        return Unmanaged(reason, "Remove it, or ask an admin about managedJobsNamespaceSelector.", basis)
    return basis if config.skips_other_namespaces is False and not skips else basis + _IN_THIS_NAMESPACE


def _by_configuration(meta: Meta, context: Context) -> Basis | Unmanaged:
    kind, framework = meta.kind, _framework_of(meta.kind)
    config, basis = config_of(context)
    if config and (kind.group, kind.name) in config.external_kinds:
        return basis
    if framework is None:
        reason = f"Kueue has no integration for a {kind.display}"
        fix = "Remove it, or wrap the job in an AppWrapper."
        return Unmanaged(reason, fix, basis if config else _NO_OWN_INTEGRATION)
    if config is None:
        return basis + _OFF_AS_SHIPPED.get(framework, CERTAIN)
    if framework in config.frameworks:
        return _in_namespace(framework, config, basis, context)
    if _has_stand_in(meta, framework, config):
        return _in_namespace(framework, config, basis + _THROUGH_ANOTHER, context)
    reason = f"Kueue's integration {quoted(framework)} is off"
    return Unmanaged(reason, "Remove it, or ask an admin to add that to integrations.frameworks.", basis)


def integration_for(meta: Meta, context: Context) -> Basis | Unmanaged:
    """How sure it is that Kueue manages the job, once that names a queue. A Workload of its own proves it."""
    expected = _by_configuration(meta, context)
    if context.creating or not meta.uid or not (isinstance(expected, Unmanaged) or expected.guess):
        return expected
    own = next(context.lookups.each(WORKLOAD, meta.namespace, Group, owned_tag(meta.uid)), None)
    return Basis((own.meta.key,)) if own else expected


def surely_manages(meta: Meta, context: Context) -> Basis | None:
    """For a job that names no queue, which every release leaves alone outside its namespaces."""
    managed, (config, _) = _by_configuration(meta, context), config_of(context)
    if isinstance(managed, Unmanaged) or managed.guess or _framework_of(meta.kind) is None:
        return None
    return managed if config is None or selects_namespace(config.namespaces, context)[0] else None
