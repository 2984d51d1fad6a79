"""Reads and checks the policy file."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, Literal

import msgspec
import yaml

from webhook.engine.registry import MUTATIONS, RULES
from webhook.model.finding import Mode
from webhook.model.policy import NamespacePolicy, Policy
from webhook.model.record import Scheduler
from webhook.model.selector import Selector
from webhook.model.wording import did_you_mean, listed, printable, quoted
from webhook.model.yaml_causes import likely_cause
from webhook.schedulers import SCHEDULERS

# Far above any real policy, and low enough that a reload can't hold up reviews for long.
MAX_BYTES = 256 * 1024
_MAX_VALUES = 100_000

_PLACERS = {scheduler.name: scheduler for scheduler in SCHEDULERS if scheduler.places_pods}
_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")


class PolicyError(Exception):
    """Names the key that is wrong, in one printable line."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class _File(msgspec.Struct, rename="camel", forbid_unknown_fields=True):
    rules: dict[str, Any] = {}
    mutations: dict[str, Any] = {}
    controller_requests: Literal["warn", "deny"] = "warn"
    kubeflow_scheduler: str = ""
    scheduler_names: dict[str, tuple[str, ...]] = {}
    volcano_config_map: str = "volcano-system/volcano-scheduler-configmap"
    namespaces: tuple[NamespacePolicy, ...] = ()


def parse_policy(data: bytes) -> Policy:
    try:
        written = msgspec.convert(_load(data), _File)
    except msgspec.ValidationError as error:
        raise PolicyError(_pasting_fault(data) or str(error).replace("`$.", "`")) from error
    for index, entry in enumerate(written.namespaces):
        _check_rules(entry.rules, f"namespaces[{index}].rules")
        _check_selector(entry.selector, f"namespaces[{index}].selector")
    namespace, _, name = written.volcano_config_map.partition("/")
    if not namespace or not name or "/" in name:
        raise PolicyError(
            f"volcanoConfigMap is {quoted(written.volcano_config_map)}; write it as NAMESPACE/NAME"
        )
    if written.kubeflow_scheduler:
        _check_known([written.kubeflow_scheduler], _PLACERS, "kubeflowScheduler", "scheduler")
    return Policy(
        rules=_check_rules(written.rules, "rules"),
        mutations=_enabled_mutations(written.mutations),
        controller_requests=written.controller_requests,
        kubeflow_scheduler=_PLACERS.get(written.kubeflow_scheduler),
        schedulers=_schedulers_by_name(written.scheduler_names),
        volcano_config_map=(namespace, name),
        namespaces=written.namespaces,
    )


def _load(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise PolicyError(f"the policy is larger than {MAX_BYTES // 1024} KiB")
    try:
        documents = [document for document in yaml.safe_load_all(data) if document is not None]
        if len(documents) > 1:
            raise PolicyError("the policy has several YAML documents; merge them into one")
        return _without_nulls(documents[0], iter(range(_MAX_VALUES))) if documents else {}
    except (yaml.YAMLError, ValueError) as error:
        symptom = f"the policy is not valid YAML: {' '.join(str(error).split())}"
        raise PolicyError(_pasting_fault(data) or symptom) from error
    except RecursionError as error:
        raise PolicyError("the policy is nested too deeply") from error


def _pasting_fault(data: bytes) -> str:
    for number, line in enumerate(data.decode(errors="replace").split("\n"), start=1):
        if cause := likely_cause(line):
            return f"line {number}: {cause}"
    return ""


def _without_nulls(value: object, budget: Iterator[int]) -> object:
    """A key whose entries are all commented out is the same as no key."""
    if next(budget, None) is None:
        raise PolicyError(f"the policy's aliases expand to more than {_MAX_VALUES} values")
    if isinstance(value, dict):
        return {key: _without_nulls(item, budget) for key, item in value.items() if item is not None}
    return [_without_nulls(item, budget) for item in value] if isinstance(value, list) else value


def _check_known(names: Iterable[str], known: Collection[str], key: str, what: str) -> None:
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known) or f" Known: {listed(known, 8)}."
            raise PolicyError(f"{key} has an unknown {what}, {quoted(name)}.{hint}")


def _check_rules(rules: dict[str, Any], key: str) -> dict[str, Mode]:
    _check_known(rules, RULES, key, "rule")
    for rule, mode in rules.items():
        _check_known([str(mode)], tuple(Mode), f"{key}.{rule}", "mode")
    return {rule: Mode(mode) for rule, mode in rules.items()}


def _check_selector(selector: Selector, key: str) -> None:
    operators = (requirement.operator for requirement in selector.match_expressions)
    _check_known(operators, _OPERATORS, f"{key}.matchExpressions", "operator")


def _enabled_mutations(switches: dict[str, Any]) -> frozenset[str]:
    _check_known(switches, MUTATIONS, "mutations", "mutation")
    for name, switch in switches.items():
        if not isinstance(switch, bool):
            raise PolicyError(f"mutations.{name} is {quoted(str(switch))}; write true or false")
    return frozenset(
        name for name, mutation in MUTATIONS.items() if switches.get(name, mutation.on_by_default)
    )


def _schedulers_by_name(overrides: dict[str, tuple[str, ...]]) -> dict[str, Scheduler]:
    _check_known(overrides, _PLACERS, "schedulerNames", "scheduler")
    schedulers: dict[str, Scheduler] = {}
    for key, scheduler in _PLACERS.items():
        for name in overrides.get(key, scheduler.scheduler_names):
            if schedulers.setdefault(name, scheduler) is not scheduler:
                raise PolicyError(
                    f"schedulerNames lists {quoted(name)} for both {schedulers[name].name} and {key}"
                )
    return schedulers


DEFAULT_POLICY = parse_policy(b"")
