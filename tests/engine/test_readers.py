"""What each kind's operator makes of its fields: pods, minimum and reserved resources."""

import json

import pytest

from tests.engine import jobs
from tests.engine.objects import (
    GROUP_NAME,
    LOCAL_QUEUE,
    QUEUE_NAME,
    TASK_GROUPS,
    changed,
    container,
    given,
    local_queue,
    pod_group,
    resource,
    task_groups,
    template,
    workload,
)
from tests.engine.world import World, kind_of, placed, submit
from webhook.config.catalog import read_record
from webhook.schedulers.yunikorn.task_groups import without_metadata
from webhook.wording import format_quantity

DEADLOCK = "min-available-deadlock"
IN_PG = template(annotations={GROUP_NAME: "pg"})


def explained(*objects):
    """Each role's pods, the group's minimum and its resources."""
    explanation = World(*objects[:-1]).explain(objects[-1])
    group = explanation.group
    return [role.pods for role in explanation.roles], group and group.minimum, group and group.resources


def roles(job):
    return read_record(kind_of(job), placed(job)).roles


def amounts(resources):
    return {name: format_quantity(name, amount) for name, amount in resources.items()}


@pytest.mark.parametrize(("policy", "minimum"), [("LeaderCreated", 3), ("LeaderReady", 1), (None, 3)])
def test_a_leader_that_has_to_be_ready_is_its_groups_whole_minimum(policy, minimum):
    job = jobs.leader_worker_set(more={"startupPolicy": policy})
    assert explained(job) == ([1, 2], minimum, {"cpu": "3"})
    assert submit(job).modes == {}


@pytest.mark.parametrize(
    ("policy", "minimum", "stalls"), [("LeaderReady", 3, True), ("LeaderReady", 2, False), (None, 3, False)]
)
def test_only_the_leaders_exist_until_they_are_ready(policy, minimum, stalls):
    job = jobs.leader_worker_set(pod=IN_PG, more={"startupPolicy": policy})
    assert (DEADLOCK in submit(pod_group(minimum=minimum), job).modes) is stalls


def test_a_leader_has_its_own_template_or_else_the_workers():
    more = {"leaderWorkerTemplate": {"leaderTemplate": template(cpu="500m"), "size": 4}}
    assert explained(jobs.leader_worker_set(more=more)) == ([1, 3], 4, {"cpu": "3500m"})
    alone = {"leaderWorkerTemplate": {"size": None}}
    assert explained(jobs.leader_worker_set(more=alone)) == ([1, 0], 1, {"cpu": "1"})


def mpi_runtime(launcher_is_node):
    step = {"trainer.kubeflow.org/trainjob-ancestor-step": "trainer"}
    node = template(containers=[container("node", {"cpu": "1"})])
    steps = [jobs.replicated_job("launcher", 1, node, step), jobs.replicated_job("node", 1, node)]
    policy = {"mpi": {"runLauncherAsNode": launcher_is_node}}
    return changed(
        jobs.runtime(), {"spec": {"mlPolicy": policy, "template": {"spec": {"replicatedJobs": steps}}}}
    )


@pytest.mark.parametrize(
    ("launcher_is_node", "nodes", "pods"), [(False, 4, [1, 4]), (True, 4, [1, 3]), (True, 1, [1, 1])]
)
def test_an_mpi_launcher_may_count_as_a_node(launcher_is_node, nodes, pods):
    assert explained(mpi_runtime(launcher_is_node), jobs.train_job(nodes))[:2] == (pods, sum(pods))


@pytest.mark.parametrize(("launcher_is_node", "cpu"), [(False, "6"), (True, "8")])
def test_resources_per_node_reach_the_nodes_only_if_the_launcher_is_one(launcher_is_node, cpu):
    job = jobs.train_job(4, more={"trainer": {"resourcesPerNode": {"requests": {"cpu": "2"}}}})
    assert explained(mpi_runtime(launcher_is_node), job)[2] == {"cpu": cpu}


