"""YuniKorn's task groups and placeholders. It has no objects of its own."""

from functools import lru_cache

import msgspec

from webhook.model.fields import Json, annotation, label
from webhook.model.quantity import Resources, parse_quantity, parse_resources
from webhook.model.record import Scheduler
from webhook.model.role import TaskGroups
from webhook.model.wording import quoted

TASK_GROUPS = annotation("yunikorn.apache.org/task-groups")
TASK_GROUP_NAME = annotation("yunikorn.apache.org/task-group-name")
APP_ID = label("yunikorn.apache.org/app-id")


def is_placeholder(labels: Json, annotations: Json) -> bool:
    return (
        annotations.get("internal.yunikorn.apache.org/placeholder") == "true"
        or annotations.get("yunikorn.apache.org/placeholder") == "true"
        # This label is a common word, so it counts only beside YuniKorn's other marks.
        or (
            labels.get("placeholder") == "true"
            and (TASK_GROUP_NAME.key in annotations or "applicationId" in labels)
        )
    )


class _Invalid(Exception):
    """Says what is wrong with the annotation."""


# Every pod and placeholder of an application carries the same text.
@lru_cache(maxsize=32)
def read_task_groups(written: str, field: str) -> TaskGroups:
    try:
        return TaskGroups(field, TASK_GROUP_NAME, _reservations(written))
    except _Invalid as invalid:
        return TaskGroups(field, TASK_GROUP_NAME, {}, problem=str(invalid))


def _reservations(written: str) -> dict[str, Resources]:
    try:
        entries = msgspec.json.decode(written)
    except (ValueError, RecursionError) as error:
        raise _Invalid(f"is not JSON ({str(error).removeprefix('JSON is malformed: ')})") from error
    if entries is not None and not isinstance(entries, list):
        raise _Invalid("is not a JSON list")
    reservations: dict[str, Resources] = {}
    for position, entry in enumerate(entries or (), start=1):
        name, reserved = _reservation(entry, position)
        if name in reservations:
            raise _Invalid(f"repeats the name {quoted(name)}")
        reservations[name] = reserved
    return reservations


def _reservation(entry: object, position: int) -> tuple[str, Resources]:
    # Go's decoder ignores the case of keys.
    fields = {key.lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    name, members, resources = fields.get("name"), fields.get("minmember"), fields.get("minresource")
    if not name or not isinstance(name, str):
        raise _Invalid(f"has no name in entry {position}")
    if type(members) is not int or not 0 < members < 2**31:
        raise _Invalid(f"has no minMember that is a whole number above 0 in {quoted(name)}")
    if not isinstance(resources, dict):
        raise _Invalid(f"has no minResource map in {quoted(name)}")
    for resource, amount in resources.items():
        if amount is not None and parse_quantity(amount) is None:
            raise _Invalid(f"has a minResource {quoted(resource)} that is no quantity in {quoted(name)}")
    return name, {
        "cpu" if key == "vcore" else key: value for key, value in parse_resources(resources).items()
    }


YUNIKORN = Scheduler(
    name="yunikorn",
    title="YuniKorn",
    marks=("yunikorn.apache.org/", "internal.yunikorn.apache.org/"),
    scheduler_names=("yunikorn",),
    has_task_groups=True,
    queue_keys=(label("yunikorn.apache.org/queue"), annotation("yunikorn.apache.org/queue"), label("queue")),
    queue_spelling=lambda name: name.lower().removeprefix("root."),
)
