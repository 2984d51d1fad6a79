"""SparkApplication."""

from msgspec.structs import replace

from webhook.jobs.common import with_marks
from webhook.jobs.operators import SPARK_OPERATOR
from webhook.jobs.spark_reservations import is_like_its_placeholders, min_resources
from webhook.jobs.spark_sizes import executors, pod_size
from webhook.jobs.templates import read_marks, read_template
from webhook.model.cluster import read_class
from webhook.model.fields import Json, items, mapping, setting, text
from webhook.model.minimum import default_minimum
from webhook.model.needs import UNKNOWN_NEEDS, Needs, overlaid
from webhook.model.operator import NO_GANGS
from webhook.model.pod_admission import Uses, read_account, read_claims
from webhook.model.quantity import Resources, read_resources
from webhook.model.record import Kind, Meta
from webhook.model.shape import GroupRequest, JobShape, Role, Wait, first_class
from webhook.model.status import StatusFields
from webhook.model.template import Template
from webhook.model.value import CERTAIN, Value, guess
from webhook.plan.context import Context, DependentShape
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.volcano.keys import GROUP_NAME
from webhook.schedulers.yunikorn import YUNIKORN

ROLE_LABEL = "spark-role"
_OPTIONS = "spec.batchSchedulerOptions."
_SELECTS = "spark.kubernetes.node.selector."
_PLACING = ("nodeSelector", "affinity", "tolerations")
_FOR_DRIVER = Wait("spec.driver", roles=("driver",))
_BY_NAME = (VOLCANO.name, YUNIKORN.name)
_IF_DEFAULT = guess("This assumes the operator has that default batch scheduler.")


class SparkApplication(DependentShape, frozen=True, kw_only=True):
    possible_group: GroupRequest
    """Its `scheduler` is the `batchScheduler`, as written, and its reservation is that on Volcano."""
    reserved_on_coscheduling: Value[Resources]
    is_like_its_placeholders: bool

    def resolved(self, context: Context) -> JobShape:
        written, policy = self.possible_group.scheduler, context.policy
        setting, basis = policy.operators.get(SPARK_OPERATOR.name), CERTAIN
        # The operator knows two schedulers by name, and takes any other as a profile of kube-scheduler.
        name = written if written in _BY_NAME else ""
        if policy.schedulers.get(written) is COSCHEDULING:
            name = name or COSCHEDULING.name
        queue = None if written else self.possible_group.queue
        wish = Value(name, "spec.batchScheduler") if name else queue and Value("", queue.field)
        if not written and setting in _BY_NAME:
            name, basis = setting, _IF_DEFAULT
        # A Volcano group that the application names itself takes the place of the operator's.
        names_group = name == VOLCANO.name and GROUP_NAME in self.roles[0].template.marks
        if not name or names_group or setting == NO_GANGS:
            return replace(self, wish=wish)
        group = replace(self.possible_group, scheduler=name, basis=basis)
        if name == COSCHEDULING.name:
            group = replace(group, reserved=self.reserved_on_coscheduling)
        elif name == YUNIKORN.name and not self.is_like_its_placeholders:
            # Its pods needn't all fit at once, since YuniKorn holds room for others than these.
            group = replace(group, minimum=None)
        return replace(self, wish=wish, group=group)


def _uses(spec: Json, name: str, in_template: Uses) -> Uses:
    role, conf = mapping(spec, name), mapping(spec, "sparkConf")
    account = in_template.service_account
    if role.get("serviceAccount") or f"spark.kubernetes.authenticate.{name}.serviceAccountName" in conf:
        account = read_account(role, "serviceAccount", f"spec.{name}.")
    mounted = {text(mount, "name") for _, mount in items(role, "volumeMounts")}
    # Spark itself creates a claim of that name.
    added = (
        each for each in read_claims(spec, "spec.") if each.volume in mounted and each.value != "OnDemand"
    )
    return Uses(account, in_template.runtime_class, (*in_template.claims, *added))


def _template(spec: Json, name: str) -> Template:
    """A role's own fields come before those of its pod template, and its metadata is added to it."""
    role, path = mapping(spec, name), f"spec.{name}."
    template = with_marks(
        read_template(mapping(role, "template"), f"{path}template."), read_marks(role, path)
    )
    scheduler = setting(spec, "batchScheduler", "spec.") or setting(role, "schedulerName", path)
    if scheduler:
        template = replace(template, scheduler_name=scheduler.value, scheduler_field=scheduler.field)
    return replace(
        template,
        priority_class=read_class(role, "priorityClassName", path) or template.priority_class,
        marks_path=path,
        size=pod_size(spec, name, template.size),
        uses=_uses(spec, name, template.uses),
        size_field=f"spec.{name}",
        needs=_needs(spec, name, template.needs),
    )