def test_a_train_job_without_nodes_takes_its_runtimes():
    runtime = changed(jobs.runtime(), {"spec": {"mlPolicy": {"numNodes": 5}}})
    assert explained(runtime, jobs.train_job(None)) == ([5], 5, {"cpu": "5"})


def test_a_train_jobs_queue_comes_before_its_runtimes():
    metadata = {"metadata": {"annotations": {QUEUE_NAME: "squad"}}}
    world = World(changed(jobs.runtime(), {"spec": {"template": metadata}}))
    assert [world.explain(jobs.train_job(queue=each)).group.queue for each in (None, "small")] == [
        "squad",
        "small",
    ]


@pytest.mark.parametrize(
    ("driver", "spec", "memory"),
    [
        ({"memory": "512m"}, {}, "896Mi"),  # the overhead is at least 384 MiB
        ({"memory": "10g"}, {}, "11Gi"),
        ({"memory": "10G", "memoryOverhead": "512"}, {}, "10752Mi"),
        ({"memory": "1g", "memoryOverhead": "1gb"}, {}, "2Gi"),
        ({"memory": "10g"}, {"memoryOverheadFactor": "0.4"}, "14Gi"),
        ({"memory": None}, {}, "1408Mi"),
        ({"memory": None}, {"sparkConf": {"spark.driver.memory": "2048"}}, "2432Mi"),
        ({"memory": "1g"}, {"sparkConf": {"spark.driver.memoryOverhead": "1024k"}}, "1025Mi"),
    ],
)
def test_a_spark_pods_memory(driver, spec, memory):
    size = roles(jobs.spark_application(more={"driver": driver, **spec}))[0].template.size
    assert amounts(size.requests)["memory"] == amounts(size.limits)["memory"] == memory


@pytest.mark.parametrize(
    ("executor", "conf", "cpu"),
    [
        ({"coreRequest": "500m", "cores": 4}, {"spark.kubernetes.executor.request.cores": "3"}, "500m"),
        ({"cores": 4}, {"spark.kubernetes.executor.request.cores": "3"}, "3"),
        ({"cores": 4}, {"spark.executor.cores": "2"}, "4"),
        ({}, {"spark.executor.cores": "2"}, "2"),
        ({}, {}, "1"),
    ],
)
def test_a_spark_pods_cpu(executor, conf, cpu):
    more = {"executor": {"coreRequest": None, "cores": None} | executor, "sparkConf": conf}
    assert amounts(roles(jobs.spark_application(more=more))[1].template.size.requests)["cpu"] == cpu


def test_a_spark_pods_gpus_and_cpu_limit():
    more = {"executor": {"gpu": {"name": "nvidia.com/gpu", "quantity": 2}, "coreLimit": "3"}}
    driver, executor = (role.template.size for role in roles(jobs.spark_application(more=more)))
    assert amounts(executor.requests) == {"cpu": "1", "memory": "896Mi", "nvidia.com/gpu": "2"}
    assert amounts(executor.limits)["cpu"] == "3"
    assert ("limits.cpu" in driver.unset, "limits.cpu" in executor.unset) == (True, False)


DYNAMIC_IN_CONF = {"spark.dynamicAllocation.enabled": "true", "spark.dynamicAllocation.maxExecutors": "7"}


