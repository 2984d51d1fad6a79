"""Kubernetes' own groups, the templates that join them, and the Jobs that get one unasked."""

from tests.conformance.build.cluster import resource
from tests.conformance.build.jobs import batch_job, template

ENTRY = "all"


def workload(name="pg", minimum=3):
    """Of 1.35."""
    entry = {"name": ENTRY, "policy": {"gang": {"minCount": minimum}}}
    return resource("scheduling.k8s.io/v1alpha1", "Workload", name, spec={"podGroups": [entry]})


def in_workload(name="pg", *, entry=ENTRY, replica=None, **options):
    return template(workloadRef={"name": name, "podGroup": entry, "podGroupReplicaKey": replica}, **options)


def pod_group(name="pg", minimum=3, *, priority=None, topology=None, annotations=None, **spec):
    """Of 1.36."""
    chosen = {
        "schedulingPolicy": {"gang": {"minCount": minimum}},
        "priorityClassName": priority,
        "schedulingConstraints": {"topology": [{"key": topology}]} if topology else None,
    }
    return resource(
        "scheduling.k8s.io/v1alpha2", "PodGroup", name, annotations=annotations, spec=chosen | spec
    )


def in_pod_group(name="pg", **options):
    return template(schedulingGroup={"podGroupName": name}, **options)


def indexed_job(pod=None, pods=3, **options):
    return batch_job(pod, pods, completionMode="Indexed", **options)
