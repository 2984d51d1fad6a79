"""Works out how one job stands, and the one cause that is at the root of it."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from webhook.diagnosis import controllers
from webhook.diagnosis.blockers import blocking_fault
from webhook.diagnosis.causes import CAUSES
from webhook.diagnosis.evidence import evidence_of
from webhook.diagnosis.families import Families, is_timetable
from webhook.diagnosis.headcount import Headcount, count_pods, grows_by_itself, meets_its_minimum
from webhook.diagnosis.inventory import Inventory
from webhook.diagnosis.placement import lack_of_nodes
from webhook.diagnosis.plans import Plans
from webhook.diagnosis.readers import READER_OF, READERS, held_groups
from webhook.diagnosis.refusals import refused_pods
from webhook.diagnosis.tree import Branch, tree_of
from webhook.engine.registry import POD
from webhook.model.fields import items, text
from webhook.model.policy import Policy
from webhook.model.standing import NEW_GROUP_SECONDS, Cause, Family, State, named, unsettled
from webhook.model.wording import pods
from webhook.schedulers import SCHEDULERS

_RUNS = Cause(State.RUNNING, None, "")
_REFUSED_BY_API_SERVER = ("pods-refused", "gang-exceeds-resource-quota", "priority-class-not-found")
# A scheduler's own webhook may refuse the job's group for these.
_REFUSED_BY_SCHEDULER = ("queue-not-found", "queue-closed", "queue-not-leaf")
_LASTING_REFUSALS = ("pods-refused", "replicas-exceed-resource-quota")


class Diagnosis(Struct, frozen=True):
    family: Family
    count: Headcount | None
    """None if its pods can't be read, or are in another cluster."""
    cause: Cause
    evidence: list[str]

    @property
    def tree(self) -> Branch:
        return tree_of(self.family, "Running" if self.cause.state is State.RUNNING else "Pending")


def _stock(cause: str, problem: str) -> Cause:
    return Cause(CAUSES[cause].state, cause, problem, CAUSES[cause].fix.replace("`", ""))


def diagnose(family: Family, families: Families, inventory: Inventory, policy: Policy) -> Diagnosis:
    case = _Case(family, families, inventory, policy)
    cause = case.cause()
    is_well = cause.state in (State.RUNNING, State.FINISHED)
    for kind, _, _ in () if is_well else case.plans.lookups.unknown:
        inventory.note_unread(kind)
    count = case.count if case.sees_pods and not case.runs_elsewhere else None
    return Diagnosis(family, count, cause, [] if is_well else evidence_of(case.family))


