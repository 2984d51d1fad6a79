"""Reads the objects of an install. It starts from the cluster-wide ones, so any namespace will do."""

from collections.abc import Mapping
from statistics import mode
from typing import Literal
from urllib.parse import SplitResult, urlsplit

from msgspec import Struct

from webhook.cluster.api import Api
from webhook.cluster.errors import Forbidden
from webhook.cluster.scope import Scope
from webhook.model.fields import Json, items, mapping, nested, text, whole
from webhook.model.record import Kind, Record
from webhook.model.selector import read_selector
from webhook.registration import NAME, NAMESPACE, WATCH_NAME
from webhook.store.view import Gap

MUTATING, VALIDATING = "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"
WEBHOOK_SUFFIX = ".gangkeeper.io"
APPLY_MANIFESTS = "Apply the manifests of the release that is running: helm upgrade, or kubectl apply -k."

Found = Json | Literal[Gap.ABSENT, Gap.UNKNOWN]
"""An object. It is unknown if the user may not read it."""


def built_in(group: str, name: str, namespaced: bool = True) -> Kind:
    """A kind that doctor reads or sends as plain JSON."""
    return Kind(
        group=group,
        name=name,
        plural=f"{name.lower()}s",
        versions=("v1",),
        read=lambda _, meta: Record(meta=meta),
        namespaced=namespaced,
        custom=False,
    )


DEPLOYMENT = built_in("apps", "Deployment")
_CLUSTER_ROLE_BINDING = built_in("rbac.authorization.k8s.io", "ClusterRoleBinding", namespaced=False)


class Webhook(Struct, frozen=True):
    """One of our entries in a webhook configuration."""

    kind: str
    configuration: str
    entry: Json

    @property
    def name(self) -> str:
        return text(self.entry, "name")

    @property
    def title(self) -> str:
        return f"{self.name} ({'mutating' if self.kind == MUTATING else 'validating'})"

    @property
    def route(self) -> str:
        """The one that it should call."""
        return "mutate" if self.kind == MUTATING else "validate"

    @property
    def path(self) -> str:
        return text(self.service, "path") if self.service else self._url.path

    @property
    def _url(self) -> SplitResult:
        return urlsplit(text(mapping(self.entry, "clientConfig"), "url"))

    @property
    def service(self) -> Json:
        """Empty if it is called by URL."""
        return nested(self.entry, "clientConfig", "service")

    @property
    def address(self) -> tuple[str, int]:
        """The name that the certificate must have, and the port."""
        if service := self.service:
            return f"{text(service, 'name')}.{text(service, 'namespace')}.svc", whole(
                service.get("port")
            ) or 443
        return self._url.hostname or "", self._url.port or 443

    @property
    def ca_bundle(self) -> str:
        """In base64."""
        return text(mapping(self.entry, "clientConfig"), "caBundle")

    def covers(self, namespace_labels: Mapping[str, str]) -> bool:
        return read_selector(mapping(self.entry, "namespaceSelector")).matches(namespace_labels)


def _typical(webhooks: list[Webhook]) -> Webhook:
    """One that calls the address that most do, so that a single wrong webhook doesn't mislead every check."""
    address = mode(each.address for each in webhooks)
    return next(each for each in webhooks if each.address == address)


class Install(Struct, frozen=True, kw_only=True):
    webhooks: list[Webhook]
    other_mutating: list[Json]
    """The MutatingWebhookConfigurations that aren't ours."""
    namespace: str
    service: Found
    deployment: Found
    pods: list[Json]
    account_name: str
    account: Found
    secret_name: str
    secret: Found
    policy_name: str
    policy: Found
    """The ConfigMap."""
    watch: Found
    """The Deployment of `gangkeeper watch`."""

    @property
    def has_no_webhook(self) -> bool:
        """Nothing of it is there, so it was left out on purpose and hasn't merely lost a part."""
        return not self.webhooks and self.deployment is Gap.ABSENT and self.service is Gap.ABSENT

    @property
    def address(self) -> tuple[str, int]:
        return _typical(self.webhooks).address

    @property
    def outside_address(self) -> tuple[str, int] | None:
        """Where the API server calls, if that is not a pod: a URL, or a Service of type ExternalName."""
        if not self.webhooks:
            return None
        host, port = self.address
        if not _typical(self.webhooks).service:
            return host, port
        alias = "" if isinstance(self.service, Gap) else text(mapping(self.service, "spec"), "externalName")
        return (alias, port) if alias else None


def logs_command(namespace: str, app: str) -> str:
    return f"kubectl -n {namespace} logs -l app.kubernetes.io/name={app}"


def name_of(obj: Json) -> str:
    return text(mapping(obj, "metadata"), "name")


