"""Factories for the job kinds. Each makes a Volcano gang of three pods of one CPU.

They share their arguments, so that one test can go through them all. `pods` is the number of pods,
`pod` their template, and `more` a merge patch on the spec. A kind that has no place for `minimum` or
`priority_class` doesn't take it.
"""

from functools import partial

from tests.engine.objects import MIN_MEMBER, QUEUE_NAME, changed, given, metadata, resource, template


def _job(api_version, kind, spec, *, name="job", more=None, labels=None, annotations=None, owner=None):
    spec = changed(spec, more or {})
    return resource(api_version, kind, name, spec, labels=labels, annotations=annotations, owner=owner)


def _with(options, section, keys):
    return options | {section: keys | (options.get(section) or {})}


def _run_once(pod):
    return changed(pod or template(), {"spec": {"restartPolicy": "Never"}})


def task(name, replicas, pod=None, **fields):
    return {"name": name, "replicas": replicas, "template": pod or template(), **fields}


def volcano_job(pods=3, pod=None, minimum=None, priority_class=None, queue=None, tasks=None, **options):
    tasks = tasks or [task("master", 1, pod), task("worker", pods - 1, pod)]
    spec = {"minAvailable": minimum, "priorityClassName": priority_class, "queue": queue, "tasks": tasks}
    return _job("batch.volcano.sh/v1alpha1", "Job", spec, **options)


def _kubeflow(
    version, kind, key, first, pods=3, pod=None, minimum=None, priority_class=None, queue=None, **options
):
    roles = {
        role: {"replicas": replicas, "template": pod or template()}
        for role, replicas in ((first, 1), ("Worker", pods - 1))
    }
    if first is None:
        roles = {"Worker": roles["Worker"] | {"replicas": pods}}
    policy = given({"minAvailable": minimum, "priorityClass": priority_class, "queue": queue})
    spec = {key: roles, "runPolicy": {"schedulingPolicy": policy}}
    return _job(f"kubeflow.org/{version}", kind, spec, **options)


mpi_job = partial(_kubeflow, "v2beta1", "MPIJob", "mpiReplicaSpecs", "Launcher")
pytorch_job = partial(_kubeflow, "v1", "PyTorchJob", "pytorchReplicaSpecs", "Master")
tf_job = partial(_kubeflow, "v1", "TFJob", "tfReplicaSpecs", "PS")
xgboost_job = partial(_kubeflow, "v1", "XGBoostJob", "xgbReplicaSpecs", "Master")
paddle_job = partial(_kubeflow, "v1", "PaddleJob", "paddleReplicaSpecs", "Master")
jax_job = partial(_kubeflow, "v1", "JAXJob", "jaxReplicaSpecs", None)


def replicated_job(name, pods=1, pod=None, labels=None, annotations=None, **fields):
    spec = {"parallelism": pods, "completions": pods, "template": _run_once(pod)}
    return {"name": name, "template": {"metadata": metadata(labels, annotations), "spec": spec}, **fields}


def runtime(pod=None, scheduler="volcano", before=(), **node):
    pod = pod or template()
    pod = changed(
        pod, {"spec": {"containers": [each | {"name": "node"} for each in pod["spec"]["containers"]]}}
    )
    step = {"trainer.kubeflow.org/trainjob-ancestor-step": "trainer"}
    spec = {
        "mlPolicy": {"numNodes": 1},
        "podGroupPolicy": scheduler and {scheduler: {}},
        "template": {"spec": {"replicatedJobs": [*before, replicated_job("node", 1, pod, step, **node)]}},
    }
    return resource("trainer.kubeflow.org/v1alpha1", "TrainingRuntime", "runtime", spec)


def train_job(pods=3, queue=None, **options):
    """Its pods' template is in `runtime`."""
    in_queue = {"template": {"metadata": metadata(annotations={QUEUE_NAME: queue})}}
    spec = {
        "runtimeRef": {"name": "runtime", "kind": "TrainingRuntime"},
        "trainer": {"numNodes": pods},
        "runtimePatches": queue and [{"manager": "example.com/tests", "trainingRuntimeSpec": in_queue}],
    }
    return _job("trainer.kubeflow.org/v1alpha1", "TrainJob", spec, **options)


def _ray(kind, pods=3, pod=None, priority_class=None, queue="default", workers=None, **options):
    pod = pod or template()
    group = {"groupName": "workers", "replicas": pods - 1, "minReplicas": 0, "maxReplicas": 2**31 - 1}
    group = changed(group, workers or {}) | {"template": pod}
    spec = {"headGroupSpec": {"template": pod}, "workerGroupSpecs": [group]}
    if kind == "RayJob":
        spec = {"rayClusterSpec": spec, "entrypoint": "python main.py", "submissionMode": "HTTPMode"}
    labels = {"volcano.sh/queue-name": queue, "ray.io/priority-class-name": priority_class}
    return _job("ray.io/v1", kind, spec, **_with(options, "labels", labels))


