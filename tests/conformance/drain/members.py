"""Reads from the stored objects which gang each belongs to, and which gangs are whole."""

import re
from collections import Counter

from tests.conformance.documents import dig, name_of
from tests.conformance.live.kubelet import ENDED

_WORK = re.compile(r"(gang|service|leftover)-\d\d")


def work_named(name):
    found = _WORK.search(name)
    return found[0] if found else None


def work_of(obj):
    """Every controller puts a job's name into that of each pod and group, or of its owner."""
    owners = (each["name"] for each in obj["metadata"].get("ownerReferences", []))
    return work_named(" ".join([name_of(obj), *owners]))


def condition(obj, kind, status="True"):
    written = dig(obj, "status", "conditions", default=[])
    return next((each for each in written if (each.get("type"), each["status"]) == (kind, status)), None)


def is_leaving(obj):
    return "deletionTimestamp" in obj["metadata"]


def has_ended(pod):
    return pod["status"]["phase"] in ENDED


def node_of(pod):
    return pod["spec"].get("nodeName")


def is_alive(pod):
    """A pod on a lost node is Running, but not Ready. A placeholder's name starts with `tg-`."""
    return bool(condition(pod, "Ready")) and not is_leaving(pod) and not name_of(pod).startswith("tg-")


def whole(gangs, pods):
    alive = Counter(work_of(pod) for pod in pods if is_alive(pod))
    return [gang for gang in gangs if alive[gang.name] >= gang.minimum]


def ever_whole(gangs, history, since):
    """The names of those that were whole after any change that is later than this revision."""
    pods, found = {}, set()
    for change in (each for each in history if each.obj["kind"] == "Pod"):
        pods[change.obj["metadata"]["uid"]] = None if change.gone else change.obj
        if change.revision > since:
            found.update(gang.name for gang in whole(gangs, filter(None, pods.values())))
    return found
