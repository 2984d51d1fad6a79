"""`gangkeeper why`"""

import gc
import os
from contextlib import ExitStack
from datetime import UTC, datetime

import click

from webhook.cli.policy import choose_policy, policy_options
from webhook.cli.progress import showing_progress
from webhook.cli.reporting import kubeconfig_options, no_traceback, tolerate_legacy_encoding
from webhook.commands.why import ask_about, ask_about_all, load_files
from webhook.config.catalog import CATALOG
from webhook.diagnosis.reads import SparingReader
from webhook.diagnosis.source import EVERYWHERE, Source
from webhook.files.file_view import FileView
from webhook.files.manifests import DEFAULT_NAMESPACE
from webhook.files.problem import UnusableInput
from webhook.reports import why as reports
from webhook.reports.text import problem_line
from webhook.reports.why_table import table
from webhook.status.reader import readers_of
from webhook.wording import listed, quoted

# All that is read is kept to the end, so there is little garbage to look for. Only the sums are redone.
_RARE_COLLECTIONS = 50_000, 2, 1


@click.command("why")
@click.argument("words", metavar="[[RESOURCE/]NAME]", nargs=-1)
@click.option(
    "-n",
    "--namespace",
    help="The job's namespace. Default: the context's, or with --objects any that has the job.",
)
@click.option("-A", "--all-namespaces", is_flag=True, help="List the gangs of every namespace.")
@click.option(
    "--objects",
    multiple=True,
    type=click.Path(allow_dash=True, readable=False),
    help="Read a snapshot, or other files, instead of a cluster. May be repeated.",
)
@kubeconfig_options
@policy_options
@click.option(
    "-o",
    "--output",
    type=click.Choice(("text", "wide", "json")),
    default="text",
    show_default=True,
    help="`wide` gives every job a row of its own in the table.",
)
def command(
    words: tuple[str, ...],
    namespace: str | None,
    all_namespaces: bool,
    objects: tuple[str, ...],
    kubeconfig: str | None,
    context: str | None,
    config: str | None,
    installed_policy: bool | None,
    output: str,
) -> None:
    """Say why a job is Pending, and what to do. With no name, list the gangs that aren't running.

    The name may be a job's, or that of one of its pods or groups. The command changes nothing, and needs no
    install. If your rights don't settle the answer, it shows the one in the Event of gangkeeper watch.

    Exits 1 if a job is stuck or has failed, 2 if the input is unusable, and otherwise 0.
    """
    # kubectl takes `job train` as well as `job/train`.
    name = "/".join(words)
    if name.count("/") > 1 or (words and not all(name.split("/"))):
        raise click.UsageError("Give one job, as NAME or RESOURCE/NAME. With none, all are listed.")
    if all_namespaces and (namespace or name):
        raise click.UsageError(f"Give {'a name' if name else '--namespace'} or --all-namespaces, not both.")
    if objects and (kubeconfig or context):
        raise click.UsageError("Give --objects or a cluster's --kubeconfig and --context, not both.")

    with no_traceback(), ExitStack() as resources:
        resources.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(*_RARE_COLLECTIONS)
        source: Source
        if objects:
            source = files = load_files(objects, namespace or DEFAULT_NAMESPACE)
            chosen = choose_policy(config, installed_policy, files)
            namespace = "" if all_namespaces else namespace or _namespace_in(files, name)
            now = max((each.taken_at for each in files.snapshots), default=None)
        else:
            # Imported late, so that --help and a reading of files don't wait for the Kubernetes client.
            from webhook.cluster.listed_view import ListedView, open_cluster
            from webhook.commands.why_events import with_answers_from_events

            reader = resources.enter_context(open_cluster(kubeconfig, context))
            chosen = choose_policy(config, installed_policy, reader)
            namespace = "" if all_namespaces else namespace or reader.namespace or DEFAULT_NAMESPACE
            progress = resources.enter_context(showing_progress("Reading"))
            source = ListedView(
                reader, (namespace,), every_pod=True, read=SparingReader(CATALOG), progress=progress
            )
            now = datetime.now(UTC)
        if name:
            answers = ask_about(name, source, namespace, chosen.policy, now)
        else:
            answers = ask_about_all(source, namespace, chosen.policy, now)
        if now and not objects:
            answers = with_answers_from_events(answers, reader, namespace, now.timestamp())
        problems = [*chosen.problems, *(() if objects else reader.problems())]
        resources.close()

        tolerate_legacy_encoding()
        colour = False if os.environ.get("NO_COLOR") else None
        for problem in problems:
            click.echo(problem_line(problem), err=True, color=colour)
        if output == "json":
            for piece in reports.as_json(answers, chosen.source):
                click.echo(piece, nl=False)
        else:
            lines = (
                reports.one_answer(answers, chosen.note)
                if name
                else table(answers, chosen.note, namespace, folds=output != "wide")
            )
            click.echo("\n".join(lines), color=colour)
        raise click.exceptions.Exit(answers.exit_code)


def _namespace_in(files: FileView, name: str) -> str:
    """The reader of a snapshot shouldn't have to look its namespaces up. Blank stands for all."""
    metas = (
        each.meta for kind in readers_of(CATALOG).family_kinds for each in files.records(kind, EVERYWHERE)
    )
    namespaces = {each.namespace for each in metas if name.rpartition("/")[2] in ("", each.name)}
    if len(namespaces) <= 1:
        return next(iter(namespaces), DEFAULT_NAMESPACE)
    if not name:
        return EVERYWHERE
    if DEFAULT_NAMESPACE in namespaces:
        return DEFAULT_NAMESPACE
    raise UnusableInput(f"{quoted(name)} is in namespaces {listed(sorted(namespaces))}. Pass --namespace.")
