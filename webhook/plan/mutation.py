"""What a mutation is: a pure function that proposes a change. The engine withholds one that does harm."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from webhook.model.fields import MetadataKey
from webhook.model.finding import Edit
from webhook.model.group import Group
from webhook.model.paths import edit_path
from webhook.model.shape import JobShape
from webhook.model.template import Template
from webhook.model.value import Value
from webhook.plan.gang_plan import GangPlan, Inherited, Pods


class Change(Struct, frozen=True, gc=False):
    summary: str
    """The value and where it came from."""
    edits: tuple[Edit, ...]
    required: bool = False
    """It carries out an earlier decision, so withholding it would be the greater harm."""
    part: str = ""
    """Tells apart the changes of one mutation, where each can be withheld by itself."""


class PodChange(Change, frozen=True, kw_only=True):
    template: Template
    """The pods' template once it is made."""
    confirmed: bool = True
    """False if what it names isn't known to exist. It is then foreseen for a job, but made on no pod."""
    all_or_none: bool = True
    """Whether a pod goes without it if its job as a whole does."""


class Default(Struct, frozen=True):
    """One of the policy's defaults for a team's jobs."""

    source: str
    """Its key in the policy file."""
    name_for: Callable[[GangPlan], str]
    """What a new job should get. Blank for none."""
    edits: Callable[[GangPlan, str], Iterable[Edit]]
    """Where a name goes in such a job. The engine overwrites nothing."""


class Mutation(Struct, frozen=True, kw_only=True):
    id: str
    summary: str
    on_by_default: bool = True
    chooses_group: bool = False
    """A scheduler's mutation that has to come before those that depend on a pod's group."""
    for_pods: Callable[[GangPlan, Pods], PodChange | None] | None = None
    """Changes a new pod. It is also asked of a job's templates, to foresee what its pods will get."""
    for_object: Callable[[GangPlan], Change | None] | None = None
    """Changes a new job or group."""
    concerns: Callable[[JobShape | Group], bool] = lambda _: True
    """False for an object that `for_object` would leave alone in any cluster, which then needs no plan."""
    defaults: tuple[Default, ...] = ()
    """Written on a new job that has no owner, also inside a wrapper, and restored on an UPDATE."""
    restores: Callable[[GangPlan], Change | None] | None = None
    """On an UPDATE of an object that it changed. Only edits that bring back an old value are made."""
    repairs: Callable[[GangPlan], Change | None] | None = None
    """On any UPDATE of a group."""
    withheld: str = ""
    """A sentence that tells a job's author what its pods go without."""


def set_key(key: MetadataKey, value: str | None) -> Edit:
    return Edit(("metadata", key.section, key.key), value)


def set_field(field: str, value: str) -> Edit:
    return Edit(edit_path(field), value)


def mark_pods(pods: Pods, key: MetadataKey, given: Inherited, confirmed: bool = True) -> PodChange:
    """Gives pods a label or an annotation."""
    template = pods.role.template
    mark = Value(given.name, given.field or key.field(template.path))
    return PodChange(
        f"{given.name} from {given.source}",
        (set_key(key, given.name),),
        template=replace(template, marks={**template.marks, key: mark}),
        confirmed=confirmed,
    )