@pytest.mark.parametrize(
    ("instances", "spec", "starting", "most", "reserved"),
    [
        (4, {}, 4, 4, 4),
        (None, {}, 1, 1, 1),
        (None, {"sparkConf": {"spark.executor.instances": "5"}}, 5, 5, 2),
        (None, {"sparkConf": DYNAMIC_IN_CONF}, 1, 7, 1),
        (2, {"dynamicAllocation": {"enabled": True}}, 2, None, 2),
        (2, {"dynamicAllocation": {"enabled": True, "minExecutors": 3, "maxExecutors": 9}}, 3, 9, 3),
        (2, {"dynamicAllocation": {"enabled": True, "initialExecutors": 4, "maxExecutors": 3}}, 4, 4, 4),
        (2, {"dynamicAllocation": {"enabled": False, "minExecutors": 3}}, 2, 2, 2),
    ],
)
def test_spark_executors(instances, spec, starting, most, reserved):
    job = jobs.spark_application(more={"executor": {"instances": instances}, **spec})
    assert (roles(job)[1].count, roles(job)[1].most) == (starting, most)
    assert explained(job)[2]["cpu"] == str(1 + reserved)


def test_what_the_spark_operator_reserves():
    sizes = {"memory": "1Gi", "memoryOverhead": "512Mi", "cores": 2, "coreRequest": "500m"}
    job = jobs.spark_application(more={"driver": sizes, "executor": sizes})
    assert explained(job) == ([1, 2], 1, {"cpu": "3", "memory": "4608Mi"})
    assert explained(changed(job, {"spec": {"mode": "client"}})) == ([2], 1, {"cpu": "1", "memory": "3Gi"})
    declared = {"spec": {"batchSchedulerOptions": {"resources": {"cpu": "9"}}}}
    assert explained(changed(job, declared))[2] == {"cpu": "9"}


def test_spark_makes_no_group_for_an_application_that_names_one():
    assert World(pod_group(minimum=1, queue="small")).explain(
        jobs.spark_application(pod=IN_PG)
    ).group.queue == ("small")


@pytest.mark.parametrize(
    ("fields", "minimum"),
    [
        ({}, 6),
        ({"minAvailable": 2}, 2),
        ({"partitionPolicy": {"totalPartitions": 3, "partitionSize": 2}}, 6),
        ({"partitionPolicy": {"totalPartitions": 3, "partitionSize": 2, "minPartitions": 2}}, 4),
        (
            {
                "partitionPolicy": {"totalPartitions": 3, "partitionSize": 2, "minPartitions": 2},
                "minAvailable": 5,
            },
            5,
        ),
    ],
)
def test_a_volcano_tasks_minimum(fields, minimum):
    assert explained(jobs.volcano_job(tasks=[jobs.task("w", 6, **fields)])) == (
        [6],
        minimum,
        {"cpu": str(minimum)},
    )


@pytest.mark.parametrize(("size", "least", "stands_in"), [(2, 2, True), (3, 2, False), (2, 1, False)])
def test_a_named_group_has_to_repeat_the_partition_policy(size, least, stands_in):
    policy = {"totalPartitions": 3, "partitionSize": 2, "minPartitions": 2}
    job = jobs.volcano_job(tasks=[jobs.task("w", 6, IN_PG, partitionPolicy=policy)])
    selector = {
        "labelSelector": {"matchLabels": {"volcano.sh/task-spec": "w"}},
        "matchLabelKeys": ["volcano.sh/partition-id"],
    }
    subgroups = [{"name": "w", "subGroupSize": size, "minSubGroups": least, **selector}]
    assert bool(submit(pod_group(minimum=4, subGroupPolicy=subgroups), job).patch) is stands_in


@pytest.mark.parametrize(("minimum", "first", "cpu"), [(3, 0, "6"), (3, 1, "4"), (4, 0, "8"), (1, 1, "2")])
def test_volcano_reserves_each_tasks_minimum_and_then_goes_in_order(minimum, first, cpu):
    tasks = [
        jobs.task("big", 4, template(cpu="2"), minAvailable=first),
        jobs.task("small", 2, minAvailable=2 * first),
    ]
    assert explained(jobs.volcano_job(minimum=minimum, tasks=tasks))[2] == {"cpu": cpu}


