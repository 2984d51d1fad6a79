"""Asks why one job isn't running, or why each one isn't, and puts the answers into words."""

from contextlib import suppress
from datetime import datetime

from msgspec import Struct

from webhook.diagnosis.diagnose import Diagnosis, diagnose
from webhook.diagnosis.families import Families
from webhook.diagnosis.inventory import Inventory, Source
from webhook.diagnosis.naming import NotFound, find_family
from webhook.diagnosis.reads import FAMILY_KINDS, OWNER_KINDS
from webhook.engine.registry import POD
from webhook.model.policy import Policy
from webhook.model.standing import State, Stored
from webhook.offline.problem import UnusableInput

_ORDER = {state: place for place, state in enumerate(State)}


class Answers(Struct, kw_only=True):
    diagnoses: list[Diagnosis]
    left_out: dict[State, int] = {}
    """For a table: how many gangs run, and how many have finished."""
    unread: list[str]
    now: datetime | None
    """When the objects were read, if that is known."""

    @property
    def exit_code(self) -> int:
        return int(any(each.cause.state in (State.STUCK, State.FAILED) for each in self.diagnoses))

    def age(self, diagnosis: Diagnosis) -> int | None:
        """In seconds."""
        with suppress(ValueError, TypeError):
            if self.now:
                return max(
                    int((self.now - datetime.fromisoformat(diagnosis.family.head.created)).total_seconds()), 0
                )
        return None


def _inventory(source: Source, namespace: str, now: datetime | None) -> Inventory:
    def age(of: Stored) -> float:
        """Files that give no time are at least as late as the newest object in them."""
        members = (each for kind in FAMILY_KINDS for each in inventory.within(kind, namespace))
        with suppress(ValueError, TypeError):
            latest = now or datetime.fromisoformat(max(each.created for each in members))
            return (latest - datetime.fromisoformat(of.created)).total_seconds()
        return 0

    inventory = Inventory(source, namespace, age)
    return inventory


def ask_about(name: str, source: Source, namespace: str, policy: Policy, now: datetime | None) -> Answers:
    inventory = _inventory(source, namespace, now)
    families = Families(inventory, namespace)
    try:
        family = find_family(name, namespace, inventory, families)
    except NotFound as error:
        raise UnusableInput(error) from error
    diagnosis = diagnose(family, families, inventory, policy)
    return Answers(diagnoses=[diagnosis], unread=sorted(inventory.unread), now=now)


def ask_about_all(source: Source, namespace: str, policy: Policy, now: datetime | None) -> Answers:
    """A blank namespace stands for all."""
    inventory = _inventory(source, namespace, now)
    members = [each for kind in FAMILY_KINDS for each in inventory.within(kind, namespace)]
    hidden = [kind for kind in (*OWNER_KINDS, POD) if not inventory.knows_all(kind, namespace)]
    if not members and all(kind in hidden for kind in (*OWNER_KINDS, POD) if not kind.custom):
        hint = "" if namespace else " If you have rights in one namespace, pass --namespace."
        raise UnusableInput(f"no pods or jobs can be listed here.{hint}")
    for kind in hidden:
        inventory.note_unread(kind)
    diagnoses, left_out = [], {State.RUNNING: 0, State.FINISHED: 0}
    for each in sorted({member.meta.namespace for member in members}):
        families = Families(inventory, each)
        for family in families.gangs():
            diagnosis = diagnose(family, families, inventory, policy)
            if diagnosis.cause.state in left_out:
                left_out[diagnosis.cause.state] += 1
            else:
                diagnoses.append(diagnosis)
    diagnoses.sort(key=lambda each: (_ORDER[each.cause.state], *each.family.head.meta.key[1:]))
    return Answers(diagnoses=diagnoses, left_out=left_out, unread=sorted(inventory.unread), now=now)
