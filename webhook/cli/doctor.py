"""`gangkeeper doctor`"""

import asyncio

import click

from webhook.cli.reporting import kubeconfig_options, no_traceback, tolerate_legacy_encoding
from webhook.doctor.output import json_lines, text_lines
from webhook.doctor.result import Examination
from webhook.files.problem import UnusableInput, inert


@click.command("doctor")
@click.option(
    "-n", "--namespace", default="", help="Where to send the dry run. Default: one that is covered."
)
@kubeconfig_options
@click.option("-o", "--output", type=click.Choice(("text", "json")), default="text", show_default=True)
def command(namespace: str, kubeconfig: str | None, context: str | None, output: str) -> None:
    """Check that an install works, and say how to fix what doesn't.

    It checks the webhook and gangkeeper watch, or whichever of them is installed.

    It changes nothing. Exits 0 if gangkeeper is in effect, 1 if a check failed, and 2 if it can't tell.
    """
    with no_traceback():
        report = asyncio.run(_examine(kubeconfig, context, namespace))
        tolerate_legacy_encoding()
        for line in json_lines(report) if output == "json" else text_lines(report):
            click.echo(inert(line))
    raise click.exceptions.Exit(report.exit_code)


async def _examine(kubeconfig: str | None, context: str | None, namespace: str) -> Examination:
    # Imported late, so that --help and completion don't wait for the Kubernetes client.
    from webhook.cluster.api import connect
    from webhook.cluster.errors import ApiError
    from webhook.doctor.examine import examine

    try:
        async with connect(kubeconfig, context, like_kubectl=True) as api:
            return await examine(api, namespace)
    except ApiError as error:
        raise UnusableInput(error) from error