@pytest.mark.parametrize(
    ("depends_on", "stalls"),
    [
        ({"name": ["a"]}, True),
        ({"name": ["optional"]}, False),
        ({"name": ["a", "optional"]}, True),
        ({"name": ["a", "optional"], "iteration": "any"}, False),
        ({"name": ["a"], "iteration": "any"}, True),
        ({"name": ["nobody"]}, False),
    ],
)
def test_a_volcano_task_waits_only_for_a_task_with_a_minimum(depends_on, stalls):
    tasks = [
        jobs.task("a", 1),
        jobs.task("optional", 1, minAvailable=0),
        jobs.task("b", 1, dependsOn=depends_on),
    ]
    assert (DEADLOCK in submit(jobs.volcano_job(minimum=3, tasks=tasks)).modes) is stalls


@pytest.mark.parametrize(
    ("workers", "autoscaling", "pods", "most", "minimum"),
    [
        ({"replicas": 4, "minReplicas": 1, "maxReplicas": 6}, False, 4, 4, 5),
        ({"replicas": 4, "minReplicas": 1, "maxReplicas": 6}, True, 4, 6, 2),
        ({"replicas": 9, "maxReplicas": 6}, False, 6, 6, 7),
        ({"replicas": 1, "minReplicas": 3}, False, 3, 3, 4),
        ({"replicas": None, "minReplicas": 2}, False, 2, 2, 3),
        ({"replicas": 2, "numOfHosts": 4}, False, 8, 8, 9),
        ({"replicas": 2, "suspend": True}, False, 0, 0, 1),
    ],
)
def test_ray_workers(workers, autoscaling, pods, most, minimum):
    job = jobs.ray_cluster(workers=workers, more={"enableInTreeAutoscaling": autoscaling})
    assert (roles(job)[1].most, explained(job)) == (most, ([1, pods], minimum, {"cpu": str(minimum)}))


def test_a_ray_jobs_submitter_is_reserved_for_but_not_waited_for():
    job = jobs.ray_job(more={"submissionMode": None})
    assert explained(job) == ([1, 2, 1], 3, {"cpu": "3500m", "memory": "200Mi"})
    assert explained(changed(job, {"spec": {"submitterPodTemplate": template(cpu="2")}}))[2] == {"cpu": "5"}
    assert explained(changed(job, {"spec": {"clusterSelector": {"ray.io/cluster": "c"}}})) == ([], None, None)


@pytest.mark.parametrize(
    ("labels", "scheduler"),
    [
        ({"ray.io/scheduler-name": "volcano"}, "volcano"),
        ({"ray.io/scheduler-name": "yunikorn"}, "yunikorn"),
        ({"yunikorn.apache.org/app-id": "a"}, "yunikorn"),
        ({"ray.io/gang-scheduling-enabled": "true", "yunikorn.apache.org/queue": "root.a"}, "yunikorn"),
        ({"ray.io/gang-scheduling-enabled": "true"}, "coscheduling"),
        ({"ray.io/scheduler-name": "scheduler-plugins"}, ""),
        ({}, ""),
    ],
)
def test_a_ray_clusters_labels_show_its_scheduler(labels, scheduler):
    assert (
        World().explain(jobs.ray_cluster(pod=template(None), queue=None, labels=labels)).scheduler
        == scheduler
    )


def test_kubeflows_default_replicas():
    def pods(make, key):
        return explained(make(more={key: {"Worker": {"replicas": None}}}))[0]

    assert pods(jobs.pytorch_job, "pytorchReplicaSpecs") == [1, 1]
    assert pods(jobs.mpi_job, "mpiReplicaSpecs") == [1, 0]


def test_mpi_operator_reserves_the_launcher_first_and_no_init_container():
    launcher = template(cpu="500m", initContainers=[container("init", {"cpu": "9"})])
    job = jobs.mpi_job(pods=4, minimum=3, more={"mpiReplicaSpecs": {"Launcher": {"template": launcher}}})
    assert explained(job) == ([1, 3], 3, {"cpu": "2500m"})


