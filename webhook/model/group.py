"""What every scheduler's PodGroup, and Kueue's Workload, have in common."""

from webhook.model.claims import ClaimRef
from webhook.model.cluster import ClassRef
from webhook.model.minimum import Minimum
from webhook.model.quantity import Resources
from webhook.model.record import Record, owned_tag
from webhook.model.shape import Role, WholeJob
from webhook.model.value import Value


class Group(Record, frozen=True, kw_only=True):
    minimum: Minimum | None = None
    reserved: Value[Resources] | None = None
    """Its `minResources`."""
    queue: Value[str] | None = None
    priority_class: ClassRef | None = None
    priority: Value[int] | None = None
    roles: tuple[Role, ...] = ()
    """Only for a kind that describes its pods itself."""
    automatic: bool = False
    """The scheduler created it for pods that named no group, from whichever pod came first."""
    has_succeeded_pods: bool = False
    """Going by its status."""
    claims: tuple[ClaimRef, ...] = ()
    """Its pods share these, even those that name a template."""
    whole_job: WholeJob | None = None

    def tags(self) -> tuple[str, ...]:
        return (owned_tag(self.meta.owner.uid),) if self.meta.owner and not self.automatic else ()
