"""What the commands that run in a cluster share: `serve` and `watch`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from webhook.server.logs import Log
    from webhook.server.service import Service

_Command = Callable[..., None]
FILE = click.Path(path_type=Path)


class PortNumber(click.IntRange):
    def __init__(self) -> None:
        super().__init__(1, 65535)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # Kubernetes sets GANGKEEPER_PORT=tcp://... in every pod beside a Service named gangkeeper.
        if param and ctx and isinstance(value, str) and value.startswith("tcp://"):
            value = param.get_default(ctx)
        return super().convert(value, param, ctx)


def check_namespace(name: str, advice: str = "") -> None:
    if not re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", name):
        raise click.BadParameter(f"{name!r} is not a namespace's name. {advice}".strip())


def option(flag: str, **settings: Any) -> Callable[[_Command], _Command]:
    variable = "GANGKEEPER_" + flag.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **settings)


host_option = option("--host", metavar="ADDRESS", help="Where it listens. All addresses if not given.")
metrics_port_option = option(
    "--metrics-port",
    type=PortNumber(),
    metavar="PORT",
    default=8080,
    help="HTTP: /healthz, /readyz and /metrics.",
)
config_option = option("--config", type=FILE, help="Policy file. Reloaded when it changes.")
kubeconfig_option = option(
    "--kubeconfig",
    type=click.Path(dir_okay=False),
    metavar="PATH",
    help="Else KUBECONFIG, the pod's service account, or ~/.kube/config.",
)
context_option = option("--context", metavar="NAME", help="The kubeconfig's context. Else its current one.")


def run_service(make: Callable[[Log], Service]) -> None:
    # `gangkeeper --help` loads this module too, and the server takes a second to import.
    import uvloop

    from webhook.cluster.errors import NoCredentials
    from webhook.server.listening import CannotListen
    from webhook.server.logs import Log
    from webhook.server.reloading import UnusableFile

    output = Log(sys.stdout.fileno())
    try:
        with output.running():
            uvloop.run(make(output).run())
    except (UnusableFile, NoCredentials, CannotListen) as error:
        raise click.ClickException(str(error)) from error
