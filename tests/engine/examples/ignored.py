from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.objects import (
    COSCHEDULING_GROUP,
    GROUP_NAME,
    LOCAL_QUEUE,
    MIN_MEMBER,
    QUEUE_NAME,
    TASK_GROUPS,
    changed,
    container,
    coscheduling_group,
    local_queue,
    operator,
    pod,
    pod_group,
    task_groups,
    template,
)

BELOW, IGNORED, DISABLED = "min-available-below-size", "scheduling-key-ignored", "operator-gang-disabled"
COSCHEDULER, PLAIN = "scheduler-plugins-scheduler", template(None)
RAY_QUEUE, KAI_QUEUE = "volcano.sh/queue-name", "kai.scheduler/queue"


@example(BELOW, 7, 8, "is 7 pods, but this PyTorchJob needs 8 pods to do any work")
@example(BELOW, 1, 0, "Set it to 8.")
def fewer_than_the_ranks(minimum):
    return [jobs.pytorch_job(8, minimum=minimum)]


@example(BELOW, None, {"minReplicas": 1, "maxReplicas": 7}, "needs 8 pods")
def an_elastic_job(policy):
    return [jobs.pytorch_job(8, minimum=2, more={"elasticPolicy": policy})]


@example(BELOW, False, True, "needs 8 pods")
def tensorflows_dynamic_workers(dynamic):
    return [jobs.tf_job(8, minimum=2, more={"enableDynamicWorker": dynamic})]


@example(BELOW, "Chief", "Evaluator", "needs 4 pods")
def tensorflow_trains_without_its_evaluator(role):
    return [jobs.tf_job(minimum=3, more={"tfReplicaSpecs": {role: {"replicas": 1, "template": template()}}})]


@example(BELOW, 3, 4, "needs 4 pods")
def mpi_needs_only_its_workers(minimum):
    return [jobs.mpi_job(5, minimum=minimum)]


@example(BELOW, "mpirun", "horovodrun --host-discovery-script /etc/mpi/discover_hosts.sh", "needs 4 pods")
def elastic_horovod(script):
    launcher = template(containers=[container(command=["sh", "-c"], args=[script])])
    return [jobs.mpi_job(5, minimum=2, more={"mpiReplicaSpecs": {"Launcher": {"template": launcher}}})]


@example(BELOW, jobs.jax_job, jobs.volcano_job, "needs 3 pods")
def only_kubeflows_kinds(make):
    return [make(minimum=2)]


@example(BELOW, COSCHEDULER, "another", "needs 3 pods")
@example(BELOW, "kai-scheduler", "another", "needs 3 pods")
def on_a_scheduler_that_reads_it(scheduler):
    return [jobs.pytorch_job(pod=template(scheduler), minimum=2)]


@example(
    IGNORED,
    "annotations",
    "labels",
    "Kueue reads only the label. This applies from Kueue 0.15. Put it in the",
)
def kueues_queue(section):
    return [local_queue(), jobs.batch_job(pod=PLAIN, **{section: {LOCAL_QUEUE: "lq"}})]


@example(IGNORED, "other", "lq", '"other" is ignored')
def an_annotation_that_repeats_the_label(name):
    return [
        local_queue(),
        jobs.job_set(pod=PLAIN, labels={LOCAL_QUEUE: "lq"}, annotations={LOCAL_QUEUE: name}),
    ]


@example(IGNORED, None, {LOCAL_QUEUE: "lq"}, "Put it in spec.jobTemplate.metadata.labels.")
def a_cron_jobs_own_label(in_template):
    job = jobs.cron_job(pod=PLAIN, labels=in_template)
    return [local_queue(), changed(job, {"metadata": {"labels": {LOCAL_QUEUE: "lq"}}})]


@example(IGNORED, True, False, "Kueue resumes only a job that has the label itself")
def a_suspended_jobs_pods(suspend):
    queued = template(None, labels={LOCAL_QUEUE: "lq"})
    return [local_queue(), jobs.batch_job(pod=queued, more={"suspend": suspend})]


@example(IGNORED, jobs.pytorch_job, jobs.mpi_job, "Set spec.runPolicy.schedulingPolicy.queue.")
@example(IGNORED, jobs.volcano_job, jobs.leader_worker_set, 'so the queue is "default". Set spec.queue.')
@example(IGNORED, jobs.spark_application, jobs.job_set, "Set spec.batchSchedulerOptions.queue.")
@example(IGNORED, jobs.ray_cluster, jobs.deployment, "Set metadata.labels[volcano.sh/queue-name].")
def volcanos_queue_for_another_operator(make):
    return [make(annotations={QUEUE_NAME: "small"})]


