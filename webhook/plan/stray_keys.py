"""Finds labels and annotations that are written where their scheduler doesn't look."""

from collections.abc import Iterator

from msgspec.structs import replace

from webhook.model.fields import MetadataKey
from webhook.model.finding import Fault
from webhook.model.marks import Marks
from webhook.model.shape import JobShape, Role
from webhook.model.value import CERTAIN, Basis, Value
from webhook.wording import quoted


def _written(key: MetadataKey, holders: list[Marks]) -> list[Value[str]]:
    """Once for each field, since roles may share a template."""
    return list({marks[key].field: marks[key] for marks in holders if key in marks}.values())


def on_job(job: JobShape, key: MetadataKey) -> list[Value[str]]:
    """Outside its pod templates."""
    return _written(key, job.outer_marks)


def on_pods(job: JobShape, key: MetadataKey) -> list[Value[str]]:
    return _written(key, job.pod_marks)


def anywhere(job: JobShape, key: MetadataKey) -> list[Value[str]]:
    return _written(key, job.outer_marks + job.pod_marks)


def stray(mark: Value[str], why: str, fix: str, basis: Basis = CERTAIN, destination: str = "") -> Fault:
    """`why` is a clause."""
    value = "A value" if mark.value.lstrip().startswith(("[", "{")) else f"The value {quoted(mark.value)}"
    return Fault(mark.field, f"{value} is ignored: {why}.", fix, mark.value, basis, destination=destination)


def under_section(key: MetadataKey, holder: str) -> str:
    """A fix for a key that belongs in the metadata of `holder`, such as `the pods`."""
    return f"Put it in the {key.section} of {holder}."


def moved_to(path: str, key: MetadataKey, fault: Fault) -> Fault:
    """For a key that belongs in the template at `path`. If that is blank, the fault's own fix stands."""
    return replace(fault, fix="Put it in", destination=f"{path}metadata.{key.section}") if path else fault


def in_wrong_section(
    job: JobShape, twin: MetadataKey, key: MetadataKey, reader: str, holder: str = "the pods"
) -> Iterator[Fault]:
    """`twin` is the annotation that has a label's name, or the reverse. Beside the key it does no harm."""
    if (marks := anywhere(job, twin)) and not anywhere(job, key):
        why = f"{reader} reads it only as {'a label' if key.section == 'labels' else 'an annotation'}"
        yield stray(marks[0], why, under_section(key, holder))


def only_on_job(job: JobShape, key: MetadataKey, reader: str) -> Iterator[Fault]:
    """For a key that is read on pods, and that nothing copies there."""
    if (marks := on_job(job, key)) and not on_pods(job, key):
        yield stray(marks[0], f"{reader} reads it only on pods", under_section(key, "the pod template"))


def controller_path(role: Role) -> str:
    """The template of the role's Job, ReplicaSet or StatefulSet. Blank if that is the job itself."""
    return role.template.path.removesuffix("spec.template.")
