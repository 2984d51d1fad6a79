"""What the server tells `gangkeeper doctor` about itself."""

from collections.abc import Mapping
from importlib.metadata import version

from webhook.cluster.cache import WatchState
from webhook.cluster.watches import Watches
from webhook.plan.policy import Policy
from webhook.registration.probe import ServerStatus
from webhook.wording import clipped

# The API server cuts warnings short once a request's add up to 4,096 characters, and a pod gets two of ours.
_MAX_REASON, _MAX_RESOURCES = 300, 10


def server_status(
    route: str,
    policy: Policy,
    certificate_expiry: float,
    refusals: Mapping[str, str],
    cluster: Watches | None,
) -> ServerStatus:
    """`refusals` says, for each reloaded file, why it isn't in use, or is blank."""
    caches = cluster.watched() if cluster else {}
    forbidden = [
        kind.resource for kind in caches if any(each.state is WatchState.FORBIDDEN for each in caches[kind])
    ]
    return ServerStatus(
        route=route,
        version=version("gangkeeper"),
        default_mode=policy.terms({}).stage,
        certificate_expiry=certificate_expiry,
        refused_files={file: _told(file, reason) for file, reason in refusals.items() if reason},
        forbidden=forbidden[:_MAX_RESOURCES],
    )


def _told(file: str, reason: str) -> str:
    """Any tenant can ask, and a policy's error may quote another tenant's names."""
    return "Its log says why." if file == "policy" else _short(reason)


def _short(reason: str) -> str:
    """Escaped before it is clipped, since JSON would spend up to twelve characters on one."""
    return clipped(reason.encode("ascii", "backslashreplace").decode(), _MAX_REASON)
