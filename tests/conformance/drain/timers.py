"""Runs out the timeouts that are longer than a run. Most count from a stored time, which is dated back.

Each function runs out one timeout, and returns whether there was any. The programs do the rest themselves.
"""

from tests.conformance.documents import dig
from tests.conformance.drain.members import condition, has_ended, is_leaving, node_of
from tests.conformance.live.facts import is_placeholder
from tests.conformance.live.kubelet import timestamp

_STALE_SINCE = "kai.scheduler/stale-podgroup-timestamp"
_LONG_AGO = 3600


def evict_from_lost_nodes(run):
    """As Kubernetes does after five minutes. No kubelet finishes these deletions."""
    kubelet = run.venue.kubelet
    pods = [pod for pod in run.pods() if node_of(pod) in kubelet.lost and not is_leaving(pod)]
    for pod in pods:
        kubelet.disrupt(pod, "DeletionByTaintManager")
        run.remove(pod)
    return bool(pods)


def evict_stale_gangs(run):
    """KAI evicts a gang that has been below its minimum for a minute."""

    def stale():
        groups = run.corner.objects("PodGroup")
        marked = [each for each in groups if dig(each, "metadata", "annotations", _STALE_SINCE)]
        held = {
            dig(pod, "metadata", "annotations", "pod-group-name")
            for pod in run.pods()
            if node_of(pod) and not (is_leaving(pod) or has_ended(pod))
        }
        return [each for each in marked if each["metadata"]["name"] in held]

    def are_evicted():
        for group in (groups := stale()):
            run.admin.patch(group, {"metadata": {"annotations": {_STALE_SINCE: timestamp(_LONG_AGO)}}})
        return not groups

    return bool(stale()) and run.corner.until(are_evicted, "KAI to evict its stale gangs")


def await_placeholders(run):
    """YuniKorn gives a reservation up once its time is over."""

    def placed():
        reserving = (pod for pod in run.pods() if is_placeholder(pod) and not is_leaving(pod))
        return {pod["metadata"]["uid"] for pod in reserving if node_of(pod)}

    before = placed()
    return bool(before) and run.corner.until(lambda: before - placed(), "a placeholder's timeout")


def await_preemption_delay(run):
    """YuniKorn preempts only for a pod that has waited for 30 seconds."""

    def has_young_pods():
        waiting = (pod for pod in run.pods() if not (node_of(pod) or has_ended(pod)))
        return any(
            pod["spec"]["schedulerName"] == "yunikorn"
            and pod["metadata"]["creationTimestamp"] > timestamp(32)
            for pod in waiting
        )

    return has_young_pods() and run.corner.until(lambda: not has_young_pods(), "YuniKorn's preemption delay")


def retry_rejected_pods(run):
    """kube-scheduler tries every pod again after five minutes. A change to a pod's labels does that too."""
    for pod in run.pods():
        if not node_of(pod) and pod["spec"]["schedulerName"] != "default-scheduler":
            run.admin.patch(pod, {"metadata": {"labels": {"retried": pod["metadata"]["resourceVersion"]}}})


def unready_workloads(run):
    """Those that Kueue's `waitForPodsReady` will evict, the earliest first."""
    found = [
        each
        for each in run.corner.objects("Workload")
        if condition(each, "Admitted")
        and condition(each, "PodsReady", "False")
        and not (condition(each, "Finished") or condition(each, "Evicted"))
    ]
    return sorted(found, key=lambda each: _timer_of(each)["lastTransitionTime"])


def _timer_of(workload):
    unready = condition(workload, "PodsReady", "False")
    return unready if unready and unready["reason"] == "WaitForRecovery" else condition(workload, "Admitted")


def evict_unready(run, workload):
    def evictions(current):
        return sum(
            each["count"] for each in dig(current, "status", "schedulingStats", "evictions", default=[])
        )

    def is_evicted():
        found = run.admin.get(workload)
        if (
            not found.ok
            or evictions(found.body) > evictions(workload)
            or not (timer := _timer_of(found.body))
        ):
            return True
        timer["lastTransitionTime"] = timestamp(_LONG_AGO)
        # A conflict means that Kueue wrote first, and the next look shows what.
        run.admin.request("PUT", f"{run.admin.path(workload)}/status", found.body)
        return bool(condition(found.body, "Evicted") or condition(found.body, "PodsReady"))

    run.corner.until(is_evicted, "Kueue to evict a Workload")


def end_backoffs(run):
    """An evicted Workload stays out of its queue for a minute or more."""

    def backing_off():
        return [
            each
            for each in run.corner.objects("Workload")
            if dig(condition(each, "Requeued", "False"), "reason") == "PodsReadyTimeout"
            and not condition(each, "Finished")
        ]

    def have_ended():
        # Kueue removes the time once it has passed, but can't if someone else has written it.
        for workload in (found := backing_off()):
            run.admin.write_status(workload, {"requeueState": {"requeueAt": None}})
        return not found

    return bool(backing_off()) and run.corner.until(have_ended, "Kueue to requeue its Workloads")


SHORT = (evict_stale_gangs, await_placeholders, await_preemption_delay, evict_from_lost_nodes)
"""Those that run out within ten minutes, the shortest first."""
