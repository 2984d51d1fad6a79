from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.objects import (
    LOCAL_QUEUE,
    changed,
    container,
    limit_range,
    local_queue,
    pod,
    quota,
    resource,
    runtime_class,
    template,
)

REFUSED, VOLUME, REPLICAS = "pods-refused", "volume-not-ready", "replicas-exceed-resource-quota"
GPU = "nvidia.com/gpu"
ACCOUNT = resource("v1", "ServiceAccount", "trainer")
DISK = {"accessModes": ["ReadWriteMany"], "resources": {"requests": {"storage": "1Gi"}}}
CLAIM = resource("v1", "PersistentVolumeClaim", "datasets", DISK)
ELSEWHERE = "kueue.x-k8s.io/multikueue"


def sized(requests=None, limits=None, **spec):
    return jobs.volcano_job(pod=template(containers=[container(requests=requests, limits=limits)], **spec))


def volume(claim, name="data"):
    return {"name": name, "persistentVolumeClaim": {"claimName": claim}}


@example(REFUSED, "501m", "0.5", 'has a request of 501m cpu, but LimitRange "limits" allows at most 500m')
def above_the_maximum(cpu):
    return [limit_range(max={"cpu": "500m"}), sized({"cpu": cpu})]


@example(REFUSED, "1G", "1Gi", "needs at least 1Gi, so the pods will be refused. Set its request to 1Gi or")
def below_the_minimum(memory):
    return [limit_range(min={"memory": "1Gi"}), sized({"memory": memory})]


@example(REFUSED, None, {"cpu": 2}, "gives it a limit of 1, so the pods will be refused. Set its limit to 2.")
def above_the_default_limit(limits):
    return [limit_range(default={"cpu": 1}), sized({"cpu": 2}, limits)]


@example(REFUSED, 3, 2, "gets a default limit of 3 cpu")
def a_default_limit_above_the_ratio(limit):
    return [limit_range(default={"cpu": limit}, maxLimitRequestRatio={"cpu": 2}), sized({"cpu": 1})]


@example(REFUSED, 1, 2, "gives it a limit of 2")
def a_device_whose_default_limit_differs(gpus):
    return [limit_range(default={GPU: 2}), sized({GPU: gpus})]


@example(
    REFUSED, "3001m", 3, "at most 1.5 times the request, so the pods will be refused. Set the limit to 3 "
)
def above_the_ratio(limit):
    return [limit_range(maxLimitRequestRatio={"cpu": "1500m"}), sized({"cpu": 2}, {"cpu": limit})]


@example(REFUSED, 2, 1, "whole pod has a request of 4 cpu … spec.containers.")
def a_pods_total(cpu):
    two = [container(name, limits={"cpu": cpu}) for name in ("main", "second")]
    return [limit_range(of="Pod", max={"cpu": 3}), jobs.volcano_job(pod=template(containers=two))]


@example(REFUSED, 3, 2, "allows at most 2")
def overhead_is_no_part_of_the_total(cpu):
    job = sized(limits={"cpu": cpu}, runtimeClassName="sandbox")
    return [runtime_class(cpu=1), limit_range(of="Pod", max={"cpu": 2}), job]


@example(REFUSED, 1, 4, "gives it a limit of 1")
def either_of_two_defaults_may_apply(cpu):
    return [limit_range("one", default={"cpu": 1}), limit_range(default={"cpu": cpu}), sized({"cpu": 2})]


@example(
    REFUSED, None, {"cpu": 1}, 'has no requests.cpu, which ResourceQuota "quota" requires … initContainers[0]'
)
def a_quota_needs_a_value_in_init_containers_too(requests):
    return [quota({"cpu": 9}), sized({"cpu": 1}, initContainers=[container("first", requests)])]


@example(REFUSED, {"cpu": 1}, {"memory": "1Gi"}, "has no limits.memory")
def a_default_gives_the_value(default):
    return [quota({"limits.memory": "9Gi"}), limit_range(default=default), sized({"cpu": 1})]


@example(REFUSED, "limits.cpu", f"requests.{GPU}", "has no limits.cpu")
def only_cpu_and_memory_are_required(key):
    return [quota({key: 9}), sized({"cpu": 1})]