@example(IGNORED, "default", "small", "nothing reads it there")
def beside_the_same_queue(queue):
    return [jobs.volcano_job(queue=queue, annotations={QUEUE_NAME: "small"})]


@example(IGNORED, jobs.volcano_job, jobs.pytorch_job, "nothing reads it there")
def on_the_pods_of_an_operator_that_may_make_no_group(make):
    return [make(pod=template(annotations={QUEUE_NAME: "small"}))]


@example(IGNORED, QUEUE_NAME, "queue", f"Set spec.template.metadata.annotations[{QUEUE_NAME}].")
@example(IGNORED, RAY_QUEUE, "queue", "nothing reads it there")
def volcanos_queue_as_a_label(key):
    return [jobs.batch_job(labels={key: "small"})]


@example(IGNORED, None, "small", "nothing reads it there", policy={"mutations": {"queue-name": False}})
def with_the_mutation_off(on_pods):
    return [jobs.batch_job(pod=template(annotations={QUEUE_NAME: on_pods}), queue="small")]


@example(IGNORED, "annotations", "labels", "KubeRay reads only the label")
def rays_queue(section):
    return [jobs.ray_cluster(pod=PLAIN, queue=None, **{section: {RAY_QUEUE: "small"}})]


@example(IGNORED, None, "3", "so the minimum is 1. Put it in the annotations of the job.")
def a_minimum_on_the_pods(on_job):
    return [jobs.batch_job(pod=template(annotations={MIN_MEMBER: "3"}), annotations={MIN_MEMBER: on_job})]


@example(IGNORED, None, "3", "Put it in spec.replicatedJobs[0].template.metadata.annotations.")
def a_minimum_on_a_job_set(on_child):
    children = [jobs.replicated_job("workers", 3, annotations={MIN_MEMBER: on_child})]
    return [jobs.job_set(children=children, annotations={MIN_MEMBER: "3"})]


@example(IGNORED, "2", "3", "so the minimum is 3. Set spec.minAvailable.")
def a_minimum_on_a_volcano_job(minimum):
    return [jobs.volcano_job(annotations={MIN_MEMBER: minimum})]


@example(IGNORED, {MIN_MEMBER: "3"}, {}, "Create a PodGroup")
def a_minimum_on_a_bare_pod(annotations):
    return [pod(annotations=annotations)]


@example(IGNORED, "labels", "annotations", "Volcano reads it only as an annotation")
def volcanos_group(section):
    return [pod_group(), jobs.batch_job(pod=template(**{section: {GROUP_NAME: "pg"}}))]


@example(IGNORED, "annotations", "labels", "coscheduling reads it only as a label")
def coschedulings_group(section):
    return [
        coscheduling_group(),
        jobs.batch_job(pod=template(COSCHEDULER, **{section: {COSCHEDULING_GROUP: "pg"}})),
    ]


@example(IGNORED, "gone", "pg", "reads it only on pods")
def a_group_on_the_job_that_we_cannot_pass_on(name):
    return [pod_group(), jobs.batch_job(annotations={GROUP_NAME: name})]


@example(IGNORED, COSCHEDULER, "volcano", "but coscheduling has no queues. Remove it.")
def a_queue_for_a_scheduler_without_queues(scheduler):
    return [jobs.mpi_job(pod=template(scheduler), queue="small")]


@example(IGNORED, {}, {TASK_GROUPS: task_groups("main")}, "YuniKorn reads it only on pods")
def task_groups_on_the_job(on_pods):
    pods = template("yunikorn", annotations=on_pods)
    return [jobs.batch_job(pod=pods, annotations={TASK_GROUPS: task_groups("main")})]


@example(IGNORED, jobs.batch_job, jobs.ray_cluster, "YuniKorn reads it only on pods")
def yunikorns_queue_on_the_job(make):
    return [make(pod=template("yunikorn"), queue=None, labels={"yunikorn.apache.org/queue": "root.a"})]


@example(IGNORED, "annotations", "labels", "KAI reads it only as a label")
def kais_queue(section):
    return [jobs.batch_job(pod=template("kai-scheduler"), **{section: {KAI_QUEUE: "team"}})]


