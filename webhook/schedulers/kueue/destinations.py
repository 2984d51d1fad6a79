"""The flavors that Kueue has admitted a job to. It goes by quota, whether or not they have nodes."""

from collections.abc import Iterator

from webhook.schedulers.kueue.objects import RESOURCE_FLAVOR, Flavor
from webhook.schedulers.kueue.workload import WORKLOAD, status_of
from webhook.status.destination import Destination
from webhook.status.family import Family
from webhook.status.reader import Surroundings
from webhook.wording import quoted

_FIX = (
    "Submit the job again with a nodeSelector for another flavor's nodes. An admin can add such nodes, or "
    "take the flavor's quota away."
)


def flavors_given(family: Family, around: Surroundings) -> Iterator[Destination]:
    for name in sorted({name for each in family.groups_of(WORKLOAD) for name in status_of(each).usage}):
        if (flavor := around.lookups.find((RESOURCE_FLAVOR, "", name), Flavor)) and flavor.labels:
            yield Destination(f"flavor {quoted(name)}", flavor.labels, _FIX)
