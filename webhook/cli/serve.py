"""`gangkeeper serve`."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

_Command = Callable[..., None]
_FILE = click.Path(path_type=Path)


class _Port(click.IntRange):
    def __init__(self) -> None:
        super().__init__(1, 65535)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # Kubernetes sets GANGKEEPER_PORT=tcp://... in every pod beside a Service named gangkeeper.
        if param and ctx and isinstance(value, str) and value.startswith("tcp://"):
            value = param.get_default(ctx)
        return super().convert(value, param, ctx)


def _namespaces(_context: click.Context, _flag: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if not re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", name):
            raise click.BadParameter(
                f"{name!r} is not a namespace's name. Repeat the flag for each namespace."
            )
    return names


def _option(flag: str, **settings: Any) -> Callable[[_Command], _Command]:
    variable = "GANGKEEPER_" + flag.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **settings)


@click.command("serve")
@_option("--host", metavar="ADDRESS", help="Where both ports listen. All addresses if not given.")
@_option("--port", type=_Port(), metavar="PORT", default=8443, help="HTTPS: /mutate and /validate.")
@_option(
    "--metrics-port", type=_Port(), metavar="PORT", default=8080, help="HTTP: /healthz, /readyz and /metrics."
)
@_option("--tls-cert", type=_FILE, required=True, help="PEM certificate. Reloaded when it changes.")
@_option("--tls-key", type=_FILE, required=True, help="Its PEM key.")
@_option(
    "--client-ca",
    type=_FILE,
    help="Serve only callers with a certificate from a CA in this PEM file, whatever their address.",
)
@_option(
    "--trusted-namespace",
    metavar="NAME",
    multiple=True,
    callback=_namespaces,
    help="Pods of this namespace may call, like those of kube-system and gangkeeper's own. Repeatable.",
)
@_option("--config", type=_FILE, help="Policy file. Reloaded when it changes.")
@_option(
    "--kubeconfig", metavar="PATH", help="Else KUBECONFIG, the pod's service account, or ~/.kube/config."
)
@_option("--context", metavar="NAME", help="The kubeconfig's context. Else its current one.")
@_option(
    "--objects", type=click.Path(), multiple=True, help="Serve from these files or folders, with no cluster."
)
@_option(
    "--drain-seconds",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    default=5,
    help="How long to keep serving after SIGTERM.",
)
@_option(
    "--stamp/--no-stamp",
    default=True,
    help="Stamp a controller's pod that has no finding, which spares it the validating call.",
)
def command(objects: tuple[str, ...], **flags: Any) -> None:
    """Run the admission webhook."""
    for flag in ("kubeconfig", "context"):
        if objects and flags[flag]:
            raise click.UsageError(f"--objects serves with no cluster, so it can't be used with --{flag}")

    # `gangkeeper --help` loads this module too, and the server takes a second to import.
    import uvloop

    from webhook.cluster.errors import NoCredentials
    from webhook.files.file_view import load_view
    from webhook.server.lifecycle import Server, Settings
    from webhook.server.listening import CannotListen
    from webhook.server.logs import Log
    from webhook.server.reloading import UnusableFile

    files = load_view(objects) if objects else None
    output = Log(sys.stdout.fileno())
    try:
        with output.running():
            uvloop.run(Server(Settings(**flags), files, output).run())
    except (UnusableFile, NoCredentials, CannotListen) as error:
        raise click.ClickException(str(error)) from error
