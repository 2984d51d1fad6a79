"""`gangkeeper watch`."""

import math
from typing import Any

import click
import msgspec

from webhook.cli.services import (
    check_namespace,
    config_option,
    context_option,
    host_option,
    kubeconfig_option,
    metrics_port_option,
    option,
    run_service,
)
from webhook.model.selector import EVERYTHING, SELECTOR_OPERATORS, Selector
from webhook.registration import NAMESPACE


def _seconds(_context: click.Context, _flag: click.Parameter, seconds: float) -> float:
    if not math.isfinite(seconds):
        raise click.BadParameter(f"{seconds} is not a number of seconds.")
    return seconds


def _namespace(_context: click.Context, _flag: click.Parameter, name: str | None) -> str | None:
    if name:
        check_namespace(name)
    return name


def _selector(_context: click.Context, _flag: click.Parameter, written: str | None) -> Selector:
    try:
        selector = msgspec.json.decode(written, type=Selector) if written else EVERYTHING
    except ValueError as error:
        example = '{"matchLabels": {"team": "research"}}'
        raise click.BadParameter(f"{error}. Give a label selector as JSON, such as {example}.") from error
    for each in selector.match_expressions:
        if each.operator not in SELECTOR_OPERATORS:
            raise click.BadParameter(f"{each.operator!r} is not one of {', '.join(SELECTOR_OPERATORS)}.")
    return selector


@click.command("watch", short_help="Report stuck gangs in Events and metrics.")
@option(
    "--settle",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    default=60,
    callback=_seconds,
    help="How long an answer must hold before it is told.",
)
@option(
    "--namespace-selector",
    metavar="JSON",
    callback=_selector,
    help="A label selector for the namespaces whose gangs are told of. All if not given.",
)
@option(
    "--lease-namespace",
    metavar="NAME",
    callback=_namespace,
    help=f"Where the replicas elect their leader. Else the pod's or the context's namespace, or {NAMESPACE}.",
)
@host_option
@metrics_port_option
@config_option
@kubeconfig_option
@context_option
def command(**flags: Any) -> None:
    """Tell why gangs don't run, in Events on their jobs and in metrics.

    It gives the answers of `why`, all the time. It writes only Events and its Lease, and needs no webhook.
    """
    # Imported late, so that `gangkeeper --help` doesn't wait for it.
    from webhook.observer.lifecycle import Observer, WatchSettings

    run_service(lambda _: Observer(WatchSettings(**flags)))
