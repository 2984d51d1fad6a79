"""Small random jobs with host ports, pod affinity, spread constraints and volumes.

The search tries every order of the pods, and every node for each. It owes nothing to the engine.
"""

import random
from dataclasses import dataclass
from functools import cache

from tests.engine.random_jobs import HOST, TAINT

ZONE = "topology.kubernetes.io/zone"
_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
APP = {"app": "train"}


@dataclass(frozen=True)
class Machine:
    cpu: int
    zone: str
    disk: str
    tainted: bool

    def labels(self, own_key):
        """`own_key` repeats the zone, under a key that no other job's nodes have."""
        return {"disk": self.disk} | ({ZONE: self.zone, own_key: self.zone} if self.zone else {})


@dataclass(frozen=True)
class Spread:
    by_host: bool
    skew: int
    min_domains: int
    by_selector: bool
    by_taints: bool


@dataclass(frozen=True)
class Role:
    pods: int
    cpu: int
    disk: str
    port: tuple[int, str, str] | None
    """Its number, protocol and address."""
    on_host: bool
    is_selected: bool
    """It has the label that affinities and spreads select."""
    near: str
    """`host`, `zone` or blank."""
    spread: Spread | None
    volume: str
    """The name of a claim, or blank."""

    @property
    def labels(self):
        return APP if self.is_selected else {"app": "other"}

    def spec(self, own_key):
        """Fields of its pods' spec."""
        container = {"name": "main", "image": "busybox", "resources": {"requests": {"cpu": str(self.cpu)}}}
        spec = {"containers": [container], "nodeSelector": {"disk": self.disk} if self.disk else {}}
        selector = {"labelSelector": {"matchLabels": APP}}
        if self.port:
            number, protocol, address = self.port
            port = {"containerPort": number, "protocol": protocol} | ({"hostIP": address} if address else {})
            container["ports"] = [port if self.on_host else port | {"hostPort": number}]
            spec["hostNetwork"] = self.on_host
        if self.near:
            term = selector | {"topologyKey": HOST if self.near == "host" else ZONE}
            spec["affinity"] = {"podAffinity": {_REQUIRED: [term]}}
        if spread := self.spread:
            rule = {
                "topologyKey": HOST if spread.by_host else ZONE if spread.by_selector else own_key,
                "maxSkew": spread.skew,
                "minDomains": spread.min_domains,
                "whenUnsatisfiable": "DoNotSchedule",
                "nodeAffinityPolicy": "Honor" if spread.by_selector else "Ignore",
                "nodeTaintsPolicy": "Honor" if spread.by_taints else "Ignore",
            }
            spec["topologySpreadConstraints"] = [selector | rule]
        if self.volume:
            spec["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": self.volume}}]
        return spec


@dataclass(frozen=True)
class Trial:
    machines: tuple[Machine, ...]
    roles: tuple[Role, ...]

    @property
    def pods(self):
        return sum(role.pods for role in self.roles)


# Each claim's access mode, and where its volume is: by node affinity, or by the volume's label.
CLAIMS = {
    "in-a": ("ReadWriteMany", "affinity", "a"),
    "in-b": ("ReadOnlyMany", "affinity", "b"),
    "labelled-a": ("ReadWriteMany", "label", "a"),
    "once": ("ReadWriteOnce", "", ""),
    "one-pod": ("ReadWriteOncePod", "", ""),
    "unbound": ("ReadWriteMany", None, ""),
}