def pod_spec(deployment: Json) -> Json:
    return nested(deployment, "spec", "template", "spec")


def policy_text(config_map: Json) -> str:
    return text(mapping(config_map, "data"), "policy.yaml")


async def read_install(api: Api) -> Install:
    """Raises `Forbidden` only for the webhook configurations, without which nothing can be said."""
    webhooks, other_mutating = await _read_webhooks(api)
    namespace, name = await _find_home(api, webhooks)

    async def read(kind: str, name: str) -> Found:
        return await read_object(api, built_in("", kind), namespace, name)

    deployment = await read_object(api, DEPLOYMENT, namespace, name)
    spec = {} if isinstance(deployment, Gap) else pod_spec(deployment)
    account_name = text(spec, "serviceAccountName") or NAME
    secret_name = text(nested(_volumes(deployment), "tls", "secret"), "secretName") or f"{NAME}-tls"
    policy_name = await _policy_name(api, namespace, deployment)
    return Install(
        webhooks=webhooks,
        other_mutating=other_mutating,
        namespace=namespace,
        service=await read("Service", name),
        deployment=deployment,
        pods=await read_pods(api, namespace, NAME),
        account_name=account_name,
        account=await read("ServiceAccount", account_name),
        secret_name=secret_name,
        secret=await read("Secret", secret_name),
        policy_name=policy_name,
        policy=await read("ConfigMap", policy_name),
        watch=await read_object(api, DEPLOYMENT, namespace, WATCH_NAME),
    )


async def read_pods(api: Api, namespace: str, app: str) -> list[Json]:
    scope = Scope(namespace=namespace, label_selector=f"app.kubernetes.io/name={app}")
    return await list_if_allowed(api, built_in("", "Pod"), scope)


async def find_policy(api: Api) -> tuple[str, str | Gap]:
    """The ConfigMap's NAMESPACE/NAME and its text. Whatever the user may not read has its shipped name."""
    try:
        webhooks, _ = await _read_webhooks(api)
    except Forbidden:
        webhooks = []
    namespace, name = await _find_home(api, webhooks)
    policy_name = await _policy_name(api, namespace, await read_object(api, DEPLOYMENT, namespace, name))
    found = await read_object(api, built_in("", "ConfigMap"), namespace, policy_name)
    return f"{namespace}/{policy_name}", found if isinstance(found, Gap) else policy_text(found)


async def _read_webhooks(api: Api) -> tuple[list[Webhook], list[Json]]:
    """Ours, and the MutatingWebhookConfigurations that aren't."""
    webhooks, other_mutating = [], []
    for kind in (MUTATING, VALIDATING):
        async for obj in api.objects(built_in("admissionregistration.k8s.io", kind, namespaced=False)):
            ours = [
                entry for _, entry in items(obj, "webhooks") if text(entry, "name").endswith(WEBHOOK_SUFFIX)
            ]
            webhooks += [Webhook(kind, name_of(obj), entry) for entry in ours]
            if kind == MUTATING and not ours:
                other_mutating.append(obj)
    return webhooks, other_mutating


async def _find_home(api: Api, webhooks: list[Webhook]) -> tuple[str, str]:
    """The install's namespace, and the name of the webhook's Service and Deployment."""
    if webhooks:
        called = _typical(webhooks).service
        return text(called, "namespace") or NAMESPACE, text(called, "name") or NAME
    # Not by a Deployment's labels, which any tenant could copy.
    binding = await read_object(api, _CLUSTER_ROLE_BINDING, "", WATCH_NAME)
    subjects = () if isinstance(binding, Gap) else items(binding, "subjects")
    return next((text(each, "namespace") for _, each in subjects), "") or NAMESPACE, NAME


def _volumes(deployment: Found) -> Json:
    spec = {} if isinstance(deployment, Gap) else pod_spec(deployment)
    return {text(volume, "name"): volume for _, volume in items(spec, "volumes")}


async def _policy_name(api: Api, namespace: str, deployment: Found) -> str:
    """The one that the webhook's Deployment mounts, or else that of watch."""
    if deployment is Gap.ABSENT:
        deployment = await read_object(api, DEPLOYMENT, namespace, WATCH_NAME)
    return text(nested(_volumes(deployment), "policy", "configMap"), "name") or f"{NAME}-policy"


async def read_object(api: Api, kind: Kind, namespace: str, name: str) -> Found:
    try:
        return await api.get(kind, namespace, name) or Gap.ABSENT
    except Forbidden:
        return Gap.UNKNOWN


async def list_if_allowed(api: Api, kind: Kind, scope: Scope) -> list[Json]:
    try:
        return [obj async for obj in api.objects(kind, scope)]
    except Forbidden:
        return []