@pytest.mark.parametrize(
    ("state", "mode"),
    [
        ({}, "deny"),
        ({"spec": {"runPolicy": {"suspend": True}}}, None),
        ({"metadata": {"generation": 2}}, "warn"),
    ],
)
def test_an_mpi_launcher_waits_unless_the_job_starts_suspended(state, mode):
    job = changed(jobs.mpi_job(more={"launcherCreationPolicy": "WaitForWorkersReady"}), state)
    assert submit(job).modes.get(DEADLOCK) == mode


@pytest.mark.parametrize(("policy", "stalls"), [(None, True), ("OrderedReady", True), ("Parallel", False)])
def test_a_stateful_set_creates_its_pods_one_by_one(policy, stalls):
    assert (DEADLOCK in submit(jobs.stateful_set(more={"podManagementPolicy": policy})).modes) is stalls
    assert submit(jobs.stateful_set(minimum=1, more={"podManagementPolicy": policy})).modes == {}


@pytest.mark.parametrize(
    ("replicas", "update", "at_a_time"),
    [(10, {}, 5), (4, {}, 2), (3, {"maxSurge": "0%", "maxUnavailable": "10%"}, 1), (9, {"maxSurge": 4}, 6)],
)
def test_how_many_pods_a_rolling_update_brings_up(replicas, update, at_a_time):
    def modes(minimum):
        strategy = {"type": "RollingUpdate", "rollingUpdate": update}
        return submit(jobs.deployment(pods=replicas, minimum=minimum, more={"strategy": strategy})).modes

    assert (modes(at_a_time), modes(at_a_time + 1)) == ({}, {"min-available-rollout": "warn"})


EXCLUSIVE = {"alpha.jobset.sigs.k8s.io/exclusive-topology": "rack"}


@pytest.mark.parametrize(
    ("annotations", "stalls"),
    [({}, False), (EXCLUSIVE, True), (EXCLUSIVE | {"alpha.jobset.sigs.k8s.io/node-selector": "true"}, False)],
)
def test_exclusive_placement_holds_back_all_but_a_jobs_first_pod(annotations, stalls):
    assert (DEADLOCK in submit(jobs.job_set(annotations=annotations)).modes) is stalls


def test_exclusive_placement_is_named_as_the_cause_with_its_fix():
    [finding] = [
        each for each in submit(jobs.job_set(annotations=EXCLUSIVE)).findings if each.rule == DEADLOCK
    ]
    assert "exclusive-topology" in finding.message
    assert "Remove that annotation (exclusive-topology)." in finding.message


@pytest.mark.parametrize(("order", "stalls"), [("InOrder", True), ("AnyOrder", False)])
def test_a_job_set_that_starts_in_order(order, stalls):
    children = [jobs.replicated_job("a", 1, IN_PG), jobs.replicated_job("b", 1, IN_PG, replicas=2)]
    job = jobs.job_set(children=children, more={"startupPolicy": {"startupPolicyOrder": order}})
    assert submit(pod_group(minimum=3), job).modes == ({DEADLOCK: "deny"} if stalls else {})


@pytest.mark.parametrize(
    ("make", "field"),
    [
        (jobs.batch_job, lambda managed: managed),
        (jobs.job_set, lambda managed: managed),
        (jobs.ray_cluster, lambda managed: managed),
        (jobs.mpi_job, lambda managed: {"runPolicy": managed}),
    ],
)
def test_a_job_that_multikueue_manages_needs_no_volcano_queue_here(make, field):
    def modes(manager):
        pod = template(annotations={QUEUE_NAME: "nowhere"})
        job = make(pod=pod, queue="nowhere", labels={LOCAL_QUEUE: "lq"}, more=field({"managedBy": manager}))
        return submit(local_queue(), job).modes

    assert (modes("kueue.x-k8s.io/multikueue"), modes(None)) == ({}, {"queue-not-found": "deny"})