class _Case:
    def __init__(self, family: Family, families: Families, inventory: Inventory, policy: Policy) -> None:
        self._family, self._families, self._inventory = family, families, inventory
        self.plans = Plans(family, inventory, policy)
        self.count = count_pods(family, self.plans.job)
        self.sees_pods = bool(family.pods) or inventory.knows_all(POD, family.namespace)
        self.runs_elsewhere = self.plans.job is not None and self.plans.job.runs_elsewhere

    @cached_property
    def family(self) -> Family:
        """With its Events, which aren't read for a job that runs."""
        return self._families.with_events(self._family)

    def cause(self) -> Cause:
        if ended := self._ending():
            return ended
        family, count = self._family, self.count
        if is_timetable(family.head):
            return self._suspension() or _stock("awaiting-schedule", "It has no run at present.")
        if mishap := self._mishap():
            return mishap
        if not self.sees_pods or self.runs_elsewhere:
            return self._without_pods()
        all_placed = not (count.unplaced or count.missing)
        if broken := controllers.broken_container(family, crashes_count=all_placed):
            return broken
        if count.is_whole:
            return _RUNS
        if not (count.wanted or count.unplaced or count.starting or family.head.meta.suspended):
            return Cause(State.FINISHED, None, "It asks for no pods.")
        if unproved := self._behind_hidden_group() or self._new_group():
            return unproved
        obstacle = self._obstacle()
        # A controller may give up a job whose pods are refused, whatever its minimum.
        is_refused = obstacle is not None and obstacle.id in _LASTING_REFUSALS
        if not is_refused and meets_its_minimum(family, self.plans.job, count):
            rest = f" As for the others: {obstacle.problem}" if obstacle else ""
            return replace(_RUNS, problem=f"That meets its minimum.{rest}")
        return obstacle or self._no_obstacle()

    def _behind_hidden_group(self) -> Cause | None:
        """A job that is held back may wait in a queue, and only its group would say so."""
        family, plan = self._family, self.plans.job
        is_gated = any(items(pod.spec, "schedulingGates") for pod in family.unplaced)
        its_own = {kind for gang in (plan.gangs if plan else ()) for kind in gang.scheduler.kinds}
        queued = {kind for each in SCHEDULERS if each.admits for kind in each.kinds}
        hidden = [
            kind
            for kind in family.hidden_groups
            if (
                (family.head.meta.suspended or is_gated)
                if kind in queued
                else kind in its_own and not family.pods
            )
        ]
        for kind in (kind for kind in family.hidden_groups if kind in its_own or kind in hidden):
            self._inventory.note_unread(kind)
        if not hidden:
            return None
        return blocking_fault(self.family, self.count, self.plans) or unsettled(
            f"Its {hidden[0].name} can't be read, and only that says whether a queue holds it back.",
            f"Have someone who may read {hidden[0].resource} ask the same.",
        )

    def _mishap(self) -> Cause | None:
        # Only a failed pod's Events bear on this, and most jobs have none.
        family = self.family if any(pod.meta.phase == "Failed" for pod in self._family.pods) else self._family
        return next(filter(None, (reader.mishap(family, self._inventory) for reader in READERS)), None)

    def _ending(self) -> Cause | None:
        family, head = self._family, self._family.head
        if head.meta.terminating:
            return Cause(State.FINISHED, None, "It is being deleted.")
        if family.is_job or not family.pods:
            failed = controllers.has_failed(head)
            if not (failed or head.meta.finished):
                return None
        elif any(pod.is_active for pod in family.pods):
            return None
        else:
            failed = any(pod.meta.phase == "Failed" for pod in family.pods)
        return self._failure() if failed else Cause(State.FINISHED, None, "")

    def _failure(self) -> Cause:
        family = self.family
        # A job that got as far as a node failed there, whatever else is wrong with it today.
        if not any(pod.node for pod in family.pods):
            root = self._mishap() or self._refusal()
            if root:
                return replace(root, state=State.FAILED)
        words = controllers.failure_in_words(family.head)
        if not (words or family.pods):
            return replace(unsettled("It has ended, and nothing that is left says why."), state=State.FAILED)
        return _stock("job-failed", f"It has failed: {words}." if words else "It has failed.")

    def _refusal(self) -> Cause | None:
        """For a job whose controller gave up. Its pods may have been removed since."""
        count = replace(self.count, running=0, starting=0, unplaced=0)
        said = controllers.latest_refusal(self.family)
        # With a reason of its own, such as a deadline or a crash, only a refusal shows that it never ran.
        if not said and controllers.failure_in_words(self.family.head):
            return None
        fault = blocking_fault(self.family, count, self.plans)
        roots = (*_REFUSED_BY_API_SERVER, *(_REFUSED_BY_SCHEDULER if "admission webhook" in said else ()))
        if fault and fault.id in roots:
            return fault
        fix = "Correct the pod template, or what it refers to, and submit the job again."
        return (
            Cause(State.FAILED, "pods-refused", f"The API server refused its pods: {said}.", fix)
            if said
            else None
        )

    def _suspension(self) -> Cause | None:
        family = self._family
        if not family.head.meta.suspended or (self.plans.is_queued and not is_timetable(family.head)):
            return None
        # A queue may manage a job that doesn't name it, and then has made a group for it.
        if held_groups(family):
            return self._hold() or _stock("job-suspended", "It is suspended.")
        return _stock("job-suspended", "It is suspended, and no queue is going to resume it.")

    def _hold(self) -> Cause | None:
        return next(filter(None, (reader.hold(self.family, self._inventory) for reader in READERS)), None)

    def _obstacle(self) -> Cause | None:
        family, count, plans = self.family, self.count, self.plans
        if not (count.missing or count.unplaced or family.head.meta.suspended):
            return None
        found = (
            self._suspension()
            or blocking_fault(family, count, plans)
            or self._hold()
            or self._refused()
            or self._gates()
            or lack_of_nodes(family, plans.job, self._inventory)
        )
        if found is None or found.state is State.UNKNOWN:
            return blocking_fault(family, count, plans, guessing=True) or found
        return found

    def _new_group(self) -> Cause | None:
        head = self._family.head
        if head.meta.kind not in READER_OF or self._family.pods or head.condition("Scheduled", "True"):
            return None
        if head.meta.phase != "Inqueue" or self._inventory.age(head) >= NEW_GROUP_SECONDS:
            return None
        return unsettled("No job or pod is in this group yet.", "Submit its job.")

    def _refused(self) -> Cause | None:
        is_held = self.family.head.meta.suspended or held_groups(self.family)
        if is_held and not controllers.latest_refusal(self.family):
            return None
        return refused_pods(self.family, self.count, self.plans.job, self._inventory)

    def _gates(self) -> Cause | None:
        gates = {
            text(gate, "name")
            for pod in self.family.unplaced
            for _, gate in items(pod.spec, "schedulingGates")
        }
        if not gates:
            return None
        return unsettled(
            f"No scheduler looks at its pods until scheduling gate {named(sorted(gates))} is lifted.",
            "If that lasts, check the controller that set the gate.",
        )

    def _no_obstacle(self) -> Cause:
        family, count = self.family, self.count
        if held_groups(family):
            return unsettled("Its queue hasn't let it in, and what can be read doesn't settle why.")
        if count.unplaced:
            if any(pod.condition("PodScheduled", "False") for pod in family.unplaced):
                return unsettled("The scheduler hasn't placed its pods, and what it says doesn't settle why.")
            names = sorted(
                {text(pod.spec, "schedulerName") or "default-scheduler" for pod in family.unplaced}
            )
            fix = f"If that lasts, check that a scheduler named {named(names)} is running."
            return unsettled("No scheduler has written anything on its pods yet.", fix)
        if count.starting:
            return controllers.missing_mount(family) or _stock(
                "pods-starting", f"The kubelets are starting {pods(count.starting)}."
            )
        if count.running and grows_by_itself(self.plans.job):
            return replace(_RUNS, problem="Its controller creates the others later.")
        if self.plans.is_queued and not family.groups:
            return unsettled(
                "Its queue hasn't taken it up.", "If that lasts, check that the queue's controller runs."
            )
        if not family.is_job and not family.pods and family.head.meta.kind in READER_OF:
            return unsettled(
                "No job or pod is in this group.", "Submit its job. Delete the group only if none is to come."
            )
        fix = "If that lasts, check that its operator is running, and read the operator's log."
        return unsettled(
            f"Its controller has yet to create {pods(count.missing)}, and nothing says why.", fix
        )

    def _without_pods(self) -> Cause:
        """Its own status, and its groups', are all that there is to go by."""
        family = self._family
        if not self.sees_pods:
            self._inventory.note_unread(POD)
        groups = [group for group in family.groups if group.is_active]
        says_so = controllers.phase_of(family.head).lower() == "running"
        if all(READER_OF[group.meta.kind].runs(group) for group in groups) and (groups or says_so):
            return replace(_RUNS, problem="Its status says so. Its pods weren't seen.")
        found = self._suspension() or blocking_fault(self.family, self.count, self.plans) or self._hold()
        if self.runs_elsewhere:
            return found or unsettled("Its pods are created in another cluster.", "Ask there.")
        return found or unsettled("Its pods can't be read, and nothing else says why it doesn't run.")
