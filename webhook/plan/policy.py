"""The policy file, as data."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from webhook.model.allow_list import ANY_QUEUE, Names, QueueLists, is_listed
from webhook.model.finding import NAMESPACE_MODE, Mode
from webhook.model.selector import Selector
from webhook.model.template import DEFAULT_SCHEDULER, Template
from webhook.plan.catalog import Catalog
from webhook.plan.scheduler import Placer, Scheduler


class Stage(StrEnum):
    """The values of a namespace's `gangkeeper.io/mode` label."""

    ENFORCE = "enforce"
    WARN = "warn"
    AUDIT = "audit"
    IGNORE = "ignore"


class Nodes(StrEnum):
    """What today's nodes prove."""

    AUTO = "auto"
    AUTOSCALED = "autoscaled"
    FIXED = "fixed"


_STAGES = {stage.value: stage for stage in Stage}


class NamespacePolicy(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    selector: Selector
    rules: dict[str, Mode] = {}
    mutations: dict[str, Any] = {}
    default_queue: dict[str, str] = {}
    default_priority_class: str | None = None
    allowed_queues: Names | dict[str, Names] | None = None
    allowed_priority_classes: Names | None = None


class Terms(Struct, frozen=True, gc=False):
    """The policy as it applies in one namespace."""

    stage: Stage
    rules: Mapping[str, Mode]
    allowed_queues: QueueLists
    allowed_priority_classes: Names | None
    mutations: frozenset[str]
    """Those that are on."""
    default_queues: Mapping[str, str]
    """By scheduler. A blank name stands for none, as it does in `default_class`."""
    default_class: str
    help_url: str

    @property
    def has_defaults(self) -> bool:
        return bool(self.default_queues or self.default_class)

    def allows_class(self, name: str) -> bool:
        return self.allowed_priority_classes is None or is_listed(name, self.allowed_priority_classes)


class WrittenTerms(Struct, frozen=True, kw_only=True):
    """The settings that a namespace's labels can change, as the file has them."""

    rules: Mapping[str, Mode]
    """Only the modes that the file overrides."""
    mutations: frozenset[str]
    """Those that are on, unless a namespace's entry says otherwise."""
    default_mode: Stage
    help_url: str
    namespaces: tuple[NamespacePolicy, ...]

    def __call__(self, labels: Mapping[str, str]) -> Terms:
        """Every entry that selects the namespace applies; on a conflict the later one wins."""
        rules, queues, classes = self.rules, ANY_QUEUE, None
        mutations, default_class = self.mutations, ""
        default_queues: dict[str, str] = {}
        for entry in self.namespaces:
            if entry.selector.matches(labels):
                if switches := entry.mutations:
                    mutations = frozenset(
                        name for name in (*mutations, *switches) if switches.get(name, True)
                    )
                default_queues |= entry.default_queue
                if entry.default_priority_class is not None:
                    default_class = entry.default_priority_class
                rules = {**rules, **entry.rules}
                if entry.allowed_queues is not None:
                    queues = queues.followed_by(entry.allowed_queues)
                if entry.allowed_priority_classes is not None:
                    classes = entry.allowed_priority_classes
        # A label that is mistyped was meant to soften something, so it must not enforce.
        stage = _STAGES.get(labels.get(NAMESPACE_MODE.key) or self.default_mode, Stage.WARN)
        return Terms(stage, rules, queues, classes, mutations, default_queues, default_class, self.help_url)


class Policy(Struct, frozen=True, kw_only=True):
    """Its fields hold in every namespace. Whatever can differ between two is only to be had from `terms`."""

    terms: Callable[[Mapping[str, str]], Terms]
    """Given a namespace's labels. It is typed as a function, so no code can reach past it."""
    catalog: Catalog
    """What the file's names stand for."""
    is_uniform: bool
    """It enforces, and has no entry for any namespace."""
    controller_requests: Literal["warn", "deny"]
    kubeflow_scheduler: Placer | None
    operators: Mapping[str, str]
    """By an operator's name: the scheduler that it is stated to use, or `none`."""
    schedulers: Mapping[str, Placer]
    """By `schedulerName`."""
    config_maps: Mapping[str, tuple[str, str]]
    """By the policy's key: the namespace and name of a scheduler's ConfigMap."""
    nodes: Nodes
    named_schedulers: frozenset[str]
    """Those that the file mentions anywhere."""
    warnings: tuple[str, ...] = ()
    """What in the file probably doesn't do what its author meant, each as one printable line."""

    def scheduler_name(self, scheduler: Scheduler) -> str:
        """The `schedulerName` to give a pod, or blank if the policy lists none."""
        return next((name for name, named in self.schedulers.items() if named is scheduler), "")

    def scheduler_of(self, template: Template) -> Placer | None:
        """The gang scheduler that a template's `schedulerName` selects."""
        return self.schedulers.get(template.scheduler_name or DEFAULT_SCHEDULER)
