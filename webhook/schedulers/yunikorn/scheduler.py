"""Which of a job's pods YuniKorn takes, and what it reserves for them."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webhook.model.event import EVENT
from webhook.model.fields import Json, mapping, text
from webhook.model.finding import Edit, Fault
from webhook.model.marks import first_mark
from webhook.model.minimum import default_minimum
from webhook.model.quantity import total
from webhook.model.queue import Queue
from webhook.model.shape import GroupRequest, JobShape, Pod, Role
from webhook.model.size import size_of
from webhook.model.template import Template
from webhook.model.value import Value
from webhook.plan.context import Context
from webhook.plan.gang import Gang, Member, Origin
from webhook.plan.gang_plan import GangPlan, Inherited, IntendedGroup
from webhook.plan.queues import conflicts_with_jobs, placed_by, queue_edits, resolved_owners
from webhook.plan.scheduler import HasPlaceholders, HasQueues, Placer
from webhook.plan.stray_keys import only_on_job
from webhook.schedulers.yunikorn.keys import APP_ID, NAME, QUEUE, TASK_GROUP_NAME, TASK_GROUPS
from webhook.schedulers.yunikorn.rules import RULES
from webhook.schedulers.yunikorn.status import YuniKornStatus
from webhook.schedulers.yunikorn.task_groups import task_groups_of
from webhook.status.family import Family
from webhook.status.reader import HasStatus, Surroundings
from webhook.status.silence import KeepsPace

_USER_INFO = "yunikorn.apache.org/user.info"
_ADDED_ANNOTATIONS = (_USER_INFO, "yunikorn.apache.org/allow-preemption")
_APP_IDS = (APP_ID.key, "applicationId")
_DEFAULT_QUEUE = "root.default"
_SECONDS_AN_EVENT_LASTS = 3600
# One ID for each namespace, or with `generateUniqueAppIds` one for each pod.
_GENERATED_ID = re.compile(r"-(autogen|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$")


def _queue_of(template: Template, job: JobShape) -> Value[str] | None:
    requested = job.group.queue if job.group and job.group.scheduler == NAME else None
    return requested or first_mark(template.marks, QUEUE)


def _named_queues(job: JobShape) -> list[Value[str]]:
    return [name for role in job.roles if (name := _queue_of(role.template, job))]


def _is_placeholder(shape: JobShape) -> bool:
    return isinstance(shape, Pod) and shape.placeholder


class YuniKorn(Placer, HasQueues, HasPlaceholders, HasStatus, KeepsPace):
    name = NAME
    title = "YuniKorn"
    status = YuniKornStatus()
    marks = ("yunikorn.apache.org/", "internal.yunikorn.apache.org/")
    keys = (*QUEUE, TASK_GROUPS, TASK_GROUP_NAME)
    scheduler_names = ("yunikorn",)
    rules = RULES

    def may_pass_over(self, family: Family, around: Surroundings) -> bool:
        """Only an Event tells of a full queue. But a gang gets its placeholders even then."""
        waiting = family.waiting
        if not any(pod.placeholder or pod.template.scheduler_name == NAME for pod in waiting):
            return False
        is_new_gang = all(map(self.status.gang_of, waiting)) and not (family.placeholders or family.running)
        first = min(pod.status.created for pod in waiting)
        has_its_events = not around.has_come(first + _SECONDS_AN_EVENT_LASTS)
        return not (is_new_gang and has_its_events and around.knows_all(EVENT, family.namespace))

    def queue_spelling(self, name: str) -> str:
        return name.lower().removeprefix("root.")

    def has_gang_for(self, template: Template, shape: JobShape) -> bool:
        # YuniKorn's webhook moves pods off the default scheduler, but not until they are created.
        return TASK_GROUPS in template.marks and bool(template.scheduler_name or isinstance(shape, Pod))

    def _takes(self, template: Template, shape: JobShape, context: Context) -> bool:
        placer = context.policy.scheduler_of(template)
        return placer is self or (
            placer is None and (TASK_GROUPS in template.marks or _is_placeholder(shape))
        )

    def plan(self, shape: JobShape, context: Context) -> Sequence[Gang]:
        request = shape.group if shape.group and shape.group.scheduler == NAME else None
        by_queue: dict[str, list[Role]] = {}
        for role in shape.roles:
            if request or self._takes(role.template, shape, context):
                queue = _queue_of(role.template, shape)
                by_queue.setdefault(queue.value if queue else "", []).append(role)
        return [self._application(roles, request, shape, context) for roles in by_queue.values()]

    def _application(
        self, roles: Sequence[Role], request: GroupRequest | None, shape: JobShape, context: Context
    ) -> Gang:
        """Its queue isn't looked up, since placement rules can create or replace any queue that is named."""
        if request and request.minimum:
            placeholders = [(role.template.size, role.count or 0) for role in roles]
        else:
            # The first pod that declares task groups fixes them for the whole application.
            declared = next((groups for role in roles if (groups := task_groups_of(role.template))), None)
            entries = declared.entries if declared and not _is_placeholder(shape) else ()
            placeholders = [
                (context.limits().completed(size_of(each.requests, each.requests)), each.placeholders)
                for each in entries
            ]
        placed = request or any(self.places(role.template, context.policy) for role in roles)
        queue = _queue_of(roles[0].template, shape) if placed else None
        jobs = resolved_owners(context) if queue and isinstance(shape, Pod) else []
        return Gang(
            scheduler=self,
            origin=Origin.OPERATOR if request else Origin.AUTOMATIC,
            members=tuple([Member(role, role.most) for role in roles]),
            minimum=default_minimum(sum(pods for _, pods in placeholders)) if placeholders else None,
            waits_for_pods=False,
            reserved=Value(total((size.requests, pods) for size, pods in placeholders), "", False)
            if placeholders
            else None,
            extra_pods=tuple(placeholders),
            queue=Queue(queue) if queue else None,
            queue_conflicts=tuple(conflicts_with_jobs(self, queue, jobs, _named_queues)) if queue else (),
        )

    def lacks_queue(self, plan: GangPlan) -> bool:
        job = plan.subject
        if not (isinstance(job, JobShape) and placed_by(self, plan)):
            return False
        return not _named_queues(job) and first_mark(job.meta.marks, QUEUE) is None

    def queue_edits(self, plan: GangPlan, name: str) -> Sequence[Edit]:
        return queue_edits(self, QUEUE[0], plan, name)

    def placeholders(self, gang: Gang) -> Sequence[Member]:
        roles = [member.role for member in gang.members]
        # An operator models its task groups on its roles.
        if gang.origin is Origin.OPERATOR:
            return [Member(role, role.count or 0, role.count or 0) for role in roles]
        role, groups = next((each, its) for each in roles if (its := task_groups_of(each.template)))
        templates = [
            replace(role.template, size=size_of(each.requests, each.requests), needs=each.needs)
            for each in groups.entries
        ]
        return [
            Member(replace(role, template=template), each.placeholders, each.placeholders)
            for template, each in zip(templates, groups.entries, strict=True)
        ]

    def class_for_pods(
        self, inherited: Inherited | None, role: Role, gang: Gang, shape: JobShape, context: Context
    ) -> Inherited | None:
        # YuniKorn 1.2 gives a placeholder its originator's owners, and later releases the originator.
        owner = next(iter(context.owners()), None) if _is_placeholder(shape) else None
        if not isinstance(owner, JobShape):
            return inherited
        classes = [each.template.priority_class for each in context.resolved(owner).roles]
        names = {each.value if each else "" for each in classes}
        name = names.pop() if len(names) == 1 else ""
        return Inherited(name, owner.meta.described) if name else inherited

    def intended_group(self, role: Role, shape: JobShape, context: Context) -> IntendedGroup | None:
        template = role.template
        groups = task_groups_of(template)
        if groups is None or len(groups.entries) != 1 or TASK_GROUP_NAME in template.marks:
            return None
        # YuniKorn's own webhook runs after this one, and moves pods off the default scheduler.
        if template.scheduler_name and not self.places(template, context.policy):
            return None
        (only,) = groups.entries
        # A larger pod only declares the group for others. As a member, it would release every placeholder.
        reserved = {**context.limits().default_requests, **only.requests}
        if any(amount > reserved.get(name, 0) for name, amount in template.size.requests.items()):
            return None
        return IntendedGroup(TASK_GROUP_NAME, Inherited(only.name, "its only task group"))

    def stray_keys(self, job: JobShape, plan: GangPlan) -> Iterator[Fault]:
        gangs = [gang for gang in plan.gangs if gang.scheduler is self]
        if not gangs or job.group:
            return
        yield from only_on_job(job, TASK_GROUPS, self.title)
        # KubeRay and Spark's operator pass a job's queue on to its pods. The bare `queue` is a common word.
        passes_it_on = job.operator and NAME in job.operator.switches
        for key in () if passes_it_on or any(gang.queue for gang in gangs) else QUEUE[:2]:
            yield from only_on_job(job, key, self.title)

    def as_submitted(self, template: Json) -> Json:
        metadata = mapping(template, "metadata")
        labels, annotations = mapping(metadata, "labels"), mapping(metadata, "annotations")
        if _USER_INFO not in annotations and labels.keys().isdisjoint(_APP_IDS):
            return template
        ids = [text(labels, key) for key in _APP_IDS if key in labels]
        names_queue = any(text(labels, key.key) not in ("", _DEFAULT_QUEUE) for key in QUEUE)
        if names_queue or not all(_GENERATED_ID.search(each) for each in ids):
            return template
        dropped = (*_APP_IDS, *_ADDED_ANNOTATIONS)
        kept = {
            section: {
                key: value for key, value in written.items() if key not in dropped and value != _DEFAULT_QUEUE
            }
            for section, written in (("labels", labels), ("annotations", annotations))
        }
        spec = mapping(template, "spec")
        if text(spec, "schedulerName") == NAME and ids:
            spec = {**spec, "schedulerName": ""}
        return {**template, "metadata": {**metadata, **kept}, "spec": spec}


YUNIKORN = YuniKorn()
