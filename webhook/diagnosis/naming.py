"""Finds the object that `[RESOURCE/]NAME` stands for."""

from webhook.diagnosis.families import Families
from webhook.diagnosis.inventory import Inventory
from webhook.diagnosis.reads import FAMILY_KINDS
from webhook.model.record import Kind
from webhook.model.standing import Family
from webhook.model.wording import did_you_mean, listed, quoted

# As Kubernetes and the CRDs declare them.
_SHORT_NAMES = {
    "pods": ("po",),
    "deployments.apps": ("deploy",),
    "replicasets.apps": ("rs",),
    "statefulsets.apps": ("sts",),
    "cronjobs.batch": ("cj",),
    "jobs.batch.volcano.sh": ("vcjob", "vj"),
    "cronjobs.batch.volcano.sh": ("cronvcjob", "cronvj"),
    "podgroups.scheduling.volcano.sh": ("pg", "podgroup-v1beta1"),
    "podgroups.scheduling.x-k8s.io": ("pg", "pgs"),
    "workloads.kueue.x-k8s.io": ("wl", "kwl", "kueueworkload", "kueueworkloads"),
    "jobsets.jobset.x-k8s.io": ("js",),
    "leaderworkersets.leaderworkerset.x-k8s.io": ("lws",),
    "sparkapplications.sparkoperator.k8s.io": ("sparkapp",),
    "scheduledsparkapplications.sparkoperator.k8s.io": ("scheduledsparkapp",),
    "appwrappers.workload.codeflare.dev": ("aw",),
}


class NotFound(Exception):
    """The name stands for no job, or for several."""


def _spellings(kind: Kind) -> set[str]:
    names = {kind.plural, kind.name.lower(), *_SHORT_NAMES.get(kind.resource, ())}
    groups = (kind.group, *(f"{version}.{kind.group}" for version in kind.versions))
    return names | {f"{name}.{group}".rstrip(".") for name in names for group in groups}


def _kinds_spelled(resource: str) -> list[Kind]:
    kinds = [kind for kind in FAMILY_KINDS if resource in _spellings(kind)]
    if not kinds:
        hint = did_you_mean(resource, sorted({each for kind in FAMILY_KINDS for each in _spellings(kind)}))
        raise NotFound(f"{quoted(resource)} is no kind of job, group or pod that gangkeeper knows.{hint}")
    # As for kubectl, `job` is Kubernetes' own. Another kind of that name is tried if there is no such Job.
    return sorted(kinds, key=lambda kind: kind.custom)


def find_family(written: str, namespace: str, inventory: Inventory, families: Families) -> Family:
    resource, _, name = written.strip().rpartition("/")
    for owner in families.strangers.values():
        is_namesake = not resource and any(inventory.get((kind, namespace, name)) for kind in FAMILY_KINDS)
        spellings = {"", *(each + s for each in _spellings(owner.meta.kind) for s in ("", "s"))}
        if owner.meta.name == name and resource.lower() in spellings and not is_namesake:
            return families.of(owner)
    kinds = _kinds_spelled(resource.lower()) if resource else list(FAMILY_KINDS)
    unread = dict(inventory.unread)
    matches = [found for kind in kinds if (found := inventory.get((kind, namespace, name)))]
    hidden = [each for each in inventory.unread if each not in unread]
    inventory.unread = unread
    if not matches:
        known = (each.meta.name for kind in kinds for each in inventory.within(kind, namespace))
        what = kinds[0].resource if resource else "job, group or pod"
        doubt = f" These couldn't be read: {listed(hidden)}." if hidden else ""
        hint = did_you_mean(name, known)
        raise NotFound(f"found no {what} {quoted(name)} in namespace {quoted(namespace)}.{hint}{doubt}")
    if resource and not matches[0].meta.kind.custom:
        del matches[1:]
    distinct = {family.head.meta.key: family for family in map(families.of, matches)}
    if len(distinct) > 1:
        choices = ", ".join(f"{each.meta.kind.resource}/{name}" for each in matches)
        raise NotFound(f"{quoted(name)} fits several kinds. Name one of these: {choices}.")
    return next(iter(distinct.values()))
