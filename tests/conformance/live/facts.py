"""Reads what became of a job from the objects that the real programs made."""

import json
from collections import Counter

from tests.conformance.documents import dig, kind_of, merged, name_of
from webhook.model.quantity import parse_resources, total
from webhook.wording import format_quantity

PLACEHOLDER_MARKS = ("internal.yunikorn.apache.org/placeholder", "yunikorn.apache.org/placeholder")
SILENT_KINDS = ("Namespace", "Node", "ServiceAccount", "ConfigMap", "ResourceQuota")


def is_placeholder(pod):
    return any(mark in dig(pod, "metadata", "annotations", default={}) for mark in PLACEHOLDER_MARKS)


def real_pods(objects):
    pods = (obj for obj in objects if obj["kind"] == "Pod" and not is_placeholder(obj))
    return sorted((pod for pod in pods if "deletionTimestamp" not in pod["metadata"]), key=name_of)


def has_started(pod):
    return pod["status"]["phase"] in ("Running", "Succeeded")


def outcome_of(objects, size):
    pods = real_pods(objects)
    if (started := sum(map(has_started, pods))) >= size:
        return "ran"
    if started:
        return "partial"
    return "failed" if any(pod["status"]["phase"] == "Failed" for pod in pods) else "hung"


def _volcano_group(group):
    spec = group["spec"]
    return {
        "scheduler": "volcano",
        "minimum": spec.get("minMember", 0),
        "resources": spec.get("minResources"),
        "queue": spec.get("queue", "default"),
        "class": spec.get("priorityClassName", ""),
    }


def _coscheduling_group(group):
    spec = group["spec"]
    return {
        "scheduler": "coscheduling",
        "minimum": spec.get("minMember", 0),
        "resources": spec.get("minResources"),
    }


def _kai_minimum(level, subgroups):
    """A level with subgroups needs all of them, or any `minSubGroup` of them."""
    below = [_kai_minimum(each, subgroups) for each in subgroups if each.get("parent") == level.get("name")]
    return sum(sorted(below)[: level.get("minSubGroup")]) if below else level.get("minMember", 0)


def _kai_group(group):
    spec = group["spec"]
    return {
        "scheduler": "kai",
        "minimum": _kai_minimum(spec, spec.get("subGroups", [])),
        "queue": spec.get("queue", ""),
        "class": spec.get("priorityClassName", ""),
    }


def _workload(workload):
    spec = workload["spec"]
    least = [(each["template"]["spec"], each.get("minCount", each["count"])) for each in spec["podSets"]]
    requests = (
        (
            parse_resources(
                dig(each, "resources", "limits", default={}) | dig(each, "resources", "requests", default={})
            ),
            count,
        )
        for pod, count in least
        for each in pod["containers"]
    )
    # What a LimitRange adds shows only in the status.
    counted = dig(workload, "status", "resourceRequests", default=[])
    amounts = total(requests) or total((parse_resources(each.get("resources", {})), 1) for each in counted)
    return {
        "scheduler": "kueue",
        "minimum": sum(count for _, count in least),
        "resources": {name: format_quantity(name, amount) for name, amount in amounts.items()},
        "queue": spec.get("queueName", ""),
        "class": dig(spec, "priorityClassRef", "name", default=""),
    }


def _yunikorn_application(application):
    return {"scheduler": "yunikorn"} | application["spec"]


def _native_group(group):
    spec = group["spec"]
    return {
        "scheduler": "native",
        "minimum": dig(spec, "schedulingPolicy", "gang", "minCount"),
        "class": spec.get("priorityClassName", ""),
    }


def _native_workload(workload):
    """Of 1.35, with its first group. Since then a Workload holds only templates."""
    entries = workload["spec"].get("podGroups")
    return entries and {"scheduler": "native", "minimum": dig(entries[0], "policy", "gang", "minCount")}


