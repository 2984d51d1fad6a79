"""Pods that a volume holds up: one that is never made, or one that another pod has."""

import re
from collections.abc import Iterator

from webhook.diagnosis import causes
from webhook.diagnosis.casualties import node_of
from webhook.diagnosis.neighbours import pods_in
from webhook.diagnosis.node_demand import schedulers_words
from webhook.diagnosis.phrases import MULTI_ATTACH, ONE_POD
from webhook.diagnosis.reads import ASKED_FOR_A_VOLUME, OF_PROVISIONER
from webhook.diagnosis.today import Today
from webhook.fit.verdicts import Fate
from webhook.fit.volumes import Mount, mount_of
from webhook.model.event import EVENT
from webhook.model.shape import Pod
from webhook.model.volumes import STORAGE_CLASS, VOLUME_CLAIM, StorageClass, VolumeClaim
from webhook.rules.volumes import BIND_IT, SHARE_IT
from webhook.status.cause import Cause, State, name_of, unsettled
from webhook.status.family import Family
from webhook.status.reader import SECONDS_OF_SILENCE
from webhook.status.waits import NEVER_FREED
from webhook.wording import quoted

_NOT_READY = "volume-not-ready"
_FOR_ONE = frozenset(("ReadWriteOnce", "ReadWriteOncePod"))


def _claims(pod: Pod, today: Today) -> Iterator[tuple[VolumeClaim, Mount]]:
    for name in pod.status.volume_claims:
        if claim := today.lookups.find((VOLUME_CLAIM, pod.meta.namespace, name), VolumeClaim):
            yield claim, mount_of(claim, today.lookups)


def _without_a_volume(claim: VolumeClaim, today: Today) -> Cause | None:
    """Kubernetes notes on a claim that it has asked for a volume, and a provisioner that it has heard."""
    events, name = today.events_of(claim), quoted(claim.meta.name)
    asked = [each for each in events if each.said.reason == ASKED_FOR_A_VOLUME]
    answers = {each.said.reason for each in events} & set(OF_PROVISIONER)
    describe = f"Read kubectl describe pvc {claim.meta.name}."
    if "ProvisioningFailed" in answers:
        return unsettled(
            f"Claim {name} has no volume yet. Its provisioner failed to create one, and tries again.",
            describe,
        )
    if not (asked and today.knows_all(EVENT, claim.meta.namespace)):
        return None
    since = min(each.status.created for each in asked)
    if answers or not since or not today.has_come(since + SECONDS_OF_SILENCE):
        return unsettled(
            f"Claim {name} waits for its provisioner to make a volume.", f"If that lasts: {describe}"
        )
    found = today.lookups.find((STORAGE_CLASS, "", claim.storage_class or ""), StorageClass)
    whose = f"provisioner {quoted(found.provisioner)}" if found else "its provisioner"
    problem = f"Claim {name} has waited over ten minutes for a volume, and {whose} has said nothing."
    return Cause(
        State.STUCK, _NOT_READY, problem, "Have that provisioner started, or use another StorageClass."
    )


def _held_by(holder: Pod, problem: str, family: Family, takes_turns: bool, today: Today) -> Cause | None:
    """None if the holder will end. `problem` lacks its end, which says who has the volume."""
    if any(holder is pod for pod in family.pods):
        own = f"{problem} its own pod {quoted(holder.meta.name)}."
        return None if takes_turns else Cause(State.STUCK, _NOT_READY, own, SHARE_IT)
    held = today.holding(holder, {})
    problem = f"{problem} {name_of(held.holder, family.namespace)}."
    if held.fate is Fate.MAY_END:
        return unsettled(
            f"{problem} gangkeeper can't tell whether that job will end.", "Run gangkeeper why for that job."
        )
    if held.fate is Fate.FIXED:
        return Cause(State.STUCK, _NOT_READY, problem, SHARE_IT)
    return None if held.fate is Fate.ENDS else NEVER_FREED.of(problem, SHARE_IT, (held.holder,))


def before_nodes(family: Family, takes_turns: bool, today: Today) -> Cause | None:
    """For pods that wait for nodes."""
    seen: set[str] = set()
    found = []
    for claim, mount in (each for pod in family.waiting for each in _claims(pod, today)):
        if (name := claim.meta.name) in seen:
            continue
        seen.add(name)
        if mount.never_binds:
            problem = f"Claim {quoted(name)} {mount.never_binds}, so the pods can't start."
            return Cause(State.STUCK, _NOT_READY, problem, BIND_IT)
        if claim.modes and not claim.volume:
            found.append(_without_a_volume(claim, today))
        elif mount.for_one_pod and any(re.search(ONE_POD, each) for each in schedulers_words(family)):
            problem = f"Claim {quoted(name)} is ReadWriteOncePod, and is in use by"
            holders = pods_in(family.namespace, today).mounting.get(name, ())
            found += [_held_by(each, problem, family, takes_turns, today) for each in holders]
    return min(filter(None, found), key=lambda each: each.state is not State.STUCK, default=None)


def on_another_node(family: Family, takes_turns: bool, today: Today) -> Cause | None:
    """For pods that have nodes, and can't start while their volume is attached to another."""
    for pod in family.active:
        if not (pod.bound and pod.meta.phase != "Running" and pod.status.volume_claims):
            continue
        is_refused = any(re.search(MULTI_ATTACH, each.said.message) for each in today.events_of(pod))
        for claim, mount in _claims(pod, today) if is_refused else ():
            users = pods_in(family.namespace, today).mounting.get(claim.meta.name, ())
            holders = [
                each for each in users if each.status.node != pod.status.node and each.meta.phase == "Running"
            ]
            is_for_one = mount.for_one_node if mount.is_settled else _FOR_ONE.issuperset(claim.modes or ("",))
            if not (holders and is_for_one):
                continue
            other_node = "another" if today.for_tenants else quoted(holders[0].status.node)
            problem = (
                f"Pod {quoted(pod.meta.name)} is on {node_of(pod, today)}, but claim "
                f"{quoted(claim.meta.name)} can be on one node only, and is on {other_node} for"
            )
            if cause := next(
                filter(None, (_held_by(each, problem, family, takes_turns, today) for each in holders)), None
            ):
                return cause
            holder = today.holder_of(holders[0])
            if is_its_own := holder == family.holder:
                whose = f"its own pod {quoted(holders[0].meta.name)}"
                fix = f"It starts once that pod has ended. If they have to run at once: {SHARE_IT}"
            else:
                whose, fix = name_of(holder, family.namespace), "It starts by itself once that job has ended."
            return causes.PODS_STARTING.of(f"{problem} {whose}.", fix, () if is_its_own else (holder,))
    return None
