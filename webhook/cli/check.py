"""`gangkeeper check`"""

from contextlib import ExitStack

import click

from webhook.cli.policy import choose_policy
from webhook.cli.reporting import finish, no_traceback, reporting_options
from webhook.commands.check import Check
from webhook.commands.result import Report
from webhook.files.file_view import load_view
from webhook.files.manifests import DEFAULT_NAMESPACE, Loader
from webhook.files.sources import STDIN
from webhook.store.view import View

_PATH = click.Path(allow_dash=True, readable=False)
_FILES_REMEDY = "Supply them with --objects PATH, or read them with --cluster."
_SNAPSHOT_REMEDY = (
    "The snapshot lacks them. It may be of another namespace, or taken without --jobs or the rights."
)


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=_PATH, metavar="PATH...")
@click.option(
    "--objects",
    multiple=True,
    type=_PATH,
    help="What the cluster holds already, from gangkeeper snapshot or kubectl get -o yaml. Repeatable.",
)
@click.option("--cluster", is_flag=True, help="Read that from the current kubeconfig context instead.")
@click.option(
    "-n",
    "--namespace",
    help="For objects that name none. Default: the context's with --cluster, else default.",
)
@click.option("--explain", is_flag=True, help="Show each job's group, and the priority of each role's pods.")
@click.option(
    "--skip-other-yaml", is_flag=True, help="Skip YAML that isn't Kubernetes in named files, as in folders."
)
@click.option("--require-complete", is_flag=True, help="Fail if a rule lacked its context.")
@reporting_options
def command(
    paths: tuple[str, ...],
    objects: tuple[str, ...],
    cluster: bool,
    namespace: str | None,
    explain: bool,
    skip_other_yaml: bool,
    require_complete: bool,
    kubeconfig: str | None,
    context: str | None,
    config: str | None,
    installed_policy: bool | None,
    strict: bool,
    output: str,
) -> None:
    """Dry-run manifests: files, folders, or - for standard input.

    Exits 0 if all would be admitted, 1 if any would be denied, and 2 for unusable input.
    """
    if cluster and objects:
        raise click.UsageError("Give --objects or --cluster, not both.")
    if (kubeconfig or context) and not cluster:
        raise click.UsageError(
            f"{'--kubeconfig' if kubeconfig else '--context'} is only read with --cluster."
        )
    if STDIN in paths and STDIN in objects:
        raise click.UsageError("Standard input can be the manifests or --objects, not both.")

    with no_traceback(), ExitStack() as resources:
        if cluster:
            # Imported late: the Kubernetes client takes longer to import than a whole check takes.
            from webhook.cluster.listed_view import REMEDY, ListedView, open_cluster

            reader = resources.enter_context(open_cluster(kubeconfig, context))
            namespace = namespace or reader.namespace
        namespace = namespace or DEFAULT_NAMESPACE
        files = load_view(objects, namespace)
        chosen = choose_policy(config, installed_policy, reader if cluster else files)
        loader = Loader(namespace, skip_other_yaml)
        manifests = list(loader.load(paths))
        namespaces = {manifest.key[1] for manifest in manifests if manifest.kind.namespaced}
        view: View = ListedView(reader, sorted(namespaces)) if cluster else files
        remedy = REMEDY if cluster else _SNAPSHOT_REMEDY if files.snapshots else _FILES_REMEDY
        report = Report(
            problems=loader.problems,
            skipped=loader.other_kinds,
            remedy=remedy,
            requires_complete=require_complete,
        )
        Check(manifests, view, chosen.policy).run(report, explain)
        if cluster:
            report.problems += reader.problems()
        finish(report, chosen, output, strict)
