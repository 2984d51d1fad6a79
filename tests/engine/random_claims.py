"""Seeded random jobs with device claims, their nodes, and a search of every allocation."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from tests.engine import devices

CPUS = 8
ROOT = "resource.kubernetes.io/pcieRoot"
_PRODUCTS = {"A100": (40, "8.0.0"), "H100": (80, "9.0.0"), "B200": (180, "10.0.0")}


@dataclass(frozen=True)
class Device:
    sort: str
    root: int
    product: str = ""
    has_link: bool = False


@dataclass(frozen=True)
class Test:
    __test__ = False
    cel: str
    """`@` stands for the driver's name, in quotes."""
    holds: Callable[[Device], bool]


_TESTS = (
    Test("device.attributes[@].product == 'H100'", lambda d: d.product == "H100"),
    Test("device.attributes[@].product in ['A100', 'B200']", lambda d: d.product != "H100"),
    Test("device.attributes[@].product.lowerAscii().matches('^[ah]100$')", lambda d: d.product != "B200"),
    Test("!device.attributes[@].product.startsWith('A')", lambda d: d.product != "A100"),
    Test("device.capacity[@].memory.compareTo(quantity('81920Mi')) >= 0", lambda d: d.product != "A100"),
    Test("device.capacity[@].memory.isLessThan(quantity('0.1Ti'))", lambda d: d.product != "B200"),
    Test("device.capacity[@].memory == quantity('40960Mi')", lambda d: d.product == "A100"),
    Test("device.attributes[@].capability.isGreaterThan(semver('9.0.0'))", lambda d: d.product == "B200"),
    Test("device.attributes[@].capability.major() >= 9", lambda d: d.product != "A100"),
    Test("has(device.attributes[@].link)", lambda d: d.has_link),
    Test("!device.attributes[@].?link.orValue(false)", lambda d: not d.has_link),
    Test("!has(device.attributes['other.example.com'].link)", lambda d: True),
    Test(
        "cel.bind(g, device.attributes[@], g.product != 'B200' && g.numa == 0)",
        lambda d: d.product != "B200" and not d.root,
    ),
    Test("['A1', 'H1'].exists(p, device.attributes[@].product.contains(p))", lambda d: d.product != "B200"),
)
# It fails on a device that lacks the attribute.
_UNGUARDED = Test("device.attributes[@].link", lambda d: d.has_link)


@dataclass(frozen=True)
class Choice:
    count: int | None
    test: Test | None = None
    sort: str = "gpu"

    def selects(self, device):
        return device.sort == self.sort and (self.test is None or self.test.holds(device))


@dataclass(frozen=True)
class Claim:
    requests: tuple[tuple[Choice, ...], ...]
    same_root: bool = False
    is_shared: bool = False
    exists: bool = True


@dataclass(frozen=True)
class Role:
    pods: int
    cpu: int
    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Trial:
    machines: tuple[tuple[Device, ...], ...]
    roles: tuple[Role, ...]

    @property
    def pods(self):
        return sum(role.pods for role in self.roles)

    @property
    def claims(self):
        return list(dict.fromkeys(claim for role in self.roles for claim in role.claims))


def _machine(chance):
    products = chance.sample(list(_PRODUCTS), chance.choice((1, 1, 1, 2)))
    has_link = chance.random() < 0.6
    gpus = [
        Device("gpu", at % 2, chance.choice(products), has_link)
        for at in range(chance.choice((0, 2, 3, 4, 4, 6)))
    ]
    return (*gpus, *(Device("nic", chance.randrange(2)) for _ in range(chance.choice((0, 1, 2, 2)))))


def _choice(chance, counts=(1, 1, 1, 2, 2, 3, 4)):
    return Choice(chance.choice(counts), chance.choice(_TESTS) if chance.random() < 0.5 else None)


def _claim(chance):
    forms = {
        "plain": (30, lambda: Claim(((_choice(chance),),))),
        "two requests": (8, lambda: Claim(((_choice(chance, (1, 2)),), (_choice(chance, (1,)),)))),
        "all": (8, lambda: Claim(((_choice(chance, (None,)),),))),
        "alternatives": (12, lambda: Claim(((_choice(chance), _choice(chance)),))),
        "one root": (10, lambda: Claim(((_choice(chance, (2, 2, 3)),),), same_root=True)),
        "with a NIC": (
            10,
            lambda: Claim(((_choice(chance, (1, 2)),), (Choice(1, sort="nic"),)), same_root=True),
        ),
        "shared": (12, lambda: Claim(((_choice(chance),),), is_shared=True)),
        "missing": (2, lambda: Claim(((Choice(1),),), is_shared=chance.random() < 0.5, exists=False)),
        "no such class": (2, lambda: Claim(((Choice(1), Choice(1, sort="fpga")),))),
        "too many": (1, lambda: Claim(((Choice(33),),))),
        "unguarded": (4, lambda: Claim(((Choice(1, _UNGUARDED),),))),
    }
    weights, makers = zip(*forms.values(), strict=True)
    return chance.choices(makers, weights)[0]()


