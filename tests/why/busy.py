"""Builds clusters in which several queues and priorities contend."""

import json

from tests.conformance.documents import merged
from tests.why.scenes import (
    KUEUE,
    NO_CPU,
    VOLCANO,
    VOLCANO_GROUP,
    condition,
    gang,
    job,
    obj,
    pods_of,
    queued_job,
    service,
    template,
    volcano_group,
    workload,
)

KAI = "scheduling.run.ai"
SHIPPED_TIERS = (
    [{"name": "priority"}, {"name": "gang", "enablePreemptable": False}, {"name": "conformance"}],
    [{"name": "overcommit"}, {"name": "proportion"}],
)


def cluster_wide(made):
    return merged(made, {"metadata": {"namespace": None}})


def priority_class(name, value, **fields):
    return cluster_wide(obj("scheduling.k8s.io/v1", "PriorityClass", name, value=value, **fields))


CLASSES = [priority_class("low", 10), priority_class("high", 50)]


def config_map(name, namespace, key, config):
    return obj("v1", "ConfigMap", name, metadata={"namespace": namespace}, data={key: json.dumps(config)})


def volcano(actions="enqueue, allocate", tiers=SHIPPED_TIERS):
    config = {"actions": actions, "tiers": [{"plugins": each} for each in tiers]}
    return config_map("volcano-scheduler-configmap", "volcano-system", "volcano-scheduler.conf", config)


def queue(name, weight=1, **spec):
    return obj(VOLCANO, "Queue", name, spec={"weight": weight} | spec)


def in_queue(name, queue, cpu, placed=(), waiting=0, phase=None, priority=None, minute=0, **spec):
    """A Volcano gang that reserves what its pods request."""
    made, group, *pods = gang(name, cpu, placed, waiting, **spec)
    reserved = {"cpu": str(cpu * len(pods))}
    stated = {"queue": queue, "minResources": reserved, "priorityClassName": priority}
    created = {"metadata": {"creationTimestamp": f"2026-01-01T00:{minute:02}:00Z"}}
    group = merged(group, created | {"spec": stated} | ({"status": {"phase": phase}} if phase else {}))
    return [merged(made, created), group, *pods]


def volcano_service(name, queue, cpu, on="node-1"):
    """With `on` as None, its pod waits."""
    deployment, replicas, pod = service(name, cpu, on)
    marks = {"metadata": {"annotations": {VOLCANO_GROUP: f"{name}-pg"}}, "spec": {"schedulerName": "volcano"}}
    waits = {"status": {"conditions": [condition("PodScheduled", False, "Unschedulable", NO_CPU)]}}
    phase = "Running" if on else "Inqueue"
    group = volcano_group(f"{name}-pg", 1, phase, replicas, queue=queue, minResources={"cpu": str(cpu)})
    return [deployment, replicas, group, merged(merged(pod, marks), {} if on else waits)]


def kueue(**config):
    config = {"apiVersion": "config.kueue.x-k8s.io/v1beta2"} | config
    return config_map("kueue-manager-config", "kueue-system", "controller_manager_config.yaml", config)


def cluster_queue(name, cpu, within="Never", reclaim="Never", **spec):
    flavors = [{"name": "std", "resources": [{"name": "cpu", "nominalQuota": str(cpu)}]}]
    stated = {
        "namespaceSelector": {},
        "cohortName": "all",
        "resourceGroups": [{"coveredResources": ["cpu"], "flavors": flavors}],
        "preemption": {"withinClusterQueue": within, "reclaimWithinCohort": reclaim},
    }
    return [
        obj(KUEUE, "ClusterQueue", name, spec=stated | spec),
        obj(KUEUE, "LocalQueue", name, spec={"clusterQueue": name}),
    ]


FLAVOR = obj(KUEUE, "ResourceFlavor", "std")
COHORT = cluster_wide(obj(KUEUE, "Cohort", "all"))


def with_kueue(name, queue, cpu, priority=0, on=None, more=None, minute=0, **pod):
    """A Job of one pod. It runs `on` a node, or Kueue has said how much `more` it needs, or is silent."""
    made = queued_job(name, not on, pods=1, pod=template(cpu, **pod))
    made = merged(made, {"metadata": {"labels": {"kueue.x-k8s.io/queue-name": queue}}})
    said = f"insufficient unused quota for cpu in flavor std, {more} more needed"
    conditions = [condition("QuotaReserved", False, "Pending", said)] if more else []
    fields = {"spec": {"queueName": queue, "priority": priority}}
    if on:
        conditions = [condition("QuotaReserved", True), condition("Admitted", True)]
        assigned = [{"name": "main", "flavors": {"cpu": "std"}, "resourceUsage": {"cpu": str(cpu)}}]
        fields["status"] = {"admission": {"clusterQueue": queue, "podSetAssignments": assigned}}
    return [
        made,
        workload(made, *conditions, minute=minute, **fields),
        *(pods_of(made, node=on) if on else ()),
    ]


def kai_queue(name, quota, limit=-1, weight=1):
    """Its amounts are CPUs."""
    cpu = {"quota": quota * 1000, "limit": limit * 1000 if limit > 0 else -1, "overQuotaWeight": weight}
    free = {"quota": -1, "limit": -1}
    return obj(f"{KAI}/v2", "Queue", name, spec={"resources": {"cpu": cpu, "gpu": free, "memory": free}})


def with_kai(name, queue, cpu, on=None, priority="low", **spec):
    marks = {"annotations": {"pod-group-name": f"pg-{name}"}, "labels": {"kai.scheduler/queue": queue}}
    made = job(name, 1, template(cpu, marks, schedulerName="kai-scheduler"))
    stated = {"minMember": 1, "queue": queue, "priorityClassName": priority} | spec
    group = obj(f"{KAI}/v2alpha2", "PodGroup", f"pg-{name}", made, spec=stated)
    return [made, group, *pods_of(made, node=on, said=None if on else NO_CPU)]
