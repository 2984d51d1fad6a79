"""What else the cluster has: schedulers, operators and namespaces."""

import re
from collections.abc import Callable, Collection

from webhook.cluster.api import Api
from webhook.cluster.errors import NotInstalled
from webhook.cluster.scope import Scope
from webhook.config.catalog import JOBS, KINDS
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.doctor.install import DEPLOYMENT, list_if_allowed, name_of, pod_spec
from webhook.fit.pools.orders import ORDER_KINDS
from webhook.model.cluster import NAMESPACE
from webhook.model.fields import Json, items, mapping, nested, text, texts
from webhook.model.finding import NAMESPACE_MODE
from webhook.model.record import Kind
from webhook.model.selector import read_labels
from webhook.plan.policy import Stage
from webhook.schedulers import SCHEDULERS

NOT_COVERED = "not covered"

# YuniKorn has no CRD to be known by.
_SCHEDULER_LABELS = {"yunikorn": "app=yunikorn"}
# The operators that make gangs only under a flag, by the labels that their own manifests give them.
_OPERATOR_LABELS = {
    "mpi-operator": "app=mpi-operator",
    "training-operator": "control-plane=kubeflow-training-operator",
    "kuberay": "app.kubernetes.io/name in (kuberay,kuberay-operator)",
    "spark-operator": "app.kubernetes.io/name=spark-operator,app.kubernetes.io/component=controller",
}
_GANG_FLAG = re.compile(r"(?<!\S)--?(?:gang-schedul|(?:enable-|default-)?batch-scheduler)\S*(?: [^-\s]\S*)?")


async def served_kinds(api: Api) -> dict[Kind, str]:
    """With the version of each."""
    versions = {}
    for kind in (*KINDS, *ORDER_KINDS):
        try:
            versions[kind] = await api.served_version(kind)
        except NotInstalled:
            continue
    return versions


async def find_schedulers(api: Api, served: dict[Kind, str]) -> list[str]:
    found = []
    for scheduler in SCHEDULERS:
        kinds = [kind for kind in scheduler.kinds if kind.custom and kind in served]
        signs = list(dict.fromkeys(f"{kind.group}/{served[kind]}" for kind in kinds))
        if labels := _SCHEDULER_LABELS.get(scheduler.name):
            signs += map(_place, await list_if_allowed(api, DEPLOYMENT, Scope(label_selector=labels)))
        if signs:
            found.append(f"{scheduler.title}: {', '.join(signs)}")
    return found


async def find_operators(api: Api, served: Collection[Kind]) -> list[str]:
    kinds_by_group: dict[str, list[str]] = {}
    for kind in JOBS:
        if kind.custom and kind in served:
            kinds_by_group.setdefault(kind.group, []).append(kind.name)
    found = [f"{group}: {', '.join(names)}" for group, names in kinds_by_group.items()]
    for operator, labels in _OPERATOR_LABELS.items():
        for deployment in await list_if_allowed(api, DEPLOYMENT, Scope(label_selector=labels)):
            containers = items(pod_spec(deployment), "containers")
            words = (
                word for _, each in containers for key in ("command", "args") for word in texts(each, key)
            )
            flags = " ".join(_GANG_FLAG.findall(" ".join(words))) or "no gang scheduling flag"
            found.append(f"{operator}: {_place(deployment)}, with {flags}")
    return found


def _place(deployment: Json) -> str:
    return f"Deployment {text(mapping(deployment, 'metadata'), 'namespace')}/{name_of(deployment)}"


async def read_namespaces(api: Api) -> dict[str, dict[str, str]]:
    """The labels of each one that isn't being deleted."""
    return {
        name_of(obj): read_labels(nested(obj, "metadata", "labels"))
        async for obj in api.objects(NAMESPACE, Scope(metadata_only=True))
        if not mapping(obj, "metadata").get("deletionTimestamp")
    }


def mode_of(labels: dict[str, str], covers: Callable[[dict[str, str]], bool], default_mode: str) -> str:
    stage = DEFAULT_POLICY.terms(labels).stage if labels.get(NAMESPACE_MODE.key) else default_mode
    covered = stage == Stage.IGNORE or covers(labels)
    return str(stage) if covered else NOT_COVERED
