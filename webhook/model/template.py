"""What is kept of a pod template, or of a pod."""

from msgspec import Struct

from webhook.model.cluster import ClassRef, read_class
from webhook.model.fields import Json, MetadataKey, mapping, nested, text
from webhook.model.marks import NO_MARKS, Marks
from webhook.model.needs import NEEDS_FIELDS, NO_NEEDS, UNKNOWN_NEEDS, Needs, read_needs
from webhook.model.neighbours import PORTS_FIELDS
from webhook.model.pod_admission import NO_USES, USES_FIELDS, Uses, read_uses
from webhook.model.size import UNKNOWN_SIZE, Size, read_size
from webhook.model.value import Value

DEFAULT_SCHEDULER = "default-scheduler"
LINK_FIELDS = ("schedulingGroup", "workloadRef")
"""The fields of a pod's spec by which it joins one of Kubernetes' own groups."""
TEMPLATE_FIELDS = (
    "spec.schedulerName",
    "spec.priorityClassName",
    "spec.containers[].resources",
    "spec.initContainers[].resources",
    "spec.initContainers[].restartPolicy",
    "spec.resources",
    "spec.overhead",
    "spec.activeDeadlineSeconds",
    *(f"spec.{field}" for field in LINK_FIELDS),
    *NEEDS_FIELDS,
    *PORTS_FIELDS,
    *USES_FIELDS,
)
"""Everything that `read_template` reads. An UPDATE that changes none of it, and no mark, is not judged."""


class GroupLink(Value[str], frozen=True, kw_only=True):
    """The name of the native PodGroup that a pod joins or, in Kubernetes 1.35, of the Workload.

    It isn't `written` if the pod's controller has added it unasked.
    """

    entry: str | None = None
    """Which of that Workload's `podGroups`. None for a PodGroup."""
    replica: str = ""
    """Its `podGroupReplicaKey`. Each makes a gang of its own from that entry."""

    @property
    def tag(self) -> str:
        return f"linked-to:{self.value}/{self.entry}/{self.replica}"


class Template(Struct, frozen=True, gc=False, kw_only=True):
    path: str
    """What its fields begin with: `spec.template.`, or nothing for a pod."""
    scheduler_name: str = ""
    """Blank for the default scheduler."""
    scheduler_field: str
    """Where `scheduler_name` is set. Some kinds set it for all of their templates at once."""
    priority_class: ClassRef | None = None
    marks: Marks = NO_MARKS
    marks_path: str = ""
    """What holds its `labels` and `annotations`, where a kind has a better place than the template."""
    size: Size = UNKNOWN_SIZE
    group_link: GroupLink | None = None
    needs: Needs = NO_NEEDS
    uses: Uses = NO_USES
    size_field: str = ""
    """Set for a kind that sizes its pods outside their template."""

    @property
    def spec_field(self) -> str:
        return self.size_field or f"{self.path}spec"

    def field_of(self, key: MetadataKey) -> str:
        """Where these pods are given a label or an annotation."""
        return f"{self.marks_path}{key.section}[{key.key}]" if self.marks_path else key.field(self.path)


def _read_link(spec: Json, path: str) -> GroupLink | None:
    if name := text(mapping(spec, "schedulingGroup"), "podGroupName"):
        return GroupLink(name, f"{path}spec.schedulingGroup.podGroupName")
    reference = mapping(spec, "workloadRef")
    if name := text(reference, "name"):
        entry, replica = text(reference, "podGroup"), text(reference, "podGroupReplicaKey")
        return GroupLink(name, f"{path}spec.workloadRef", entry=entry, replica=replica)
    return None


def read_template(template: Json, path: str, marks: Marks = NO_MARKS, owned: bool = False) -> Template:
    """`owned` is for a pod that has an owner. Whether it fits the nodes is judged on its job."""
    spec = mapping(template, "spec")
    scheduler_name = text(spec, "schedulerName")
    return Template(
        path=path,
        scheduler_name="" if scheduler_name == DEFAULT_SCHEDULER else scheduler_name,
        scheduler_field=f"{path}spec.schedulerName",
        priority_class=read_class(spec, "priorityClassName", f"{path}spec."),
        marks=marks,
        size=read_size(spec),
        uses=NO_USES if owned else read_uses(spec, f"{path}spec."),
        group_link=None if spec.keys().isdisjoint(LINK_FIELDS) else _read_link(spec, path),
        needs=UNKNOWN_NEEDS
        if owned
        else read_needs(spec, f"{path}spec.", nested(template, "metadata", "labels")),
    )
