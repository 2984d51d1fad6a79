"""A job operator that makes gangs only under a flag, and what its Deployments show of that flag."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from webhook.model.record import ANYWHERE
from webhook.model.selector import Selector

NO_GANGS = "none"
"""The setting of an operator that runs without its flag. Any other setting is a scheduler's name."""
AS_EACH_JOB_ASKS = "any"
"""The setting of one that has its flag, and leaves the choice of scheduler to each job."""

Flags = Mapping[str, str]
"""By name, without dashes. One that has no value has `true`."""


class Operator(Struct, frozen=True, eq=False, kw_only=True):
    name: str
    """As in the policy file."""
    selector: Selector
    """The labels that its own manifests give its Deployment."""
    switches: Mapping[str, str]
    """For each scheduler that it can use: the flag that has it do so."""
    setting: Callable[[Flags], str]
    """Blank if the flags don't show it."""
    namespaces_flag: str
    """Limits it to some namespaces."""
    job_chooses: bool = False
    """Once it has its flag, it uses whichever scheduler a job names."""

    @property
    def settings(self) -> tuple[str, ...]:
        """Those that the policy file can state."""
        return (NO_GANGS, *self.switches)

    @property
    def tag(self) -> str:
        """What its Deployments are found by, in any namespace."""
        return ANYWHERE + self.selector.query()


class Running(Struct, frozen=True, gc=False):
    """What one Deployment of an operator shows."""

    operator: Operator
    setting: str
    namespaces: tuple[str, ...]
    """Those that it serves. Empty for all."""
