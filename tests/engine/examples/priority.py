from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.objects import (
    GROUP_NAME,
    LOCAL_QUEUE,
    WORKLOAD_CLASS,
    as_v1beta1,
    local_queue,
    native_group,
    pod,
    pod_group,
    priority_class,
    quota,
    template,
    workload,
)

NOT_FOUND, MISMATCH, BELOW = "priority-class-not-found", "priority-mismatch", "pod-priority-below-group"
IN_NATIVE_GROUP = {"scheduler": None, "schedulingGroup": {"podGroupName": "pg"}}
ONLY_LOW = {"namespaces": [{"selector": {}, "allowedPriorityClasses": ["low"]}]}


def _queued(workload_class, pod_class=None):
    labels = {LOCAL_QUEUE: "lq", WORKLOAD_CLASS: workload_class}
    return jobs.batch_job(pod=template(None, pod_class), labels=labels)


@example(NOT_FOUND, "hihg", "high", 'class "hihg", but there is no such PriorityClass. Did you mean "high"?')
@example(NOT_FOUND, "system-critical", "system-node-critical", "create the class first")
def on_a_group(name):
    return [pod_group(priorityClassName=name)]


@example(NOT_FOUND, "high", "urgent", "no such WorkloadPriorityClass")
def a_pod_class_is_no_workload_class(name):
    return [local_queue(), _queued(name)]


@example(NOT_FOUND, "urgnet", "urgent", 'class "urgnet" … spec.priorityClassName')
def in_v1beta1(name):
    return [as_v1beta1(local_queue()), as_v1beta1(workload(workload_class=name, priority=9000))]


@example("priority-class-withheld", "2", "3", 'ResourceQuota "quota" has used up its pods')
def no_room(pods):
    return [quota({"pods": pods}, only_class="high"), jobs.mpi_job(priority_class="high")]


@example("priority-class-withheld", "limits.memory", "requests.cpu", "every container to set limits.memory")
def a_value_that_the_pods_lack(key):
    return [quota({key: "100Gi"}, only_class="high"), jobs.mpi_job(priority_class="high")]


@example(MISMATCH, "low", "high", 'class "low", but its MPIJob "job" names PriorityClass "high"')
def a_group_and_its_job(name):
    return [job := jobs.mpi_job(priority_class="high"), pod_group("job", owner=job, priorityClassName=name)]


@example(MISMATCH, "high", None, 'names PriorityClass "high"')
def a_job_that_names_nothing(name):
    return [job := jobs.volcano_job(priority_class=name), pod_group(owner=job, priorityClassName="low")]


@example(MISMATCH, "critical", "urgent", 'names WorkloadPriorityClass "urgent"')
def kueues_label_comes_first(name):
    return [local_queue(), job := _queued("urgent", "high"), workload(workload_class=name, owner=job)]


@example(MISMATCH, "v1beta1", "v1alpha2", 'has priority 10, but group "pg" has 1000', mode="warn")
@example(MISMATCH, "v1alpha3", "v1alpha2", 'Set it to "high".', mode="warn")
def a_native_pod_from_1_37(version):
    return [native_group(version, priorityClassName="high"), pod(priority_class="low", **IN_NATIVE_GROUP)]


@example(BELOW, "low", "high", 'class "low" (10), below the gang\'s "high" (1000)')
def a_roles_own_class(name):
    return [jobs.pytorch_job(priority_class="high", pod=template(priority_class=name))]


@example(BELOW, "scavenger", "polite", "evicted first")
def a_pod_in_a_group(name):
    return [pod_group(priorityClassName="low"), pod(priority_class=name, annotations={GROUP_NAME: "pg"})]


@example(BELOW, {"priority_class": "high"}, {"labels": {WORKLOAD_CLASS: "urgent"}}, "below the gang's")
def never_with_a_workload_class(options):
    return [jobs.mpi_job(pod=template(priority_class="low"), **options)]


@example("workload-priority-value", 1, 9000, 'is 1, but WorkloadPriorityClass "urgent" is 9000')
def a_new_workload(priority):
    return [local_queue(), workload(workload_class="urgent", priority=priority)]


@example("priority-inversion", "scavenger", "low", "queues at 9000, any ordinary pod (0) can preempt them")
@example("priority-inversion", "scavenger", None, 'class "scavenger" (-10)')
def an_urgent_job(pod_class):
    return [local_queue(), _queued("urgent", pod_class)]


@example("priority-inversion", 100, 10, "any ordinary pod (100)")
def below_the_global_default(default):
    return [priority_class("normal", default, globalDefault=True), local_queue(), _queued("urgent", "low")]


@example("priority-inversion", 1, 0, "queues at 1,")
def only_a_positive_workload(priority):
    return [local_queue(), workload(priority=priority, priority_class="scavenger")]


@example("priority-class-not-allowed", "high", "low", "may not use. Use one of: low.", policy=ONLY_LOW)
def a_named_class(name):
    return [jobs.mpi_job(priority_class=name)]


@example("priority-class-not-allowed", "high", "low", 'gives its pods class "high"', policy=ONLY_LOW)
def an_inherited_class(name):
    job = jobs.batch_job(pod=template(annotations={GROUP_NAME: "pg"}))
    return [pod_group(priorityClassName=name), job]


@example("priority-class-not-allowed", False, True, 'class "normal"', policy=ONLY_LOW)
def the_global_default_is_allowed(is_default):
    return [priority_class("normal", 5, globalDefault=is_default), pod(priority_class="normal")]