def trial(seed):
    chance = random.Random(f"claims {seed}")
    machines = tuple(_machine(chance) for _ in range(chance.randint(2, 4)))
    first, roles = _claim(chance), []
    for at in range(chance.choice((1, 1, 2))):
        claims = [first if not at or chance.random() < 0.4 else _claim(chance)]
        claims += [Claim(((Choice(1, sort="nic"),),))] * (chance.random() < 0.1)
        roles.append(Role(chance.choice((1, 2, 2, 3, 4)), chance.choice((1, 1, 2, 3)), tuple(claims)))
    return Trial(machines, tuple(roles))


def _allocations(claim, machine, free):
    """Each set of a node's free devices that meets a claim."""
    found = {frozenset()}
    for choices in claim.requests:
        more = set()
        for taken in found:
            for each in choices:
                suiting = {at for at, device in enumerate(machine) if each.selects(device)}
                if count := each.count or len(suiting):
                    more |= {taken.union(some) for some in combinations(suiting & free - taken, count)}
        found = more
    return {each for each in found if not claim.same_root or len({machine[at].root for at in each}) == 1}


def can_be_placed(drawn):
    """Whatever a scheduler does on meeting a selector that fails."""
    choices = (choice for claim in drawn.claims for request in claim.requests for choice in request)
    if not all(claim.exists for claim in drawn.claims) or any(each.sort == "fpga" for each in choices):
        return False
    pods = [role for role in drawn.roles for _ in range(role.pods)]

    @cache
    def holds(machine, claims, free):
        options = _allocations(claims[0], machine, free) if claims else ()
        return not claims or any(holds(machine, claims[1:], free - taken) for taken in options)

    def place(at, loads):
        if at == len(pods):
            return True
        for node, machine in enumerate(drawn.machines):
            load = (*loads[node], pods[at])
            shared = list(dict.fromkeys(claim for pod in load for claim in pod.claims if claim.is_shared))
            own = [claim for pod in load for claim in pod.claims if not claim.is_shared]
            elsewhere = (pod for other, its in enumerate(loads) if other != node for pod in its)
            if (
                sum(pod.cpu for pod in load) <= CPUS
                and not any(claim in shared for pod in elsewhere for claim in pod.claims)
                and holds(machine, (*shared, *own), frozenset(range(len(machine))))
                and place(at + 1, (*loads[:node], load, *loads[node + 1 :]))
            ):
                return True
        return False

    return place(0, ((),) * len(drawn.machines))


def _device(device):
    root = {ROOT: f"pci{device.root}"}
    if device.sort == "nic":
        return devices.device(**root)
    memory, capability = _PRODUCTS[device.product]
    link = {"link": True} if device.has_link else {}
    return devices.device(
        f"{memory}Gi",
        product=device.product,
        capability={"version": capability},
        numa=device.root,
        **root,
        **link,
    )


def objects_of(drawn, node_names, domain):
    """The cluster's classes, slices and claims, and each role's `resourceClaims`."""

    def choice(each):
        driver = f"{each.sort}.{domain}"
        selectors = [each.test.cel.replace("@", f"'{driver}'")] if each.test else []
        return devices.choice(each.count, *selectors, of=driver)

    def claim(at, each):
        requests = [choice(one[0]) if len(one) == 1 else list(map(choice, one)) for one in each.requests]
        make = devices.device_claim if each.is_shared else devices.claim_template
        return make(
            *requests, name=f"claim-{at}", constraints=[{"matchAttribute": ROOT}] if each.same_root else None
        )

    cluster = [devices.device_class(f"{sort}.{domain}") for sort in ("gpu", "nic")]
    for name, machine in zip(node_names, drawn.machines, strict=True):
        for sort in dict.fromkeys(each.sort for each in machine):
            listed = (_device(each) for each in machine if each.sort == sort)
            cluster.append(devices.device_slice(name, *listed, driver=f"{sort}.{domain}"))
    written = {each: claim(at, each) for at, each in enumerate(drawn.claims)}
    cluster += [made for each, made in written.items() if each.exists]
    return cluster, [devices.claims_of(*map(written.get, role.claims)) for role in drawn.roles]
