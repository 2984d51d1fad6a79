"""Rules on YuniKorn's task groups, as the same pod or template declares them."""

from collections.abc import Iterator

from webhook.context.subject import Subject
from webhook.model.finding import Fault, Mode
from webhook.model.gang import Job, Pod
from webhook.model.quantity import format_quantity
from webhook.model.role import TaskGroups, Template
from webhook.model.wording import clipped, did_you_mean, listed, quoted
from webhook.rules.rule import rule


def _declared(subject: Subject) -> Iterator[tuple[Template, TaskGroups]]:
    for role in subject.gang.roles:
        template = role.template
        if template.task_groups:
            placer = subject.placer(template)
            if placer is None or placer.has_task_groups:
                yield template, template.task_groups


@rule(
    "task-groups-invalid",
    Mode.DENY,
    (Job, Pod),
    summary="YuniKorn's `task-groups` JSON is malformed, lacks a required field or repeats a name.",
    reason="YuniKorn then schedules the application without a gang.",
    example='The annotation is `[{"name": "all", "minMember": 3,]`.',
    fix="Write a JSON list in which each entry has a unique `name`, a `minMember` and a `minResource`.",
)
def task_groups_invalid(subject: Subject) -> Iterator[Fault]:
    for _, groups in _declared(subject):
        if groups.problem:
            yield Fault(
                groups.field,
                f"{groups.field} {groups.problem}, so there would be no gang. Give each entry of a JSON "
                "list its own name, a minMember and a minResource.",
                about=groups.field,
            )


@rule(
    "task-group-unknown",
    Mode.DENY,
    (Job, Pod),
    summary="`task-group-name` is not among the task groups.",
    reason="The pod replaces no placeholder, so the placeholders hold its resources until they time out.",
    example="A pod's task groups are `driver` and `executor`, and its `task-group-name` is `drivers`.",
    fix="Use the name of one of the task groups.",
)
def task_group_unknown(subject: Subject) -> Iterator[Fault]:
    for template, groups in _declared(subject):
        named = template.task_group
        if named and groups.reservations and named.value not in groups.reservations:
            fix = (
                did_you_mean(named.value, groups.reservations)
                or f" Use one of: {listed(groups.reservations)}."
            )
            message = f"{named.field} is {quoted(named.value)}, but task-groups has no such group.{fix}"
            yield Fault(named.field, message, about=named.value)


@rule(
    "task-group-too-small",
    Mode.WARN,
    (Job, Pod),
    summary="A pod requests more than its placeholder reserves.",
    reason="YuniKorn releases the placeholder, and the pod waits for room like any other.",
    example='A pod requests 2 CPUs, and its task group has `"minResource": {"cpu": "1"}`.',
    fix="Raise the task group's `minResource` to the pod's requests.",
)
def task_group_too_small(subject: Subject) -> Iterator[Fault]:
    for template, groups in _declared(subject):
        only = next(iter(groups.reservations)) if len(groups.reservations) == 1 else ""
        name = template.task_group.value if template.task_group else only
        reserved = groups.reservations.get(name)
        for resource, amount in template.size.requests.items():
            if reserved is not None and amount > reserved.get(resource, 0):
                needed = format_quantity(resource, amount)
                yield Fault(
                    groups.field,
                    f"{groups.field} reserves {format_quantity(resource, reserved.get(resource, 0))} "
                    f"{clipped(resource)} for {quoted(name)}, but the pod requests {needed}. Set that "
                    f"minResource to {needed}.",
                    about=f"{name}/{resource}",
                )