def _needs(spec: Json, name: str, in_template: Needs) -> Needs:
    role, conf = mapping(spec, name), mapping(spec, "sparkConf")
    if f"spark.kubernetes.{name}.podTemplateFile" in conf:
        return UNKNOWN_NEEDS
    needs = in_template
    # The application's selector gives way to the role's.
    for prefix, holder, path in (
        (_SELECTS, spec, "spec."),
        (f"spark.kubernetes.{name}.node.selector.", role, f"spec.{name}."),
    ):
        configured = {key.removeprefix(prefix): conf[key] for key in conf if key.startswith(prefix)}
        own = {key: holder[key] for key in (_PLACING if holder is role else _PLACING[:1]) if key in holder}
        if configured:
            own["nodeSelector"] = configured | mapping(holder, "nodeSelector")
        needs = overlaid(needs, own, path, mapping(role, "labels"))
    return needs


def _reserved_on_volcano(spec: Json, roles: tuple[Role, ...]) -> Value[Resources]:
    declared = read_resources(mapping(spec, "batchSchedulerOptions"), "resources", _OPTIONS)
    return declared if declared and declared.value else min_resources(spec, [role.name for role in roles])


def _read(obj: Json, meta: Meta) -> JobShape:
    spec = mapping(obj, "spec")
    options = mapping(spec, "batchSchedulerOptions")
    starting, most = executors(spec)
    has_driver = text(spec, "mode") != "client"
    driver = Role(
        name="driver", template=_template(spec, "driver"), count=1, most=1, minimum=default_minimum(1)
    )
    executor = Role(
        name="executor",
        template=_template(spec, "executor"),
        count=starting,
        most=most,
        waits=_FOR_DRIVER if has_driver else None,
    )
    roles = (driver, executor) if has_driver else (executor,)
    batch_scheduler, queue = text(spec, "batchScheduler"), setting(options, "queue", _OPTIONS)
    named_class = read_class(options, "priorityClassName", _OPTIONS)
    feature_steps = text(mapping(spec, "sparkConf"), "spark.kubernetes.driver.pod.featureSteps")
    reserved = _reserved_on_volcano(spec, roles)
    return SparkApplication(
        meta=meta,
        roles=roles,
        marks=meta.marks,
        priority_class=named_class,
        queueing_class=first_class(roles),
        operator=SPARK_OPERATOR,
        asks_for_gang=bool(batch_scheduler or queue),
        # With this step Spark creates the PodGroup itself, from a file in its image.
        group_is_hidden="VolcanoFeatureStep" in feature_steps,
        # There the operator counts a driver even in client mode, and ignores the options' `resources`.
        reserved_on_coscheduling=min_resources(spec, (driver.name, executor.name)),
        is_like_its_placeholders=all(is_like_its_placeholders(spec, role) for role in roles),
        possible_group=GroupRequest(
            scheduler=batch_scheduler,
            minimum=default_minimum(1),
            names=(f"spark-{meta.name}-pg", f"{meta.name}-pg"),
            reserved=reserved,
            # The driver is created at once, but it is the driver that creates the executors.
            awaited=reserved if has_driver else None,
            queue=queue,
            queue_field=f"{_OPTIONS}queue",
            priority_class=named_class,
            sets_scheduler_name="always",
        ),
    )


_ROLE_KEYS = (
    *("cores", "coreRequest", "coreLimit", "memory", "memoryOverhead", "memoryLimit", "gpu"),
    *("sidecars", "initContainers", "template.spec.containers[].name"),
    *("labels", "annotations", "schedulerName", "priorityClassName", "serviceAccount", "volumeMounts"),
    *_PLACING,
)
SPARK_APPLICATION = Kind(
    group="sparkoperator.k8s.io",
    name="SparkApplication",
    plural="sparkapplications",
    short_names=("sparkapp",),
    status_fields=StatusFields(
        state=("applicationState", "state"), message=("applicationState", "errorMessage")
    ),
    versions=("v1beta2",),
    read=_read,
    checked=(
        *(f"spec.{key}" for key in ("mode", "batchScheduler", "dynamicAllocation", "sparkConf")),
        *(f"{_OPTIONS}{key}" for key in ("queue", "priorityClassName", "resources")),
        *(f"spec.{key}" for key in ("memoryOverheadFactor", "mainApplicationFile", "sparkVersion")),
        "spec.nodeSelector",
        "spec.volumes",
        "spec.executor.instances",
        *(f"spec.{role}.{key}" for role in ("driver", "executor") for key in _ROLE_KEYS),
    ),
    templates=("spec.driver.template", "spec.executor.template"),
    name_labels=("sparkoperator.k8s.io/app-name",),
    class_field=f"{_OPTIONS}priorityClassName",
    pod_marks=("sparkoperator.k8s.io/",),
)
