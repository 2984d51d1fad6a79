"""Reads and checks the policy file."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Literal

import msgspec

from webhook.config.catalog import CATALOG
from webhook.config.policy_syntax import MAX_BYTES, PolicyError, pasting_fault, read_values
from webhook.jobs.operators import OPERATORS
from webhook.model.allow_list import is_listed
from webhook.model.finding import Mode
from webhook.model.operator import NO_GANGS
from webhook.model.selector import SELECTOR_OPERATORS, Selector
from webhook.plan.catalog import Catalog
from webhook.plan.policy import NamespacePolicy, Nodes, Policy, Stage, WrittenTerms
from webhook.plan.scheduler import Placer
from webhook.wording import clipped, did_you_mean, listed, printable, quoted

__all__ = ["DEFAULT_POLICY", "MAX_BYTES", "PolicyError", "PolicyFile", "parse_policy"]

DEFAULT_MODES = (Stage.ENFORCE, Stage.WARN, Stage.AUDIT)
# Many kinds take their queue or class in a label, where the API server refuses any other value.
LABEL_VALUE = "^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$"
# It leaves most of a denial's length to the finding.
HELP_URL = "^(https?://[!-~]{1,200})?$"


class PolicyFile(msgspec.Struct, rename="camel", forbid_unknown_fields=True):
    rules: dict[str, Any] = {}
    mutations: dict[str, Any] = {}
    default_mode: str = Stage.ENFORCE
    help_url: str = ""
    controller_requests: Literal["warn", "deny"] = "warn"
    kubeflow_scheduler: str = ""
    operators: dict[str, str] = {}
    scheduler_names: dict[str, tuple[str, ...]] = {}
    volcano_config_map: str = "volcano-system/volcano-scheduler-configmap"
    kueue_config_map: str = "kueue-system/kueue-manager-config"
    nodes: str = Nodes.AUTO.value
    namespaces: tuple[NamespacePolicy, ...] = ()


def parse_policy(data: bytes, catalog: Catalog = CATALOG) -> Policy:
    """Raises nothing but `PolicyError`, whatever the bytes are."""
    try:
        values, warnings = read_values(data)
        written = msgspec.convert({} if values is None else _without_nulls(values, "", warnings), PolicyFile)
        return _checked(catalog, written, [*warnings, *_expressions_without_values(written.namespaces)])
    except msgspec.ValidationError as error:
        raise PolicyError(pasting_fault(data) or str(error).replace("`$.", "`")) from error
    except RecursionError as error:
        raise PolicyError("the policy is nested too deeply") from error
    except ValueError as error:
        raise PolicyError(f"the policy has a value that can't be read: {error}") from error


def _config_maps(written: PolicyFile) -> dict[str, tuple[str, str]]:
    found = {}
    given = {"volcanoConfigMap": written.volcano_config_map, "kueueConfigMap": written.kueue_config_map}
    for key, address in given.items():
        namespace, _, name = address.partition("/")
        if not namespace or not name or "/" in name:
            raise PolicyError(f"{key} is {quoted(address)}; write it as NAMESPACE/NAME")
        found[key] = namespace, name
    return found


def _checked(catalog: Catalog, written: PolicyFile, warnings: list[str]) -> Policy:
    named = {*written.scheduler_names, written.kubeflow_scheduler, *written.operators.values()} - {
        "",
        NO_GANGS,
    }
    for index, entry in enumerate(written.namespaces):
        _check_rules(catalog, entry.rules, f"namespaces[{index}].rules")
        _check_selector(entry.selector, f"namespaces[{index}].selector")
        _check_switches(catalog, entry.mutations, f"namespaces[{index}].mutations")
        _check_defaults(catalog, entry, f"namespaces[{index}]", warnings)
        named.update(entry.default_queue)
        if isinstance(entry.allowed_queues, dict):
            key = f"namespaces[{index}].allowedQueues"
            _check_known(entry.allowed_queues, catalog.with_queues, key, "scheduler with queues")
            named.update(entry.allowed_queues)
    if written.kubeflow_scheduler:
        _check_known([written.kubeflow_scheduler], _pod_schedulers(catalog), "kubeflowScheduler", "scheduler")
    _check_known(written.operators, OPERATORS, "operators", "operator")
    for operator, setting in written.operators.items():
        _check_known([setting], OPERATORS[operator].settings, f"operators.{operator}", "scheduler")
    _check_known([written.nodes], tuple(Nodes), "nodes", "value")
    _check_known([written.default_mode], DEFAULT_MODES, "defaultMode", "mode")
    if not re.fullmatch(HELP_URL, written.help_url):
        raise PolicyError(
            f"helpUrl is {quoted(written.help_url)}; write an http or https URL of at most 200 characters, "
            "with any spaces and non-ASCII characters percent-encoded"
        )
    return Policy(
        terms=WrittenTerms(
            default_mode=Stage(written.default_mode),
            help_url=written.help_url,
            rules=_check_rules(catalog, written.rules, "rules"),
            mutations=_enabled_mutations(catalog, written.mutations),
            namespaces=written.namespaces,
        ),
        catalog=catalog,
        is_uniform=not written.namespaces and written.default_mode == Stage.ENFORCE,
        controller_requests=written.controller_requests,
        kubeflow_scheduler=_pod_schedulers(catalog).get(written.kubeflow_scheduler),
        operators=written.operators,
        schedulers=_schedulers_by_name(catalog, written.scheduler_names),
        config_maps=_config_maps(written),
        nodes=Nodes(written.nodes),
        named_schedulers=frozenset(named),
        warnings=tuple(map(printable, warnings)),
    )


def _pod_schedulers(catalog: Catalog) -> dict[str, Placer]:
    return {name: placer for name, placer in catalog.placers.items() if placer.places_pods}


def _without_nulls(value: object, field: str, warnings: list[str]) -> object:
    """A key whose entries are all commented out is the same as no key."""
    if isinstance(value, str):
        # An escape can spell half of a character, which no answer or request could carry.
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        return [_without_nulls(item, f"{field}[{index}]", warnings) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    blank = [key for key, item in value.items() if item is None]
    if field.endswith(".selector.matchLabels"):
        # As in Kubernetes. Dropping the label would widen the selector, perhaps to every namespace.
        said = "has no value, so it selects only namespaces where that label is empty."
        warnings += (f"{field}: {quoted(str(key))} {said}" for key in blank)
        value = value | dict.fromkeys(blank, "")
    elif field.endswith(".selector") and blank and not any(value.values()):
        warnings.append(f"{field}.{blank[0]} has no entries, so it selects every namespace.")
    return {
        key: _without_nulls(item, f"{field}.{clipped(str(key))}".removeprefix("."), warnings)
        for key, item in value.items()
        if item is not None
    }


def _expressions_without_values(entries: Iterable[NamespacePolicy]) -> Iterator[str]:
    holds_for = {"In": "no namespace", "NotIn": "every namespace"}
    for index, entry in enumerate(entries):
        for each in entry.selector.match_expressions:
            if each.operator in holds_for and not each.values:
                said = f"{each.operator} has no values, so it holds for {holds_for[each.operator]}."
                yield f"namespaces[{index}].selector.matchExpressions: {quoted(each.key)} {said}"


def _check_known(names: Iterable[str], known: Collection[str], key: str, what: str) -> None:
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known) or f" Known: {listed(known, 8)}."
            raise PolicyError(f"{key} has an unknown {what}, {quoted(name)}.{hint}")


def _check_rules(catalog: Catalog, rules: dict[str, Any], key: str) -> dict[str, Mode]:
    _check_known(rules, catalog.rules, key, "rule")
    for rule, mode in rules.items():
        _check_known([str(mode)], tuple(Mode), f"{key}.{rule}", "mode")
    return {rule: Mode(mode) for rule, mode in rules.items()}


def _check_selector(selector: Selector, key: str) -> None:
    operators = (requirement.operator for requirement in selector.match_expressions)
    _check_known(operators, SELECTOR_OPERATORS, f"{key}.matchExpressions", "operator")


def _check_defaults(catalog: Catalog, entry: NamespacePolicy, key: str, warnings: list[str]) -> None:
    _check_known(entry.default_queue, catalog.with_queues, f"{key}.defaultQueue", "scheduler with queues")
    default_class, allowed = entry.default_priority_class or "", entry.allowed_priority_classes
    names = {f"defaultQueue.{scheduler}": name for scheduler, name in entry.default_queue.items()}
    for field, name in (names | {"defaultPriorityClass": default_class}).items():
        if not re.fullmatch(LABEL_VALUE, name):
            raise PolicyError(
                f"{key}.{field} is {quoted(name)}; write one name, of at most 63 letters, digits, dots, "
                "hyphens and underscores"
            )
    if default_class.startswith("system-"):
        raise PolicyError(
            f"{key}.defaultPriorityClass is {quoted(default_class)}; no job is given a system- class"
        )
    if default_class and allowed is not None and not is_listed(default_class, allowed):
        warnings.append(
            f"{key}.defaultPriorityClass is not in its allowedPriorityClasses, so no job gets it."
        )


def _check_switches(catalog: Catalog, switches: dict[str, Any], key: str) -> None:
    _check_known(switches, catalog.mutations, key, "mutation")
    for name, switch in switches.items():
        if not isinstance(switch, bool):
            raise PolicyError(f"{key}.{name} is {quoted(str(switch))}; write true or false")


def _enabled_mutations(catalog: Catalog, switches: dict[str, Any]) -> frozenset[str]:
    _check_switches(catalog, switches, "mutations")
    return frozenset(
        name for name, mutation in catalog.mutations.items() if switches.get(name, mutation.on_by_default)
    )


def _schedulers_by_name(catalog: Catalog, overrides: dict[str, tuple[str, ...]]) -> dict[str, Placer]:
    _check_known(overrides, _pod_schedulers(catalog), "schedulerNames", "scheduler")
    schedulers: dict[str, Placer] = {}
    for key, scheduler in _pod_schedulers(catalog).items():
        for name in overrides.get(key, scheduler.scheduler_names):
            if schedulers.setdefault(name, scheduler) is not scheduler:
                raise PolicyError(
                    f"schedulerNames lists {quoted(name)} for both {schedulers[name].name} and {key}"
                )
    return schedulers


DEFAULT_POLICY = parse_policy(b"")
