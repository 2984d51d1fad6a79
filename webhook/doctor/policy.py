"""Checks the policy file, both as its ConfigMap holds it and as the server last read it."""

from webhook.config.policy_file import PolicyError, parse_policy
from webhook.doctor.dry_run import DryRun
from webhook.doctor.install import Install, policy_text
from webhook.doctor.result import CheckResult, CheckState, may_not_read
from webhook.plan.policy import Policy
from webhook.store.view import Gap

_EFFECT = "Running replicas keep the last good one, and new ones won't start."


def read_policy(install: Install) -> Policy | PolicyError | None:
    """None if there is no ConfigMap to read."""
    if isinstance(install.policy, Gap):
        return None
    try:
        return parse_policy(policy_text(install.policy).encode())
    except PolicyError as error:
        return error


def check_policy(install: Install, policy: Policy | PolicyError | None, outcome: DryRun) -> list[CheckResult]:
    config_map = f"ConfigMap {install.namespace}/{install.policy_name}"
    fix = (
        f"Correct it in your Helm values or policy.yaml, which become {config_map}. "
        "Try it first with gangkeeper check --config."
    )
    if reasons := {status.refused_files.get("policy", "") for status in outcome.statuses} - {""}:
        if isinstance(policy, Policy):
            fix = (
                f"{config_map} is valid. If the server reads that one, wait a minute or two for the kubelet. "
                "Otherwise correct the file."
            )
        reason = policy if isinstance(policy, PolicyError) else min(reasons)
        return [
            CheckResult(CheckState.FAILED, f"The server refused the policy file. {_EFFECT} {reason}", fix)
        ]
    if isinstance(policy, PolicyError):
        return [
            CheckResult(
                CheckState.FAILED, f"The policy file in {config_map} is refused. {_EFFECT} {policy}", fix
            )
        ]
    if policy:
        slips = [CheckResult(CheckState.WARNING, warning, fix) for warning in policy.warnings]
        return slips or [CheckResult(CheckState.OK, f"{config_map} is valid.")]
    if install.policy is Gap.ABSENT and not install.outside_address:
        return [
            CheckResult(
                CheckState.FAILED,
                f"There is no {config_map}, so new pods can't start.",
                "Apply the manifests again.",
            )
        ]
    if outcome.statuses:
        return [CheckResult(CheckState.OK, "The server has refused no policy file.")]
    if install.policy is Gap.UNKNOWN:
        return [may_not_read(config_map)]
    return [
        CheckResult(
            CheckState.UNKNOWN, f"There is no {config_map}, and the webhook didn't say which policy it has."
        )
    ]
