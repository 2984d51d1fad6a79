"""`gangkeeper audit`"""

import click

from webhook.cli.policy import choose_policy
from webhook.cli.progress import showing_progress
from webhook.cli.reporting import finish, no_traceback, reporting_options


@click.command("audit", short_help="Find the faults in a cluster's existing jobs and pods.")
@click.option("-n", "--namespace", default="", help="Audit only this namespace.")
@click.option("-A", "--all-namespaces", is_flag=True, help="Audit every namespace. This is the default.")
@reporting_options
def command(
    namespace: str,
    all_namespaces: bool,
    kubeconfig: str | None,
    context: str | None,
    config: str | None,
    installed_policy: bool | None,
    strict: bool,
    output: str,
) -> None:
    """List what enforcement would refuse in a cluster, and what missed an injection.

    It only reads. Exits 0 if nothing would be denied, 1 if something would, and 2 if it can't read.
    """
    if namespace and all_namespaces:
        raise click.UsageError("Give --namespace or --all-namespaces, not both.")
    # Imported late, so that --help and completion don't wait for the Kubernetes client.
    from webhook.cluster.listed_view import open_cluster
    from webhook.commands.audit import Audit

    with no_traceback():
        with open_cluster(kubeconfig, context) as reader, showing_progress("Auditing") as progress:
            chosen = choose_policy(config, installed_policy, reader)
            report = Audit(reader, namespace, chosen.policy).run(progress)
        finish(report, chosen, output, strict)
