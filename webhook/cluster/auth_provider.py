"""A kubeconfig's legacy `auth-provider`, of which kubectl still has only `oidc`.

A login is used as it is stored, and never refreshed. Many issuers accept each refresh token once, so a
refresh that isn't saved to the kubeconfig would log kubectl out.
"""

import base64
import json
import time

from webhook.cluster.errors import NoCredentials
from webhook.model.fields import Json, mapping, text
from webhook.wording import quoted

_REPLACEMENTS = {"gcp": "gke-gcloud-auth-plugin", "azure": "kubelogin"}


def stored_token(provider: Json) -> str:
    name = text(provider, "name")
    if name != "oidc":
        plugin = f"the exec plugin {_REPLACEMENTS[name]}" if name in _REPLACEMENTS else "an exec plugin"
        raise NoCredentials(f"the auth provider {quoted(name)} is not supported; log in with {plugin}")
    token = text(mapping(provider, "config"), "id-token")
    if not token or _has_expired(token):
        raise NoCredentials(
            "its oidc login has expired; run a kubectl command, such as `kubectl version`, to renew it"
        )
    return token


def _has_expired(token: str) -> bool:
    try:
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
        return float(claims["exp"]) <= time.time()
    except (ValueError, LookupError, TypeError):
        # The API server is the judge of a token that we can't read.
        return False
