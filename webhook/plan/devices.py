"""The optional parts of a scheduler that bear on devices."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from webhook.plan.scheduler import Scheduler

if TYPE_CHECKING:
    from webhook.model.cards import CardShare
    from webhook.model.finding import Fault
    from webhook.model.quantity import Resources
    from webhook.model.template import Template
    from webhook.model.value import Basis, Value
    from webhook.plan.context import Context
    from webhook.plan.gang import Gang


class SharesCards(Scheduler):
    """It gives pods parts of the whole GPUs that nodes advertise."""

    def card_share(self, template: Template) -> Value[CardShare] | None:
        raise NotImplementedError


class ChargesClaims(Scheduler):
    """Its newer releases count claimed devices against a queue's ceilings."""

    counts_claims: Basis
    """The guess that it is one of those."""

    def claimed(self, template: Template, context: Context) -> Resources:
        """What one pod counts, besides its member's `charged`."""
        raise NotImplementedError


class RefusesClaims(Scheduler):
    """It holds back pods whose device claims have some forms that Kubernetes allows."""

    def refused_claims(self, template: Template, gang: Gang, context: Context) -> Iterable[Fault]:
        raise NotImplementedError
