"""Turns roles into the members of one gang."""

from collections.abc import Mapping, Sequence

from webhook.model.minimum import Minimum, product
from webhook.model.shape import JobShape, Role
from webhook.model.value import CERTAIN, Basis, guess
from webhook.plan.gang import Member, Quorum

_MAY_GROW = guess("An autoscaler may add pods.")


def _waiting_on(names: set[str], all_roles: Sequence[Role]) -> set[str]:
    """The roles that wait for any of these, directly or through others."""
    waiters: dict[str, list[str]] = {}
    for role in all_roles:
        for awaited in role.waits.roles if role.waits else ():
            waiters.setdefault(awaited, []).append(role.name)
    found: set[str] = set()
    unvisited = list(names)
    while unvisited:
        for waiter in waiters.pop(unvisited.pop(), ()):
            found.add(waiter)
            unvisited.append(waiter)
    return found


def members(
    roles: Sequence[Role], shape: JobShape, floors: Mapping[str, int] = {}, copies: int | None = 1
) -> tuple[Member, ...]:
    """`floors` are by role name. A role that waits only for pods outside this gang holds nothing up."""
    may_wait = len(roles) > 1 and any(role.waits for role in roles)
    late = _waiting_on({role.name for role in roles}, shape.roles) if may_wait else ()
    made = []
    for role in roles:
        most, floor, controller = product(role.most, copies), floors.get(role.name, 0), role.controller
        if role.waits and role.name in late:
            made.append(Member(role, most, floor, role.waits))
        elif controller and controller.first_pod_alone and controller.pods:
            made.append(
                Member(role, most, floor, controller.first_pod_alone, product(controller.copies, copies))
            )
        else:
            made.append(Member(role, most, floor))
    return tuple(made)


def own_floors(roles: Sequence[Role], minimum: Minimum | None) -> dict[str, int]:
    """The roles' own minimums. They all lapse once they add up to more than the job's."""
    floors = {role.name: role.minimum.value or 0 for role in roles if role.minimum}
    return floors if sum(floors.values()) <= ((minimum and minimum.value) or 0) else {}


def controller_member(role: Role) -> Member:
    """For a gang that holds the pods of one Job, ReplicaSet or StatefulSet."""
    controller = role.controller
    if controller is None:
        return Member(role, role.most)
    return Member(role, controller.pods, 0, controller.first_pod_alone if controller.pods else None, 1)


def controller_quorum(minimum: Minimum, role: Role, shape: JobShape) -> Quorum:
    """A minimum that the pods of each such controller have to meet."""
    holder = f'each Job of "{role.name}"' if role.name else f"this {shape.meta.kind.display}"
    most = role.controller.pods if role.controller and role.most != 0 else role.most
    return Quorum(minimum, most, holder, role.name, basis=size_basis(shape))


def size_basis(shape: JobShape) -> Basis:
    """That the job will never have more pods than it says."""
    return _MAY_GROW if shape.scalable else CERTAIN
