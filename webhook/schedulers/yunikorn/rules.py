"""The rules on YuniKorn's task groups, as the same pod or template declares them."""

from collections.abc import Iterator

from webhook.model.finding import Fault, Mode
from webhook.model.template import Template
from webhook.plan.gang_plan import Form, GangPlan
from webhook.plan.rule import rule
from webhook.schedulers.yunikorn.keys import NAME, TASK_GROUP_NAME, TASK_GROUPS
from webhook.schedulers.yunikorn.task_groups import TaskGroups, task_groups_of
from webhook.wording import amount_of, did_you_mean, format_quantity, listed, quoted


def _declared(plan: GangPlan) -> Iterator[tuple[Template, TaskGroups]]:
    for gang in plan.gangs:
        for member in gang.members if gang.scheduler.name == NAME else ():
            if groups := task_groups_of(member.role.template):
                yield member.role.template, groups


@rule(
    "task-groups-invalid",
    Mode.DENY,
    (Form.JOB, Form.POD),
    summary="YuniKorn's `task-groups` JSON is malformed, lacks a required field, has a value of the wrong "
    "type, or reserves a resource that no pod may request, such as `vcore`.",
    reason="YuniKorn then schedules the application without a gang.",
    example='The annotation is `[{"name": "all", "minMember": 3,]`.',
    fix="Write a JSON list in which each entry has a `name`, a `minMember` and a `minResource`.",
)
def task_groups_invalid(plan: GangPlan) -> Iterator[Fault]:
    for template, groups in _declared(plan):
        if groups.problem:
            field = template.marks[TASK_GROUPS].field
            fix = "Give each entry a name, a minMember and a minResource of cpu, memory and so on."
            problem = f"The task-groups annotation {groups.problem}, so there would be no gang."
            yield Fault(field, problem, fix, field)


@rule(
    "task-group-unknown",
    Mode.DENY,
    (Form.JOB, Form.POD),
    summary="`task-group-name` is not among the task groups.",
    reason="The pod replaces no placeholder, so the placeholders hold its resources until they time out.",
    example="A pod's task groups are `driver` and `executor`, and its `task-group-name` is `drivers`.",
    fix="Use the name of one of the task groups.",
)
def task_group_unknown(plan: GangPlan) -> Iterator[Fault]:
    for template, groups in _declared(plan):
        named = template.marks.get(TASK_GROUP_NAME)
        if named and groups.entries and not groups.named(named.value):
            names = dict.fromkeys(entry.name for entry in groups.entries)
            fix = did_you_mean(named.value, names).strip() or f"Use one of: {listed(names)}."
            problem = f"The pods join task group {quoted(named.value)}, but task-groups has no such group."
            yield Fault(named.field, problem, fix, named.value)


@rule(
    "task-group-too-small",
    Mode.WARN,
    (Form.JOB, Form.POD),
    summary="A pod requests more than the placeholder of the task group that it names.",
    reason="YuniKorn releases the placeholder, and the pod waits for room like any other.",
    example='A pod requests 2 CPUs, and its task group has `"minResource": {"cpu": "1"}`.',
    fix="Raise the task group's `minResource` to the pod's requests.",
)
def task_group_too_small(plan: GangPlan) -> Iterator[Fault]:
    for template, groups in _declared(plan):
        named = template.marks.get(TASK_GROUP_NAME)
        for entry in groups.named(named.value)[:1] if named else ():
            for resource, amount in template.size.requests.items():
                # A placeholder gets a LimitRange's defaults like any other pod.
                default = plan.context.limits().default_requests.get(resource, 0)
                if amount > (reserved := entry.requests.get(resource, default)):
                    field, needed = template.marks[TASK_GROUPS].field, format_quantity(resource, amount)
                    yield Fault(
                        field,
                        f"Task group {quoted(entry.name)} reserves {amount_of(resource, reserved)}, but the "
                        f"pod requests {needed}.",
                        f"Set that minResource to {needed}.",
                        f"{entry.name}/{resource}",
                    )


RULES = (task_groups_invalid, task_group_unknown, task_group_too_small)
