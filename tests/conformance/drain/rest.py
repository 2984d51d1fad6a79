"""Tells when a cluster is at rest: no controller owes a step, and the scheduler has looked and done nothing.

Neither goes by the clock, so a busy machine only makes a run slower.
"""

import itertools
from collections import defaultdict

from tests.conformance.build import jobs
from tests.conformance.build.cluster import KUEUE_API, cluster_queue, flavor, local_queue, resource
from tests.conformance.documents import dig, key_of, kind_of, name_of
from tests.conformance.drain.members import condition, has_ended, is_leaving, node_of, work_of

VOLCANO_JOB, VOLCANO_GROUP = "Job.batch.volcano.sh", "PodGroup.scheduling.volcano.sh"


def fingerprint(objects):
    """All that a decision of any program changes. Messages are left out, since some never stop changing."""

    def standing(obj):
        if obj["kind"] == "Pod":
            return node_of(obj), obj["status"]["phase"], bool(obj["spec"].get("schedulingGates"))
        if obj["kind"] == "Workload":
            return tuple(bool(condition(obj, each)) for each in ("QuotaReserved", "Evicted", "PodsReady"))
        return dig(obj, "spec", "suspend"), kind_of(obj) == VOLCANO_GROUP and dig(obj, "status", "phase")

    return {
        (obj["metadata"]["uid"], is_leaving(obj), standing(obj))
        for obj in objects
        if obj["kind"] in ("Pod", "Workload", "PodGroup", "Job")
    }


def owed(objects, submitted, lost_nodes):
    """Each step that a controller or kubelet has yet to take. `submitted` names the jobs that should be."""
    families = defaultdict(lambda: defaultdict(list))
    for obj in objects:
        if obj["kind"] != "Event" and (name := work_of(obj)):
            families[name][obj["kind"]].append(obj)
    yield from (f"{name} isn't stored" for name in submitted - families.keys())
    for name, family in families.items():
        reachable = [pod for pod in family["Pod"] if node_of(pod) not in lost_nodes]
        if name not in submitted:
            if reachable or family["Job"] or family["PodGroup"] or family["Workload"]:
                yield f"{name} isn't gone"
            continue
        steps = itertools.chain(
            *(_owed_to_pod(pod, family) for pod in reachable),
            *(_owed_to_job(job, family) for job in family["Job"]),
            *(_owed_to_deployment(each, family) for each in family["Deployment"]),
            *(_owed_to_workload(each, family) for each in family["Workload"]),
        )
        yield from (f"{name} {step}" for step in steps)


def _owed_to_pod(pod, family):
    if is_leaving(pod):
        yield "has a pod that is stopping"
    elif node_of(pod) and pod["status"]["phase"] == "Pending":
        yield "has a pod that is starting"
    elif not node_of(pod) and any(each["spec"]["podName"] == name_of(pod) for each in family["BindRequest"]):
        yield "has a pod that KAI's binder hasn't bound"
    elif pod["spec"]["schedulerName"] in ("volcano", "kai-scheduler") and not has_ended(pod):
        named = dig(pod, "metadata", "annotations", default={})
        if (named.get(jobs.VOLCANO_GROUP) or named.get("pod-group-name")) not in map(
            name_of, family["PodGroup"]
        ):
            yield "has a pod with no group"


def _owed_to_job(job, family):
    if kind_of(job) == VOLCANO_JOB:
        if dig(job, "status", "state", "phase") in ("Failed", "Completed"):
            return
        phases = [dig(group, "status", "phase") for group in family["PodGroup"]]
        if not phases:
            yield "has no group"
        elif phases[0] not in (None, "Pending") and len(family["Pod"]) < job["spec"]["tasks"][0]["replicas"]:
            yield "lacks pods"
        return
    spec, active = job["spec"], [pod for pod in family["Pod"] if not has_ended(pod)]
    staying = [pod for pod in active if not is_leaving(pod)]
    if jobs.KUEUE_QUEUE in dig(job, "metadata", "labels", default={}) and not family["Workload"]:
        yield "has no Workload"
    if spec.get("suspend") or condition(job, "Failed") or condition(job, "FailureTarget"):
        if staying:
            yield "has pods that should have stopped"
        return
    present = active if spec["podReplacementPolicy"] == "Failed" else staying
    if (
        len(present) + _count(dig(job, "status", "failedIndexes", default="")) < spec["parallelism"]
        or not active
    ):
        yield "lacks pods, or should have failed"


def _count(indexes):
    """Of a list such as `0,2-3`."""
    ranges = (each.split("-") for each in indexes.split(",") if each)
    return sum(int(ends[-1]) - int(ends[0]) + 1 for ends in ranges)


def _owed_to_deployment(deployment, family):
    staying = [pod for pod in family["Pod"] if not (has_ended(pod) or is_leaving(pod))]
    if len(staying) < deployment["spec"]["replicas"]:
        yield "lacks pods"
    gated = sum(bool(pod["spec"].get("schedulingGates")) for pod in staying)
    if gated != sum(not condition(each, "QuotaReserved") for each in family["Workload"]):
        yield "has pods whose gates don't match their Workloads"


def _owed_to_workload(workload, family):
    is_admitted = bool(condition(workload, "QuotaReserved"))
    for job in family["Job"]:
        if condition(job, "Failed"):
            if not condition(workload, "Finished"):
                yield "has failed, and its Workload isn't finished"
        elif is_admitted == bool(job["spec"].get("suspend")):
            yield "isn't suspended as its Workload says"
        elif is_admitted and condition(workload, "Evicted") and not condition(job, "FailureTarget"):
            yield "is evicted, and keeps its quota"


class Probe:
    """Asks the scheduler something that takes no room and that it must answer, in a namespace of its own."""

    def __init__(self, corner, objects):
        self._corner, self._objects = corner, objects
        self._numbers = itertools.count()

    def __call__(self):
        """The scheduler reads pods in the order of their changes, so it has then seen all earlier ones."""
        pod = jobs.template(self._objects.scheduler, resources={}, priority=self._objects.probe_class)
        stored = self._corner.create(jobs.bare_pod(pod, f"probe-{next(self._numbers)}"))
        self._await(stored, "PodScheduled", "False")
        self._corner.admin.delete(stored).check()

    def _await(self, obj, kind, status):
        def is_answered():
            current = (each for each in self._corner.objects() if key_of(each) == key_of(obj))
            return any(condition(each, kind, status) for each in current)

        self._corner.until(is_answered, f"the answer to a probe: {kind}={status}")


class KueueProbe(Probe):
    """Kueue looks again at what it has set aside only after a delay, so this frees quota and waits."""

    def __init__(self, corner, objects):
        super().__init__(corner, objects)
        for obj in (flavor(), cluster_queue(quotas={"cpu": 1}), local_queue()):
            corner.create(obj, lasting=True)
        self._holder = self._workload()
        self._await(self._holder, "QuotaReserved", "True")

    def _workload(self):
        spec = {"queueName": "team", "podSets": [{"name": "main", "count": 1, "template": jobs.template()}]}
        return self._corner.create(resource(KUEUE_API, "Workload", f"probe-{next(self._numbers)}", spec=spec))

    def __call__(self):
        waiter = self._workload()
        self._await(waiter, "QuotaReserved", "False")
        self._corner.admin.delete(self._holder).check()
        self._holder = waiter
        self._await(waiter, "QuotaReserved", "True")
        super().__call__()