def test_yunikorn_reserves_its_task_groups():
    pod = template("yunikorn", annotations={TASK_GROUPS: task_groups("a", "b", cpu="2")})
    assert explained(jobs.batch_job(pod=pod)) == ([3], 4, {"cpu": "8"})


@pytest.mark.parametrize(("mode", "waits"), [("cluster", [False, True]), ("client", [False])])
def test_sparks_executors_wait_only_for_a_driver_that_is_a_pod(mode, waits):
    assert [bool(role.waits) for role in roles(jobs.spark_application(more={"mode": mode}))] == waits


def test_a_fault_in_rays_submitter_names_its_field():
    job = jobs.ray_job(more={"submissionMode": None, "submitterPodTemplate": template(priority_class="hihg")})
    assert [each.field for each in submit(job).findings] == [
        "spec.submitterPodTemplate.spec.priorityClassName"
    ]


def test_a_pod_set_keeps_its_name_and_has_one_pod_unless_it_says_otherwise():
    made = workload(count=None)
    pod_set = given(made["spec"]["podSets"][0] | {"name": None})
    made["spec"]["podSets"] = [pod_set, pod_set | {"name": "workers", "count": 4}]
    assert [(role.name, role.count) for role in roles(made)] == [("main", 1), ("workers", 4)]


@pytest.mark.parametrize(("minimum", "is_reported"), [(3, True), (2, False)])
@pytest.mark.parametrize("role", ["worker", "Worker"])
def test_a_task_minimum_is_compared_with_that_role_of_the_groups_job(role, minimum, is_reported):
    job = jobs.mpi_job()
    group = pod_group("job", owner=job, minTaskMember={role: minimum})
    assert ("min-available-exceeds-replicas" in submit(job, group).modes) is is_reported


@pytest.mark.parametrize(("minimum", "modes"), [(4, {"min-available-exceeds-replicas": "warn"}), (3, {})])
def test_a_batch_job_that_asks_for_a_native_gang(minimum, modes):
    gang = {"scheduling": {"schedulingPolicy": {"gang": {"minCount": minimum}}}}
    job = changed(jobs.batch_job(pod=template(None), more=gang), {"metadata": {"annotations": None}})
    assert submit(job).modes == modes
    assert explained(job)[:2] == ([3], minimum)


@pytest.mark.parametrize(
    ("entry", "said"),
    [({"name": "all", "minMember": "2"}, "in minMember of entry 1"), ("all", "wrong type in entry 1")],
)
def test_a_wrong_type_in_a_task_group_is_named_as_it_is_spelled(entry, said):
    job = jobs.batch_job(pod=template("yunikorn", annotations={TASK_GROUPS: json.dumps([entry])}))
    assert any(said in finding.message for finding in submit(job).findings)


def test_a_task_group_keeps_only_the_labels_that_its_affinity_selects():
    apart = {"podAntiAffinity": {"required": [{"labelSelector": {"matchLabels": {"app": "job"}}}]}}
    entry = {"name": "all", "minMember": 2, "minResource": {"cpu": "1"}}
    written = entry | {"labels": {"app": "job", "token": "secret"}, "affinity": apart}
    assert json.loads(without_metadata(json.dumps([written]))) == [written | {"labels": {"app": "job"}}]


def test_a_native_workloads_groups_are_read_at_every_depth():
    def entry(name, minimum):
        return {"name": name, "schedulingPolicy": {"gang": {"minCount": minimum}}}

    nested = [{"name": "all", "podGroupTemplates": [entry("inner", 4)]}]
    spec = {"podGroupTemplates": [entry("outer", 2)], "compositePodGroupTemplates": nested}
    made = resource("scheduling.k8s.io/v1beta1", "Workload", "wl", spec)
    entries = read_record(kind_of(made), placed(made)).entries
    assert {name: group.minimum.value for name, group in entries.items()} == {"outer": 2, "inner": 4}
