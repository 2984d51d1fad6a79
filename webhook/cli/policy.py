"""Chooses the policy that `check`, `audit` and `why` judge by."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click
from msgspec import Struct
from msgspec.structs import replace

from webhook.commands.result import PolicySource
from webhook.config.policy_file import DEFAULT_POLICY, MAX_BYTES, PolicyError, parse_policy
from webhook.config.policy_syntax import read_values
from webhook.files.coverage import SavedPolicy
from webhook.files.file_view import FileView
from webhook.files.problem import Problem, UnusableInput
from webhook.files.sources import unreadable
from webhook.plan.policy import Policy
from webhook.store.view import Gap

if TYPE_CHECKING:
    from webhook.cluster.listed_view import Reader

# Snapshots have this reason in them, as text.
_NONE_INSTALLED = "there is no ConfigMap"
_OPTIONS = (
    click.option("--config", type=click.Path(dir_okay=False), help="A policy file to judge by."),
    click.option(
        "--installed-policy/--no-installed-policy",
        default=None,
        help="Require the cluster's own policy, or ignore it. Default: use it if it can be read.",
    ),
)


class ChosenPolicy(Struct, frozen=True):
    policy: Policy
    source: PolicySource
    problems: list[Problem] = []
    """Warnings about the policy itself."""
    saved: SavedPolicy | None = None
    """What a snapshot keeps of the installed one."""

    @property
    def note(self) -> str:
        """A line for people, only where the policy may surprise them.

        They know of a file that they named, and the defaults are right where no other policy is installed.
        """
        source = self.source
        if source.source == "default":
            is_in_doubt = source.reason and not source.reason.startswith(_NONE_INSTALLED)
            return f"Policy: the defaults, because {source.reason}." if is_in_doubt else ""
        if not (self.saved and self.saved.values):
            return ""
        return (
            f"Policy: ConfigMap {source.name}{', from the snapshot' if source.source == 'snapshot' else ''}."
        )


_DEFAULTS = ChosenPolicy(DEFAULT_POLICY, PolicySource("default"))


def policy_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the parameters `config` and `installed_policy`, which `choose_policy` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def choose_policy(
    config: str | None, installed_policy: bool | None, origin: Reader | FileView | None
) -> ChosenPolicy:
    """`origin` is the cluster or the files that the command reads."""
    if config is not None:
        if installed_policy:
            raise click.UsageError("Give --config or --installed-policy, not both.")
        return _from_file(config)
    if installed_policy is False:
        return _DEFAULTS
    chosen = _from_snapshots(origin) if isinstance(origin, FileView | None) else _from_cluster(origin)
    if installed_policy and chosen.source.source == "default":
        reason = chosen.source.reason or "no cluster is read, and no snapshot that has a policy"
        raise UnusableInput(f"--installed-policy can't be met, because {reason}.", *chosen.problems)
    return chosen


def _chosen(policy: Policy, source: PolicySource) -> ChosenPolicy:
    return ChosenPolicy(
        policy, source, [Problem(source.name, None, warning, fatal=False) for warning in policy.warnings]
    )


def _from_file(path: str) -> ChosenPolicy:
    try:
        with open(path, "rb") as file:
            return _chosen(parse_policy(file.read(MAX_BYTES + 1)), PolicySource("file", path))
    except OSError as error:
        raise UnusableInput(f"{path}: {unreadable(error)}") from error
    except PolicyError as error:
        raise UnusableInput(f"{path}: {error}") from error


def _from_cluster(reader: Reader) -> ChosenPolicy:
    # Imported late, so that a check of files doesn't wait for the Kubernetes client.
    from webhook.doctor.install import find_policy

    name, written = reader.call(find_policy)
    if isinstance(written, str):
        return _from_config_map(written.encode(), PolicySource("installed", name))
    reason = f"{_NONE_INSTALLED} {name}" if written is Gap.ABSENT else f"you may not read ConfigMap {name}"
    return _without(SavedPolicy(name, reason=reason))


def _from_snapshots(files: FileView | None) -> ChosenPolicy:
    """As with objects, the later wins."""
    saved = [each.policy for each in (files.snapshots if files else ()) if each.policy]
    for each in reversed(saved):
        if each.values is not None:
            return _from_config_map(
                json.dumps(each.values).encode(), PolicySource("snapshot", each.config_map)
            )
    return _without(saved[-1]) if saved else _DEFAULTS


def _from_config_map(written: bytes, source: PolicySource) -> ChosenPolicy:
    try:
        chosen = _chosen(parse_policy(written), source)
    except PolicyError as error:
        # It may be sound, and written for a newer release than this command.
        reason = f"this release can't read the policy in ConfigMap {source.name}"
        problem = Problem(source.name, None, str(error), fatal=False)
        return replace(_without(SavedPolicy(source.name, reason=reason)), problems=[problem])
    values, _ = read_values(written)
    return replace(chosen, saved=SavedPolicy(source.name, values if isinstance(values, dict) else {}))


def _without(saved: SavedPolicy) -> ChosenPolicy:
    return ChosenPolicy(DEFAULT_POLICY, PolicySource("default", reason=saved.reason), saved=saved)