@example(REFUSED, None, {"limits": {"cpu": 2}}, "has no limits.cpu")
def a_pods_own_resources_exempt_it(resources):
    return [quota({"limits.cpu": 9}), sized({"cpu": 1}, resources=resources)]


@example(REFUSED, "high", "low", "has no limits.cpu")
def a_scoped_quota(name):
    return [quota({"limits.cpu": 9}, "high"), sized({"cpu": 1}, priority_class=name)]


@example(REFUSED, {}, {"spark.kubernetes.driver.limit.cores": "1"}, "has no limits.cpu … spec.driver")
def a_limit_in_sparks_settings(conf):
    job = jobs.spark_application(more={"sparkConf": conf, "executor": {"coreLimit": "1"}})
    return [quota({"limits.cpu": 9}), job]


@example(REFUSED, {"spec": {"containers": [container()]}}, None, "has no limits.cpu")
def rays_own_submitter_has_limits(submitter):
    more = {"submissionMode": "K8sJobMode", "submitterPodTemplate": submitter}
    limited = template(containers=[container(limits={"cpu": 1})])
    return [quota({"limits.cpu": 9}), jobs.ray_job(pod=limited, more=more)]


@example(REFUSED, "trianer", "trainer", 'no ServiceAccount … so the pods will be refused. Did you mean "tr')
@example(REFUSED, "other", "default", '"other" … serviceAccountName')
def an_account(name):
    return [ACCOUNT, sized(serviceAccountName=name)]


@example(REFUSED, "other", "trainer", '"other" … spec.driver.serviceAccount')
def sparks_own_account_comes_first(name):
    more = {"driver": {"serviceAccount": name, "template": {"spec": {"serviceAccountName": "unused"}}}}
    return [ACCOUNT, jobs.spark_application(more=more)]


@example(REFUSED, "v2beta1", "v1", '"own" … serviceAccountName')
def the_training_operator_creates_its_launchers_account(version):
    job = jobs.mpi_job(pod=template(serviceAccountName="own"))
    return [changed(job, {"apiVersion": f"kubeflow.org/{version}"})]


@example(REFUSED, False, True, '"job" … serviceAccountName')
def kuberay_creates_the_autoscalers_account(autoscaling):
    job = jobs.ray_cluster(more={"enableInTreeAutoscaling": autoscaling})
    job["spec"]["workerGroupSpecs"][0]["template"] = template(serviceAccountName="job")
    return [job]


@example(REFUSED, {}, {"serviceAccountName": "trainer"}, '"gone" … serviceAccountName')
def a_train_job_replaces_its_runtimes_account(spec):
    node = {"name": "node", "template": {"spec": {"template": {"spec": spec}}}}
    patch = {
        "manager": "example.com/me",
        "trainingRuntimeSpec": {"template": {"spec": {"replicatedJobs": [node]}}},
    }
    runtime = jobs.runtime(template(serviceAccountName="gone"))
    return [ACCOUNT, runtime, jobs.train_job(more={"runtimePatches": [patch]})]


@example(REFUSED, [], [ACCOUNT], '"trainer" … serviceAccountName')
def an_app_wrapper_creates_it(beside):
    wrapper = jobs.app_wrapper(pod=template(serviceAccountName="trainer"))
    wrapper["spec"]["components"] += [{"template": each} for each in beside]
    return [wrapper]


@example(REFUSED, "gvisor", "sandbox", "no RuntimeClass")
def a_runtime_class(name):
    return [runtime_class(), sized(runtimeClassName=name)]


@example(REFUSED, None, ELSEWHERE, "no ServiceAccount")
def not_in_another_cluster(manager):
    return [jobs.batch_job(pod=template(serviceAccountName="gone"), more={"managedBy": manager})]


@example(REFUSED, 1, 0, "no ServiceAccount")
def a_role_with_no_pods(replicas):
    tasks = [jobs.task("main", 1), jobs.task("spare", replicas, template(serviceAccountName="gone"))]
    return [jobs.volcano_job(tasks=tasks)]


@example(VOLUME, "dataset", "datasets", "no PersistentVolumeClaim … so the pods can't start. Did you mean")
def a_claim(name):
    return [CLAIM, sized(volumes=[volume(name)])]