def volumes(drawn, prefix):
    """The claims that it mounts, and their volumes, whose names begin with `prefix`. None is attached."""
    made = []
    for name in sorted({role.volume for role in drawn.roles} - {""}):
        mode, how, zone = CLAIMS[name]
        common = {"accessModes": [mode], "storageClassName": f"{prefix}-{name}"}
        claim = common | {"resources": {"requests": {"storage": "1Gi"}}}
        if how is not None:
            claim["volumeName"] = f"{prefix}-{name}"
            spec = common | {"capacity": {"storage": "1Gi"}, "nfs": {"server": "localhost", "path": "/"}}
            if how == "affinity":
                term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}
                spec["nodeAffinity"] = {"required": {"nodeSelectorTerms": [term]}}
            metadata = {"name": claim["volumeName"], "labels": {ZONE: zone} if how == "label" else {}}
            made.append({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": metadata, "spec": spec})
        made.append(
            {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": name}, "spec": claim}
        )
    return made


def taints(machine):
    return [TAINT] if machine.tainted else None


def trial(seed):
    """Each job has one or two of the filters. About half of the jobs can be placed."""
    chance = random.Random(seed)
    machines = tuple(
        Machine(
            cpu=chance.choice((2, 4, 4, 8)),
            zone=chance.choice(("a", "a", "a", "b", "b", "b", "c", "")),
            disk=chance.choice(("ssd", "ssd", "ssd", "hdd")),
            tainted=chance.random() < 0.12,
        )
        for _ in range(chance.randint(2, 5))
    )
    filters = chance.sample(("ports", "near", "spread", "volume"), chance.choice((1, 1, 1, 2)))
    by_host = chance.random() < 0.3
    spread = Spread(
        by_host=by_host,
        skew=chance.choice((1, 1, 2)),
        min_domains=chance.choice((1, 1, 1, 3)),
        by_selector=by_host or chance.random() < 0.7,
        by_taints=chance.random() < 0.3,
    )
    near, claim = chance.choice(("zone", "zone", "host")), chance.choice(list(CLAIMS))
    roles = []
    for number in range(chance.choice((1, 1, 2))):
        has = [each for each in filters if number == 0 or chance.random() < 0.7]
        port = (
            29500,
            chance.choice(("TCP", "TCP", "TCP", "UDP")),
            chance.choice(("", "", "127.0.0.1", "127.0.0.2")),
        )
        roles.append(
            Role(
                pods=chance.randint(1, 2) if number else chance.randint(2, 5),
                cpu=chance.choice((1, 1, 2, 2, 3)),
                disk=chance.choice(("", "", "", "ssd")),
                port=port if "ports" in has else None,
                on_host=chance.random() < 0.5,
                is_selected="near" in has or "spread" in has or chance.random() < 0.3,
                near=near if "near" in has else "",
                spread=spread if "spread" in has else None,
                volume=claim if "volume" in has else "",
            )
        )
    return Trial(machines, tuple(roles))


def _ports_clash(one, other):
    return one and other and one[:2] == other[:2] and (one[2] == other[2] or "" in (one[2], other[2]))


def _domain(machines, at, by_host):
    return f"host-{at}" if by_host else machines[at].zone


def _has_volume(role, machine, placed, skips):
    mode, how, zone = CLAIMS[role.volume]
    if mode == "ReadWriteOncePod" and "one-pod" not in skips:
        return not any(other.volume == role.volume for other, _ in placed)
    if how == "label":
        return "labels" in skips or machine.zone in (zone, "")
    return how is not None and zone in ("", machine.zone)


def _is_near(role, at, machines, placed):
    by_host = role.near == "host"
    domains = {_domain(machines, on, by_host) for other, on in placed if other.is_selected} - {""}
    own = _domain(machines, at, by_host)
    return bool(own) and (own in domains if domains else role.is_selected)


def _is_spread(role, at, machines, placed):
    rule, counts = role.spread, {}
    for on, machine in enumerate(machines):
        left_out = (rule.by_selector and role.disk not in ("", machine.disk)) or (
            rule.by_taints and machine.tainted
        )
        if (domain := _domain(machines, on, rule.by_host)) and not left_out:
            counts[domain] = counts.get(domain, 0) + sum(
                other.is_selected for other, its in placed if its == on
            )
    if not (own := _domain(machines, at, rule.by_host)):
        return False
    least = min(counts.values()) if len(counts) >= rule.min_domains else 0
    return counts[own] + role.is_selected - least <= rule.skew


def may_go(role, at, machines, placed, skips=()):
    """`placed` pairs each pod's role with its node's position."""
    machine, here = machines[at], [other for other, on in placed if on == at]
    return (
        not machine.tainted
        and role.disk in ("", machine.disk)
        and role.cpu + sum(other.cpu for other in here) <= machine.cpu
        and not any(_ports_clash(role.port, other.port) for other in here)
        and (not role.volume or _has_volume(role, machine, placed, skips))
        and (not role.near or _is_near(role, at, machines, placed))
        and (not role.spread or "spread" in skips or _is_spread(role, at, machines, placed))
    )


def can_be_placed(drawn, skips=(), beside=(), recalls=False):
    """All of its pods at once. `skips` are filters that a scheduler lacks, and `beside` pods that stay.

    With `recalls`, a node that has refused a pod is not tried again for that role, as in Volcano.
    """

    @cache
    def search(state, refused):
        placed = [*beside, *((drawn.roles[role], at) for role, at in state)]
        for number, role in enumerate(drawn.roles):
            if sum(each == number for each, _ in state) < role.pods:
                pairs = {(number, at) for at in range(len(drawn.machines))}
                free = {
                    each for each in pairs - refused if may_go(role, each[1], drawn.machines, placed, skips)
                }
                since = refused | (pairs - free) if recalls else refused
                if any(search(tuple(sorted((*state, each))), since) for each in free):
                    return True
        return len(state) == drawn.pods

    return search((), frozenset())
