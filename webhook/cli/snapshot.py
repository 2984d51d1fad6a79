"""`gangkeeper snapshot`"""

from collections import defaultdict
from collections.abc import Iterator

import click

from webhook.cli.policy import choose_policy, policy_options
from webhook.cli.progress import showing_progress
from webhook.cli.reporting import kubeconfig_options, no_traceback
from webhook.files.coverage import Coverage
from webhook.files.manifests import DEFAULT_NAMESPACE
from webhook.files.problem import inert
from webhook.files.sources import MAX_OBJECTS_SIZE

_TOO_LARGE = (
    f"This snapshot is past the limit of {MAX_OBJECTS_SIZE // 2**20} MiB a file, so --objects will refuse "
    "it. Take one for each namespace."
)


@click.command("snapshot")
@click.option("-n", "--namespace", help="Default: the context's, else default.")
@click.option("-A", "--all-namespaces", is_flag=True, help="Save every namespace.")
@click.option("--jobs", is_flag=True, help="Also save the jobs, groups, pods and Events that why needs.")
@kubeconfig_options
@policy_options
@click.option("-o", "--output", type=click.Choice(("yaml", "json")), default="yaml", show_default=True)
def command(
    namespace: str | None,
    all_namespaces: bool,
    jobs: bool,
    kubeconfig: str | None,
    context: str | None,
    config: str | None,
    installed_policy: bool | None,
    output: str,
) -> None:
    """Save what check and why need of a cluster, for --objects.

    It keeps only the fields that gangkeeper reads, and no environment or Secret. What you may not read is
    left out, and named on standard error. Exits 0 unless nothing can be read.
    """
    if namespace and all_namespaces:
        raise click.UsageError("Give --namespace or --all-namespaces, not both.")
    # Imported late, so that --help and completion don't wait for the Kubernetes client.
    from webhook.cluster.listed_view import ALL_NAMESPACES, open_cluster
    from webhook.snapshot.output import render
    from webhook.snapshot.taking import Snapshot

    with no_traceback():
        with open_cluster(kubeconfig, context) as reader, showing_progress("Reading") as progress:
            chosen = choose_policy(config, installed_policy, reader)
            namespace = namespace or reader.namespace or DEFAULT_NAMESPACE
            snapshot = Snapshot(reader, progress)
            snapshot.take(ALL_NAMESPACES if all_namespaces else namespace, jobs, chosen.policy)
        snapshot.coverage.policy = chosen.saved
        size = 0
        for piece in render(snapshot.coverage, snapshot.objects, output):
            click.echo(piece, nl=False)
            size += len(piece)
        notes = [*_left_out(snapshot.coverage), *chosen.problems, chosen.note]
        for note in filter(None, (*notes, size > MAX_OBJECTS_SIZE and _TOO_LARGE)):
            click.echo(inert(str(note)), err=True)


def _left_out(coverage: Coverage) -> Iterator[str]:
    by_reason = defaultdict(list)
    for resource, reason in coverage.missing.items():
        by_reason[reason].append(resource)
    for reason, resources in by_reason.items():
        yield f"Left out, because {reason}: {', '.join(resources)}."