@example(VOLUME, False, True, '"gone" … claimName')
def a_pod_only_if_it_has_no_job(owned):
    job = jobs.batch_job()
    return [job, pod(owner=job if owned else None, volumes=[volume("gone")])]


@example(VOLUME, {"volumeClaimName": "gone"}, {"volumeClaim": DISK}, '"gone" … volumeClaimName')
def a_volcano_jobs_own_volume(source):
    return [jobs.volcano_job(more={"volumes": [{"mountPath": "/data", **source}]})]


def _claim_templates(name):
    return [{"metadata": {"name": name}, "spec": DISK}]


@example(VOLUME, "other", "data", '"placeholder" … claimName')
def a_stateful_set_replaces_the_volume(name):
    mounted = template(volumes=[volume("placeholder")])
    return [jobs.stateful_set(pod=mounted, more={"volumeClaimTemplates": _claim_templates(name)})]


@example(VOLUME, "other", "data", '"placeholder" … claimName')
def so_does_a_leader_worker_set(name):
    more = {"leaderWorkerTemplate": {"volumeClaimTemplates": _claim_templates(name)}}
    return [jobs.leader_worker_set(pod=template(volumes=[volume("placeholder")]), more=more)]


@example(VOLUME, "other", "shared", '"shared-job" … claimName')
def a_job_set_creates_the_claim(name):
    more = {"volumeClaimPolicies": [{"templates": _claim_templates(name)}]}
    return [jobs.job_set(pod=template(volumes=[volume("shared-job")]), more=more)]


@example(VOLUME, "data", "other", "spec.volumes[0].persistentVolumeClaim.claimName")
def spark_adds_only_the_volumes_that_a_role_mounts(mounted):
    more = {"volumes": [volume("gone")], "executor": {"volumeMounts": [{"name": mounted, "mountPath": "/d"}]}}
    return [jobs.spark_application(more=more)]


@example(VOLUME, "gone", "OnDemand", '"gone" … claimName')
def spark_creates_a_claim_on_demand(name):
    mounts = [{"name": "spark-local-dir-1", "mountPath": "/d"}]
    more = {"volumes": [volume(name, "spark-local-dir-1")], "executor": {"volumeMounts": mounts}}
    return [jobs.spark_application(more=more)]


@example(REPLICAS, 6, 5, '(6 requests.cpu in total), but ResourceQuota "quota" allows 5')
def the_minimum_fits(pods):
    return [quota({"requests.cpu": 5}), jobs.volcano_job(pods, minimum=3)]


@example(REPLICAS, 3, 6, "allows 5")
def not_beside_the_rule_on_the_minimum(minimum):
    return [quota({"pods": 5}), jobs.volcano_job(6, minimum=minimum)]


@example(REPLICAS, 3, 2, "has 3 pods at once")
def kueue_admits_what_the_quota_refuses(pods):
    return [
        quota({"pods": 2}),
        local_queue(),
        jobs.batch_job(pods, template(None), labels={LOCAL_QUEUE: "lq"}),
    ]


@example(REPLICAS, 9, 2, "has 9 pods at once")
def completions_cap_a_jobs_pods(completions):
    return [quota({"pods": 2}), jobs.batch_job(9, minimum=1, more={"completions": completions})]


@example(REPLICAS, 2, 1, "has 6 pods at once")
def every_copy_counts(copies):
    return [quota({"pods": 5}), jobs.leader_worker_set(more={"replicas": copies})]


@example(REPLICAS, None, [{"name": "first", "status": "Complete"}], "has 4 pods at once")
def pods_that_run_in_turn(depends_on):
    steps = [jobs.replicated_job("first", 2), jobs.replicated_job("second", 2, dependsOn=depends_on)]
    return [quota({"pods": 3}), jobs.job_set(children=steps)]


@example(REPLICAS, 3, 2, "has 4 pods at once")
def an_autoscalers_maximum_is_not_counted(replicas):
    more = {"enableInTreeAutoscaling": True}
    return [
        quota({"pods": 3}),
        jobs.ray_cluster(workers={"replicas": replicas, "maxReplicas": 99}, more=more),
    ]


@example(REPLICAS, "high", "low", "allows 2")
def a_quota_for_one_class(name):
    return [quota({"pods": 2}, "high"), jobs.volcano_job(pod=template(priority_class=name), minimum=1)]
