"""The values that a label may have on a node which doesn't exist yet."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from webhook.model.fields import parse_int
from webhook.model.selector import Requirement

HOSTNAME = "kubernetes.io/hostname"
_ZONE, _REGION = "topology.kubernetes.io/zone", "topology.kubernetes.io/region"
_ARCHITECTURE, _OS = "kubernetes.io/arch", "kubernetes.io/os"
INSTANCE_TYPE = "node.kubernetes.io/instance-type"
# Karpenter reads these as other spellings of one label.
_SPELLINGS = {
    "failure-domain.beta.kubernetes.io/zone": _ZONE,
    "failure-domain.beta.kubernetes.io/region": _REGION,
    "beta.kubernetes.io/arch": _ARCHITECTURE,
    "beta.kubernetes.io/os": _OS,
    "beta.kubernetes.io/instance-type": INSTANCE_TYPE,
}
_WELL_KNOWN = frozenset((*_SPELLINGS.values(), "node.kubernetes.io/windows-build"))
PROVIDERS = ("karpenter.k8s.aws", "eks.amazonaws.com", "karpenter.azure.com", "karpenter.kwok.sh")
"""The API groups of the node classes whose own labels we know."""
# These also cover their subdomains, such as `topology.ebs.csi.aws.com`.
_PROVIDERS_DOMAINS = (".karpenter.sh", ".k8s.aws", ".aws.com", ".amazonaws.com", ".azure.com", ".kwok.sh")


class Values(Struct, frozen=True, gc=False):
    listed: frozenset[str] = frozenset()
    is_exclusion: bool = True
    """It is any value but those listed."""
    may_be_absent: bool = True
    least: int | None = None
    most: int | None = None

    def __and__(self, other: "Values") -> "Values":
        if self.is_exclusion:
            listed = self.listed | other.listed if other.is_exclusion else other.listed - self.listed
        else:
            listed = self.listed - other.listed if other.is_exclusion else self.listed & other.listed
        may_be_absent = self.may_be_absent and other.may_be_absent
        is_exclusion = self.is_exclusion and other.is_exclusion
        if self.least is self.most is other.least is other.most is None:
            return Values(listed, is_exclusion, may_be_absent)
        least = max((each for each in (self.least, other.least) if each is not None), default=None)
        most = min((each for each in (self.most, other.most) if each is not None), default=None)
        if is_exclusion:
            return Values(listed, True, may_be_absent, least, most)
        within = Values(least=least, most=most)
        return Values(frozenset(filter(within.has, listed)), False, may_be_absent)

    def has(self, value: str) -> bool:
        if (value in self.listed) == self.is_exclusion:
            return False
        if self.least is None and self.most is None:
            return True
        number = parse_int(value)
        return (
            number is not None
            and (self.least is None or number >= self.least)
            and (self.most is None or number <= self.most)
        )

    @property
    def is_possible(self) -> bool:
        if self.may_be_absent:
            return True
        if self.is_exclusion:
            return self.least is None or self.most is None or self.least <= self.most
        return bool(self.listed)

    def span(self) -> tuple[int, int | None]:
        """The least and the greatest number that it can be. A label that is absent counts as 0."""
        if self.is_exclusion:
            return max(self.least or 0, 0), None if self.most is None else max(self.most, 0)
        numbers = [number for number in map(parse_int, self.listed) if number is not None]
        if len(numbers) < len(self.listed):
            return 0, None
        return 0 if self.may_be_absent else max(min(numbers, default=0), 0), max([0, *numbers])


ANY, ABSENT = Values(), Values(is_exclusion=False)
UNFORESEEN = Values(frozenset(("\0",)), False, False)
"""Such as a new node's name, which no selector can have guessed."""
Labels = Mapping[str, Values]

_BOUNDS = {"Gt": ("least", 1), "Gte": ("least", 0), "Lt": ("most", -1), "Lte": ("most", 0)}


def _values(requirement: Requirement) -> Values:
    operator = requirement.operator
    if operator in ("In", "NotIn"):
        return Values(frozenset(requirement.values), operator == "NotIn", operator == "NotIn")
    if operator in _BOUNDS and (bound := parse_int("".join(requirement.values[:1]))) is not None:
        side, step = _BOUNDS[operator]
        if side == "least":
            return Values(may_be_absent=False, least=bound + step)
        return Values(may_be_absent=False, most=bound + step)
    return {"Exists": Values(may_be_absent=False), "DoesNotExist": ABSENT}.get(operator, ANY)


def labels_meeting(requirements: Iterable[Requirement]) -> dict[str, Values]:
    labels: dict[str, Values] = {}
    for requirement in requirements:
        key, values = _SPELLINGS.get(requirement.key, requirement.key), _values(requirement)
        labels[key] = labels[key] & values if key in labels else values
    return labels


def is_chosen_at_launch(key: str) -> bool:
    """Karpenter picks a machine by such a label even if the pool doesn't mention it."""
    domain, _, name = key.partition("/")
    return key in _WELL_KNOWN or (bool(name) and f".{domain}".endswith(_PROVIDERS_DOMAINS))
