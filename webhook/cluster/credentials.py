"""Finds the API server, and who to be there."""

import os

from kubernetes_asyncio import config
from kubernetes_asyncio.client import Configuration

from webhook.cluster.errors import NoCredentials

TOKEN = "BearerToken"
_DEFAULT_KUBECONFIG = "~/.kube/config"


async def load_credentials(kubeconfig: str | None, configuration: Configuration) -> None:
    """A kubeconfig that was asked for comes first, then the pod's service account, then ~/.kube/config."""
    paths = kubeconfig or os.environ.get("KUBECONFIG")
    if not paths and "KUBERNETES_SERVICE_HOST" in os.environ:
        try:
            config.load_incluster_config(configuration)
        except (config.ConfigException, OSError) as error:
            raise NoCredentials(f"cannot use the pod's service account: {error}") from error
        return

    paths = paths or _DEFAULT_KUBECONFIG
    if not any(os.path.exists(os.path.expanduser(path)) for path in paths.split(os.pathsep)):
        raise NoCredentials(f"no kubeconfig at {paths}; pass --kubeconfig or set KUBECONFIG")
    try:
        await config.load_kube_config(paths, client_configuration=configuration)
    except (config.ConfigException, OSError) as error:
        raise NoCredentials(f"cannot use {paths}: {' '.join(str(error).split())}") from error
    except Exception as error:
        # The loader trips over a malformed file in many ways, and a parser's message may quote a secret.
        raise NoCredentials(f"cannot use {paths}: not a valid kubeconfig ({type(error).__name__})") from error
    if TOKEN in configuration.api_key:
        # A token file usually ends in a line break, which no header may hold.
        configuration.api_key[TOKEN] = configuration.api_key[TOKEN].strip()