@example(DISABLED, [], ["--gang-scheduling=volcano"], "Have the operator run with --gang-scheduling=volcano.")
@example(DISABLED, ["--gang-scheduling="], ["-gang-scheduling", "volcano"], "has it turned off")
@example(DISABLED, ["--gang-scheduling=koord"], ["--gang-scheduling=$(NAME)"], "is set to use coscheduling")
@example(DISABLED, ["--namespace="], ["--namespace=other"], "was read from the operator's Deployment")
@example(DISABLED, ["/opt/mpi-operator"], ["/bin/sh", "/start.sh"], "mpi-operator")
def mpi_operators_flags(args):
    return [operator("mpi-operator", *args), jobs.mpi_job()]


@example(DISABLED, ["--gang-scheduling=volcano"], ["--gang-scheduler-name", "Volcano"], "training-operator")
def training_operators_flags(args):
    return [operator("training-operator", *args), jobs.pytorch_job()]


@example(
    DISABLED, ["--enable-batch-scheduler=false"], ["--enable-batch-scheduler"], "--batch-scheduler=volcano"
)
@example(DISABLED, ["--batch-scheduler=yunikorn"], ["--batch-scheduler", "volcano"], "is set to use yunikorn")
@example(
    DISABLED, ["--watch-namespace=a,team"], ["--config", "/etc/kuberay.yaml"], "kuberay has it turned off"
)
def kuberays_flags(args):
    return [operator("kuberay", *args), jobs.ray_job()]


@example(
    DISABLED, ["controller", "start"], ["--enable-batch-scheduler", "start"], "--enable-batch-scheduler."
)
@example(
    DISABLED, [], ["--enable-batch-scheduler=true", "--default-batch-scheduler=yunikorn"], "batchScheduler"
)
def spark_operators_flags(args):
    return [operator("spark-operator", *args), jobs.spark_application()]


@example(DISABLED, [], ["--gang-scheduling=volcano"], "has it turned off")
def deployments_that_disagree(args):
    return [operator("mpi-operator"), operator("mpi-operator", *args, name="second"), jobs.mpi_job()]


@example(DISABLED, 1, 0, "has it turned off")
def a_deployment_that_is_switched_off(replicas):
    return [changed(operator("mpi-operator"), {"spec": {"replicas": replicas}}), jobs.mpi_job()]


@example(DISABLED, "training-operator", "mpi-operator", "training-operator has it turned off")
def an_mpi_job_of_version_v1(name):
    return [operator(name), changed(jobs.mpi_job(), {"apiVersion": "kubeflow.org/v1"})]


OFF = {"operators": {"mpi-operator": "none", "spark-operator": "none", "kuberay": "none"}}


@example(
    DISABLED,
    3,
    None,
    "asks for gang scheduling, but mpi-operator has it turned off … minAvailable",
    policy=OFF,
)
@example(DISABLED, 3, 0, "turned off. Field:", policy=OFF)
def a_job_that_asks_for_none(minimum):
    return [operator("mpi-operator", "--gang-scheduling=volcano"), jobs.mpi_job(pod=PLAIN, minimum=minimum)]


@example(DISABLED, "volcano", "kai-scheduler", "has it turned off", policy=OFF)
def kai_makes_the_gang_itself(scheduler):
    return [jobs.mpi_job(pod=template(scheduler), minimum=3)]


@example(DISABLED, {}, {GROUP_NAME: "pg"}, "has it turned off", policy=OFF)
def so_does_a_named_group(annotations):
    return [pod_group(), jobs.mpi_job(pod=template(annotations=annotations))]


@example(DISABLED, {}, {TASK_GROUPS: task_groups("main")}, "has it turned off", policy=OFF)
def so_do_task_groups(annotations):
    return [jobs.spark_application(pod=template("yunikorn", annotations=annotations))]


@example(DISABLED, {}, {LOCAL_QUEUE: "lq"}, "has it turned off", policy=OFF)
def and_kueue_admits_all_pods_together(labels):
    return [local_queue(), jobs.mpi_job(pod=PLAIN, minimum=3, labels=labels)]


@example(DISABLED, "volcano", "my-scheduler", "has it turned off", policy=OFF)
def sparks_scheduler_may_be_no_gang_scheduler(name):
    return [jobs.spark_application(pod=template(name))]


@example(DISABLED, {KAI_QUEUE: "team"}, {}, "--batch-scheduler=kai-scheduler", policy=OFF)
def ray_for_kai(labels):
    return [jobs.ray_cluster(pod=PLAIN, queue=None, labels=labels)]
