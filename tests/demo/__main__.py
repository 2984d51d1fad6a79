"""python -m tests.demo [--keep] [--from-files]"""

import shlex
import signal
import textwrap
from contextlib import suppress
from functools import partial

import click
from rattler.exceptions import GatewayError, InstallerError

from tests.demo import broken_gang, pending
from tests.demo.players import from_files, on_cluster
from tests.demo.stories import STORIES
from tests.harness.cases import load_case, pointer
from tests.harness.cluster import running_cluster
from tests.harness.control_plane import ControlPlane
from tests.harness.tools import Unavailable, tool

WIDTH = 88


@click.command()
@click.option("--keep", is_flag=True, help="Leave the cluster running until Ctrl-C.")
@click.option("--from-files", "files_only", is_flag=True, help="Use gangkeeper check, and no cluster.")
def main(keep, files_only):
    """Play five stories on a real API server, without gangkeeper and with it. Then ask why, and watch."""
    if files_only or not _control_plane_is_available():
        click.echo("Playing the stories from files, through gangkeeper check.")
        _tell_stories(from_files)
        pending.explain(f"--objects={pending.SNAPSHOT}")
        click.echo("\nThe last story, of a gang that breaks after it has started, needs the cluster.")
        return

    click.echo("Starting etcd, kube-apiserver and kube-controller-manager on loopback ...")
    with ControlPlane(minimal_crds=True) as plane:
        pending.store(plane)
        click.echo("Starting gangkeeper and registering its webhooks ...")
        with running_cluster(plane) as cluster:
            click.echo("The demo stands in for the job operators. Values are read back from the API server.")
            _tell_stories(partial(on_cluster, cluster))
            pending.explain(f"--kubeconfig={plane.admin_kubeconfig}")
            broken_gang.tell(plane, WIDTH)
            if keep:
                _wait_for_ctrl_c(cluster)
    click.echo("\nThe cluster is gone." + ("" if keep else " To keep one to play with: make demo KEEP=1"))


def _control_plane_is_available():
    try:
        tool("kube-apiserver")
    except Unavailable as reason:
        click.echo(reason)
        return False
    except (GatewayError, InstallerError) as error:
        advice = "To play the stories without it: .venv/bin/python -m tests.demo --from-files"
        raise click.ClickException(f"cannot download the control plane: {error}\n{advice}") from error
    return True


def _tell_stories(play):
    for number, story in enumerate(STORIES, 1):
        click.secho(f"\n{number}. {story.title}", bold=True)
        click.echo(f"   {story.problem}\n")
        click.secho(f"{'':26}{'without gangkeeper':22}with gangkeeper", dim=True)
        for scene in story.scenes:
            _show(scene, *play(load_case(scene.case)))


def _show(scene, before, after):
    click.echo(f"   {scene.caption}")
    for label, path in scene.fields.items():
        _row(label, _value(before, path), _value(after, path))
    if after.messages or not scene.fields:
        _row("kubectl apply", _verdict(before), _verdict(after))
    for message in after.messages:
        lines = textwrap.wrap(message, WIDTH, break_on_hyphens=False, break_long_words=False)
        click.secho(textwrap.indent("\n".join(lines), " " * 7), fg="yellow" if after.stored else "red")


def _row(label, before, after):
    click.echo(f"     {label:21}{before:22}{click.style(after, bold=after != before)}")


def _value(outcome, path):
    value = pointer(outcome.stored or {}, path)
    return "-" if value is None else str(value)


def _verdict(outcome):
    if not outcome.stored:
        return "denied"
    return "accepted, with a warning" if outcome.messages else "accepted"


def _wait_for_ctrl_c(cluster):
    with suppress(KeyboardInterrupt):
        click.echo(f"""
The cluster has no scheduler, so new pods stay Pending. In another terminal:

  export KUBECONFIG={shlex.quote(str(cluster.plane.admin_kubeconfig))}
  export PATH={shlex.quote(str(tool("kubectl").parent))}:$PATH
  kubectl get pods -A -o custom-columns=NS:.metadata.namespace,NAME:.metadata.name,PRIORITY:.spec.priority
  tail -f {shlex.quote(str(cluster.webhook.log_file))}

Press Ctrl-C to stop it and delete its files.""")
        signal.pause()


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    main()
