"""Runs every check, in the order in which one failure causes the next."""

from functools import partial
from importlib.metadata import version

from msgspec.structs import replace

from webhook.cluster.api import Api
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.doctor import surroundings
from webhook.doctor.autoscalers import find_autoscalers
from webhook.doctor.callers import check_callers
from webhook.doctor.certificate import check_certificate, read_chain, trusted_bundles
from webhook.doctor.dry_run import DryRun, dry_run
from webhook.doctor.install import read_install
from webhook.doctor.leftovers import check_leftovers
from webhook.doctor.permissions import check_permissions
from webhook.doctor.policy import check_policy, read_policy
from webhook.doctor.proof import check_dry_run
from webhook.doctor.registration import check_registration
from webhook.doctor.replicas import check_replicas
from webhook.doctor.result import CheckResult, CheckState, Examination, has_failure
from webhook.doctor.watch import LEASE_CHECK, check_watch, watched_namespaces
from webhook.plan.policy import Policy, Stage
from webhook.store.view import Gap

_LEFT_OUT = (surroundings.NOT_COVERED, Stage.IGNORE)
_NO_WEBHOOK = CheckResult(
    CheckState.OK, "The webhook isn't installed, so jobs aren't checked when submitted."
)


async def examine(api: Api, namespace: str) -> Examination:
    """`namespace` is where to send the dry run, or blank to choose one. Raises `ApiError`."""
    served = await surroundings.served_kinds(api)
    install = await read_install(api)
    labels = await surroundings.read_namespaces(api)
    parsed = read_policy(install)
    policy = parsed if isinstance(parsed, Policy) else DEFAULT_POLICY

    of_watch = await check_watch(api, install, served, policy, labels)
    is_watch_only = install.has_no_webhook and (not isinstance(install.watch, Gap) or LEASE_CHECK in of_watch)

    def covers(namespace_labels: dict[str, str]) -> bool:
        if is_watch_only:
            return watched_namespaces(install.watch).matches(namespace_labels)
        return any(each.covers(namespace_labels) for each in install.webhooks)

    def modes(default_mode: str) -> dict[str, str]:
        return {name: surroundings.mode_of(each, covers, default_mode) for name, each in labels.items()}

    registration = [_NO_WEBHOOK] if is_watch_only else check_registration(install, served, labels)
    checks, outcome = {"registration": registration}, DryRun()
    default_mode: str = policy.terms({}).stage
    if install.webhooks:
        checks["replicas"] = check_replicas(install)
        candidates = _where_to_probe(modes(default_mode), namespace, api.namespace)
        # With no pod behind the Service, a dry run would only wait for the webhooks' timeouts.
        can_answer = install.outside_address or not has_failure(checks["replicas"])
        send_dry_runs = partial(dry_run, api, install.webhooks, served, candidates)
        if can_answer:
            outcome = await send_dry_runs()
        chain = await read_chain(install)
        checks["certificate"] = check_certificate(install, chain, outcome)
        cause_known = any(map(has_failure, checks.values()))
        if refusals := await check_callers(api, install, outcome, send_dry_runs, cause_known):
            checks["callers"] = refusals
        if not candidates:
            checks["dry run"] = [_nowhere_to_probe(namespace)]
        elif not can_answer:
            checks["dry run"] = [
                CheckResult(CheckState.UNKNOWN, "None was sent, because no pod could answer it.")
            ]
        else:
            trusted = trusted_bundles(install, chain, outcome)
            checks["dry run"] = check_dry_run(install, outcome, trusted, cause_known or has_failure(refusals))
        checks["rbac"] = await check_permissions(api, install, served, policy, outcome)
        checks["policy"] = check_policy(install, parsed, outcome)
        _defer_to_the_server(checks, outcome)
    elif is_watch_only and install.watch is not Gap.ABSENT:
        checks["policy"] = check_policy(install, parsed, outcome)
    # Where nothing is installed, the registration's check says it all.
    if is_watch_only or not install.has_no_webhook:
        checks |= of_watch
    is_reporting = any(each.state is CheckState.OK for each in of_watch.get(LEASE_CHECK, ()))
    if leftovers := await check_leftovers(api, install):
        checks["leftovers"] = leftovers
    return Examination(
        checks=checks,
        reached=is_reporting if is_watch_only else bool(outcome.answered),
        is_watch_only=is_watch_only,
        schedulers=await surroundings.find_schedulers(api, served),
        operators=await surroundings.find_operators(api, served),
        autoscalers=await find_autoscalers(api, served),
        namespaces=modes(outcome.statuses[0].default_mode if outcome.statuses else default_mode),
    )


def _where_to_probe(modes: dict[str, str], asked_for: str, of_context: str) -> list[str]:
    covered = [name for name, mode in modes.items() if mode not in _LEFT_OUT and asked_for in ("", name)]
    # The user most likely may create pods in their own namespace.
    return sorted(covered, key=lambda name: (name != of_context, name != "default"))


def _nowhere_to_probe(asked_for: str) -> CheckResult:
    which = f"Namespace {asked_for} doesn't exist, or is" if asked_for else "Every namespace is"
    fix = "Check the label gangkeeper.io/mode, and the Helm values under namespaces."
    return CheckResult(CheckState.FAILED, f"{which} left out by the webhooks' namespaceSelector.", fix)


def _defer_to_the_server(checks: dict[str, list[CheckResult]], outcome: DryRun) -> None:
    """Turns a failure into a warning where the server's answer shows that it may be none."""

    def soften(check: str) -> None:
        checks[check] = [
            replace(each, state=CheckState.WARNING) if each.state is CheckState.FAILED else each
            for each in checks[check]
        ]

    if outcome.answered:
        soften("replicas")
    own = version("gangkeeper")
    others = {status.version for status in outcome.statuses} - {own}
    if others:
        # Another release has other rules and reads other kinds, so only its own complaints are certain.
        message = f"The webhook runs version {min(others)}, and this command is version {own}."
        checks["dry run"].append(
            CheckResult(CheckState.WARNING, message, "Run the doctor of the server's release.")
        )
        if not any(status.forbidden for status in outcome.statuses):
            soften("rbac")
        if not any("policy" in status.refused_files for status in outcome.statuses):
            soften("policy")
