"""Finds the API server, and who to be there."""

import os
from pathlib import Path
from urllib.parse import quote

from kubernetes_asyncio import config
from kubernetes_asyncio.client import Configuration
from kubernetes_asyncio.config import incluster_config

from webhook.cluster.auth_provider import stored_token
from webhook.cluster.errors import NoCredentials
from webhook.cluster.exec_plugin import log_in
from webhook.cluster.kubeconfig import DEFAULT_KUBECONFIG, KubeContext, read_context
from webhook.cluster.proxies import proxy_for
from webhook.model.fields import Json, mapping, text, texts

_TOKEN = "BearerToken"

Headers = list[tuple[str, str]]


class Credentials:
    def __init__(self, kubeconfig: str | None, context: str | None, like_kubectl: bool) -> None:
        """In a pod, kubectl prefers ~/.kube/config to the service account. A server does the opposite."""
        asked_for = kubeconfig or os.environ.get("KUBECONFIG")
        from_home = context or (like_kubectl and os.path.exists(os.path.expanduser(DEFAULT_KUBECONFIG)))
        self._of_pod = "KUBERNETES_SERVICE_HOST" in os.environ and not (asked_for or from_home)
        self._paths = asked_for or DEFAULT_KUBECONFIG
        self._context = context
        self._impersonation: Headers = []
        self.namespace = ""
        """Where kubectl would put an object that names none. Blank if nothing says."""
        self.configuration = Configuration()
        # Otherwise aiohttp adds a password from ~/.netrc, or fails because there is a token already.
        self.configuration.trust_env = False
        # From 3.13, Python demands extensions that the CAs of many clusters lack. Go does not.
        self.configuration.disable_strict_ssl_verification = True

    async def load(self) -> None:
        """Called again, it rereads the token or reruns the exec plugin. It never writes a kubeconfig."""
        if self._of_pod:
            self._load_service_account()
        else:
            await self._load_context(read_context(self._paths, self._context))
        self.configuration.proxy = self.configuration.proxy or proxy_for(str(self.configuration.host))

    async def headers(self) -> Headers:
        token = await self.configuration.get_api_key_with_prefix(_TOKEN)
        # A token file usually ends in a line break, which no header may hold.
        return [("Authorization", token.strip()), *self._impersonation] if token else self._impersonation

    def _load_service_account(self) -> None:
        namespace_file = Path(incluster_config.SERVICE_TOKEN_FILENAME).with_name("namespace")
        try:
            config.load_incluster_config(self.configuration)
            self.namespace = namespace_file.read_text().strip() if namespace_file.exists() else ""
        except (config.ConfigException, OSError) as error:
            raise NoCredentials(f"cannot use the pod's service account: {error}") from error

    async def _load_context(self, context: KubeContext) -> None:
        # A renewal must stay with this cluster, even if the current context has been switched since.
        self._context = context.name
        self.namespace = context.namespace
        self._impersonation = _impersonation(context.user)
        if any(not f"{value}".isprintable() for _, value in self._impersonation):
            raise NoCredentials(f"cannot use {self._paths}: an `as` field holds a control character")
        try:
            only_this = {
                "current-context": "chosen",
                "contexts": [{"name": "chosen", "context": {"cluster": "chosen", "user": "chosen"}}],
                "clusters": [{"name": "chosen", "cluster": context.cluster}],
                "users": [{"name": "chosen", "user": await _logged_in(context)}],
            }
            await config.load_kube_config_from_dict(only_this, client_configuration=self.configuration)
        except (NoCredentials, config.ConfigException, OSError) as error:
            raise NoCredentials(f"cannot use {self._paths}: {' '.join(str(error).split())}") from error
        except Exception as error:
            # The loader fails on a malformed entry in many ways, and its message may quote a secret.
            reason = f"not a valid kubeconfig ({type(error).__name__})"
            raise NoCredentials(f"cannot use {self._paths}: {reason}") from error


async def _logged_in(context: KubeContext) -> Json:
    """The user, with plain credentials only.

    The client library's own logins must never run: it sends secrets to an issuer that it hasn't verified.
    """
    user = {key: value for key, value in context.user.items() if key not in ("auth-provider", "exec")}
    if "auth-provider" in context.user:
        return user | {"token": stored_token(mapping(context.user, "auth-provider"))}
    if "exec" in context.user:
        return user | await log_in(mapping(context.user, "exec"), context.cluster)
    return user


def _impersonation(user: Json) -> Headers:
    """Groups without a user are sent too, so that the request is refused and not made with full rights."""
    extra = mapping(user, "as-user-extra")
    headers = [
        ("Impersonate-User", str(user.get("as", ""))),
        ("Impersonate-Uid", text(user, "as-uid")),
        *(("Impersonate-Group", group) for group in texts(user, "as-groups")),
        *((f"Impersonate-Extra-{quote(str(key), '')}", each) for key in extra for each in texts(extra, key)),
    ]
    return [(name, value) for name, value in headers if value]
