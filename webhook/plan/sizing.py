"""Sizes pods as the API server will store them: with LimitRanges' defaults and a RuntimeClass's overhead."""

from msgspec.structs import replace

from webhook.model.group import Group
from webhook.model.needs import TOLERATES_ALL, Constraint, Needs
from webhook.model.pod_admission import RUNTIME_CLASS, RuntimeClass
from webhook.model.shape import JobShape, Pod, Role
from webhook.model.size import with_overhead
from webhook.model.value import Basis
from webhook.plan.context import Context
from webhook.wording import quoted


def _sized_role(role: Role, context: Context) -> Role:
    template = role.template
    size, named = context.limits().applied(template.size), template.uses.runtime_class
    needs = template.needs
    if named:
        found = context.lookups.find((RUNTIME_CLASS, "", named.value), RuntimeClass)
        needs = _with_runtime_class(needs, found)
        if found and found.overhead and not size.pieces.overhead:
            size = replace(with_overhead(size, found.overhead), basis=size.basis + Basis((found.meta.key,)))
    if size is template.size and needs is template.needs:
        return role
    return replace(role, template=replace(template, size=size, needs=needs))


def _with_runtime_class(needs: Needs, found: RuntimeClass | None) -> Needs:
    """One that can't be read may add any toleration."""
    if found is None:
        return replace(needs, tolerations=TOLERATES_ALL)
    source = f"RuntimeClass {quoted(found.meta.name)}"
    added = (Constraint((found.selector,), source=source),) if found.selector else ()
    if not (added or found.tolerations):
        return needs
    return replace(
        needs, constraints=needs.constraints + added, tolerations=needs.tolerations + found.tolerations
    )


def _names_runtime_class(role: Role) -> bool:
    return role.template.uses.runtime_class is not None


def _sized_roles(roles: tuple[Role, ...], context: Context) -> tuple[Role, ...] | None:
    """None if nothing is added."""
    if not roles or not (context.limits().ranges or any(map(_names_runtime_class, roles))):
        return None
    made = tuple([_sized_role(role, context) for role in roles])
    return None if all(new is old for new, old in zip(made, roles, strict=True)) else made


def sized(shape: JobShape, context: Context) -> JobShape:
    """The same object if nothing is added."""
    # The API server has sized any real pod already. One that `check` reads from a file has no owner.
    if shape.runs_elsewhere or (isinstance(shape, Pod) and (shape.meta.owner or not context.creating)):
        return shape
    roles = _sized_roles(shape.roles, context)
    return shape if roles is None else replace(shape, roles=roles)


def sized_group(group: Group, context: Context) -> Group:
    roles = _sized_roles(group.roles, context)
    return group if roles is None else replace(group, roles=roles)