_GROUPS = {
    "PodGroup.scheduling.k8s.io": _native_group,
    "Workload.scheduling.k8s.io": _native_workload,
    "PodGroup.scheduling.volcano.sh": _volcano_group,
    "PodGroup.scheduling.x-k8s.io": _coscheduling_group,
    "PodGroup.scheduling.run.ai": _kai_group,
    "Workload.kueue.x-k8s.io": _workload,
    "Application.yunikorn.apache.org": _yunikorn_application,
}


def group_facts(objects):
    found = (obj for obj in sorted(objects, key=name_of) if kind_of(obj) in _GROUPS)
    read = ((name_of(obj), _GROUPS[kind_of(obj)](obj)) for obj in found)
    return [merged({"name": name}, facts) for name, facts in read if facts]


def group_named_by(pod):
    marks = dig(pod, "metadata", "labels", default={}) | dig(pod, "metadata", "annotations", default={})
    if pod["spec"]["schedulerName"] == "yunikorn":
        keys = ("yunikorn.apache.org/app-id", "applicationId", "spark-app-selector")
    elif named := dig(pod, "metadata", "labels", "scheduling.x-k8s.io/pod-group"):
        return named
    else:
        keys = ("pod-group-name", "scheduling.k8s.io/group-name")
    linked = dig(pod, "spec", "schedulingGroup", "podGroupName") or dig(pod, "spec", "workloadRef", "name")
    return next((marks[key] for key in keys if key in marks), linked or "")


def pod_facts(pods, groups):
    """One entry for all pods that are alike. The facts after `group` are their group's."""
    by_name = {group["name"]: group for group in groups}
    workload = next((group for group in groups if group["scheduler"] == "kueue"), {})

    def facts(pod):
        spec, name = pod["spec"], group_named_by(pod)
        group = by_name.get(name, workload)
        return {
            "phase": None if is_placeholder(pod) else pod["status"]["phase"],
            "scheduler": spec["schedulerName"],
            "class": spec.get("priorityClassName", ""),
            "priority": spec.get("priority"),
            "group": name or group.get("name"),
            "queue": group.get("queue"),
            "minimum": group.get("minimum"),
            "groupClass": group.get("class"),
            "replaced": group.get("replaced"),
        }

    alike = Counter(json.dumps(merged({}, facts(pod))) for pod in pods)
    return [{"count": count} | json.loads(each) for each, count in sorted(alike.items())]


def status_lines(objects):
    """All that the programs have written about the job, a line for each statement."""
    lines = {line for obj in objects if obj["kind"] not in SILENT_KINDS for line in _statements(obj)}
    if not real_pods(objects):
        lines.add("No pods")
    return sorted(" ".join(line.split()) for line in lines)


def _statements(obj):
    if obj["kind"] == "Event":
        if "gangkeeper" not in f"{obj.get('reportingComponent')} {obj.get('source')}":
            yield f"Event on {obj['involvedObject'].get('kind')}: {obj.get('reason')}: {obj.get('message')}"
        return
    kind = "Placeholder" if obj["kind"] == "Pod" and is_placeholder(obj) else obj["kind"]
    status = obj.get("status") or {}
    written = [*(status.get("conditions") or []), *status.get("schedulingConditions", [])]
    # A Volcano Job lists its earlier phases there, with no type.
    conditions = [each for each in written if "type" in each]
    for each in (each for each in conditions if each["type"] not in ("Initialized", "ContainersReady")):
        why = f"{each.get('reason', '')}: {each.get('message', '')}"
        yield f"{kind}: {each['type']}={each.get('status')} {why}"
        for cause in each.get("reasons", []):
            yield f"{kind}: {cause.get('reason')}: {cause.get('message')}"
    state = status.get("phase") or status.get("applicationState") or status.get("state")
    if isinstance(state, dict):
        state = " ".join(str(state.get(key, "")) for key in ("phase", "state", "reason", "errorMessage"))
    if state := state or status.get("jobDeploymentStatus"):
        untouched = ", with no condition" if obj["kind"] == "Pod" and not conditions else ""
        yield f"{kind}: {state}{untouched} {status.get('reason', '')} {status.get('message', '')}"