ray_cluster = partial(_ray, "RayCluster")
ray_job = partial(_ray, "RayJob")


def spark_application(pods=3, pod=None, priority_class=None, queue=None, **options):
    pod = pod or template()
    cpu = pod["spec"]["containers"][0]["resources"]["requests"]["cpu"]
    role = {"cores": 1, "coreRequest": cpu, "memory": "512m", "template": pod}
    spec = {
        "type": "Scala",
        "sparkVersion": "4.0.0",
        "mainApplicationFile": "local:///pi.jar",
        "batchScheduler": pod["spec"].get("schedulerName"),
        "batchSchedulerOptions": given({"queue": queue, "priorityClassName": priority_class}),
        "driver": role,
        "executor": role | {"instances": pods - 1},
    }
    return _job("sparkoperator.k8s.io/v1beta2", "SparkApplication", spec, **options)


def _automatic(pods, minimum, queue):
    """The annotations from which Volcano makes a group for a kind that makes none."""
    return {MIN_MEMBER: str(pods if minimum is None else minimum), QUEUE_NAME: queue}


def job_set(pods=3, pod=None, minimum=None, queue=None, children=None, **options):
    children = children or [
        replicated_job("workers", pods, pod, annotations=_automatic(pods, minimum, queue))
    ]
    return _job("jobset.x-k8s.io/v1alpha2", "JobSet", {"replicatedJobs": children}, **options)


def leader_worker_set(pods=3, pod=None, queue=None, **options):
    spec = {"replicas": 2, "leaderWorkerTemplate": {"size": pods, "workerTemplate": pod or template()}}
    options = _with(options, "annotations", {QUEUE_NAME: queue})
    return _job("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", spec, **options)


def batch_job(pods=3, pod=None, minimum=None, queue=None, **options):
    options = _with(options, "annotations", _automatic(pods, minimum, queue))
    return _job("batch/v1", "Job", {"parallelism": pods, "template": _run_once(pod)}, **options)


def cron_job(pods=3, pod=None, minimum=None, queue=None, labels=None, **options):
    job = batch_job(pods, pod, minimum, queue, labels=labels)
    del job["metadata"]["name"]
    spec = {"schedule": "@daily", "jobTemplate": {"metadata": job["metadata"], "spec": job["spec"]}}
    return _job("batch/v1", "CronJob", spec, **options)


def _apps(kind, spec, pods=3, pod=None, minimum=None, queue=None, **options):
    pod = changed(pod or template(), {"metadata": {"labels": {"app": "job"}}})
    spec = spec | {"replicas": pods, "selector": {"matchLabels": {"app": "job"}}, "template": pod}
    return _job("apps/v1", kind, spec, **_with(options, "annotations", _automatic(pods, minimum, queue)))


deployment = partial(_apps, "Deployment", {"strategy": {"type": "Recreate"}})
stateful_set = partial(_apps, "StatefulSet", {"podManagementPolicy": "Parallel"})


def ray_service(name="job", **options):
    cluster = ray_cluster(name=name, **options)
    return cluster | {"kind": "RayService", "spec": {"rayClusterConfig": cluster["spec"]}}


def ray_cron_job(priority_class=None, **options):
    spec = {"schedule": "@daily", "jobTemplate": ray_job(pod=template(None, priority_class))["spec"]}
    return _job("ray.io/v1", "RayCronJob", spec, **options)


def volcano_cron_job(name="job", **options):
    job = volcano_job(**options)
    del job["metadata"]["name"]
    spec = {"schedule": "@daily", "jobTemplate": {"metadata": job["metadata"], "spec": job["spec"]}}
    return _job("batch.volcano.sh/v1alpha1", "CronJob", spec, name=name)


def scheduled_spark_application(**options):
    application = spark_application(**options)
    spec = {"schedule": "@daily", "template": application["spec"]}
    return application | {"kind": "ScheduledSparkApplication", "spec": spec}


def wrapped(*objects, **options):
    """An AppWrapper. An object that has a `template` is a whole component."""
    components = [each if "template" in each else {"template": each} for each in objects]
    return _job("workload.codeflare.dev/v1beta2", "AppWrapper", {"components": components}, **options)


def app_wrapper(name="job", labels=None, annotations=None, **options):
    return wrapped(pytorch_job(name="child", **options), name=name, labels=labels, annotations=annotations)
