"""`gangkeeper serve`."""

from typing import Any

import click

from webhook.cli.services import (
    FILE,
    PortNumber,
    check_namespace,
    config_option,
    context_option,
    host_option,
    kubeconfig_option,
    metrics_port_option,
    option,
    run_service,
)


def _namespaces(_context: click.Context, _flag: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        check_namespace(name, "Repeat the flag for each namespace.")
    return names


@click.command("serve")
@host_option
@option("--port", type=PortNumber(), metavar="PORT", default=8443, help="HTTPS: /mutate and /validate.")
@metrics_port_option
@option("--tls-cert", type=FILE, required=True, help="PEM certificate. Reloaded when it changes.")
@option("--tls-key", type=FILE, required=True, help="Its PEM key.")
@option(
    "--client-ca",
    type=FILE,
    help="Serve only callers with a certificate from a CA in this PEM file, whatever their address.",
)
@option(
    "--trusted-namespace",
    metavar="NAME",
    multiple=True,
    callback=_namespaces,
    help="Pods of this namespace may call, like those of kube-system and gangkeeper's own. Repeatable.",
)
@config_option
@kubeconfig_option
@context_option
@option(
    "--objects", type=click.Path(), multiple=True, help="Serve from these files or folders, with no cluster."
)
@option(
    "--drain-seconds",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    default=5,
    help="How long to keep serving after SIGTERM.",
)
@option(
    "--stamp/--no-stamp",
    default=True,
    help="Stamp a controller's pod that has no finding, which spares it the validating call.",
)
def command(objects: tuple[str, ...], **flags: Any) -> None:
    """Run the admission webhook."""
    for flag in ("kubeconfig", "context"):
        if objects and flags[flag]:
            raise click.UsageError(f"--objects serves with no cluster, so it can't be used with --{flag}")

    # Imported late, so that `gangkeeper --help` doesn't wait for them.
    from webhook.files.file_view import load_view
    from webhook.server.lifecycle import Server, Settings

    files = load_view(objects) if objects else None
    run_service(lambda output: Server(Settings(**flags), files, output))
