"""Works out how one job stands, and the one cause that is at the root of it."""

from functools import cached_property

from msgspec.structs import replace

from webhook.diagnosis import causes, members, silences, volumes
from webhook.diagnosis.blockers import ON_NODES, Scene, blocking_fault
from webhook.diagnosis.breakdown import Breakdown
from webhook.diagnosis.destinations import with_destination
from webhook.diagnosis.device_demand import without_claims
from webhook.diagnosis.headcount import (
    Headcount,
    awaits_its_first_worker,
    grows_by_itself,
    is_service,
    meets_its_minimum,
    needs_all_at_once,
)
from webhook.diagnosis.node_demand import StoredDemand, of_plan, of_waiting_pods
from webhook.diagnosis.node_wait import NodeWait, lack_of_nodes
from webhook.diagnosis.phrases import recognised
from webhook.diagnosis.plans import Plans
from webhook.diagnosis.provisioning import ordered_by_its_queue
from webhook.diagnosis.reads import as_identifier
from webhook.diagnosis.refusals import latest_refusal, refused_pods
from webhook.diagnosis.scale_up import ScaleUp
from webhook.diagnosis.today import Today
from webhook.fit.nodes.fitting import Fitting, fitting_of
from webhook.fit.pools.growth import may_grow
from webhook.jobs.pod import POD
from webhook.model.event import Event
from webhook.model.group import Group
from webhook.model.record import Kind
from webhook.model.shape import Pod
from webhook.status.cause import Cause, State, unsettled
from webhook.status.family import Family
from webhook.status.waits import with_nodes

_RUNS = Cause(State.RUNNING, None, "")
_REFUSED_BY_API_SERVER = ("pods-refused", "gang-exceeds-resource-quota", "priority-class-not-found")
# A scheduler's own webhook may refuse the job's group for these.
_REFUSED_BY_SCHEDULER = ("queue-not-found", "queue-closed", "queue-not-leaf")
_LASTING_REFUSALS = ("pods-refused", "replicas-exceed-resource-quota")


class Case:
    def __init__(self, family: Family, today: Today) -> None:
        self.family, self._today = family, today
        self.plans = Plans(family, today)
        self.sees_pods = bool(family.pods) or today.knows_all(POD, family.namespace)

    @cached_property
    def breakdown(self) -> Breakdown:
        return Breakdown(self.family, self.plans.job, self._today)

    @property
    def count(self) -> Headcount:
        return self.breakdown.count

    @property
    def runs_elsewhere(self) -> bool:
        return self.plans.job is not None and self.plans.job.runs_elsewhere

    @cached_property
    def events(self) -> list[Event]:
        """They aren't read for a job that runs."""
        family = self.family
        groups = (each for each in family.groups if each is not family.head)
        head = () if isinstance(family.head, Pod) else (family.head,)
        return self._today.events_of(*head, *family.parts, *groups, *family.pods, *family.placeholders)

    @cached_property
    def _is_all_or_nothing(self) -> bool:
        return needs_all_at_once(self.family, self.plans.job, self.count)

    @property
    def takes_turns(self) -> bool:
        """Whether those of its pods that have nodes will end, whatever becomes of the others."""
        family = self.family
        return not (self._is_all_or_nothing or is_service(family) or awaits_its_first_worker(family))

    def cause(self) -> Cause:
        if ended := self._ending():
            return ended
        family, count = self.family, self.count
        if family.head.meta.kind.is_schedule:
            return self._suspension() or causes.AWAITING_SCHEDULE.of("It has no run at present.")
        if interruption := self._interruption():
            return interruption
        if not self.sees_pods or self.runs_elsewhere:
            return self._without_pods()
        if broken := self.breakdown.for_good():
            return broken
        if count.is_whole:
            return _RUNS
        if not (count.wanted or count.unplaced or count.starting or family.head.meta.suspended):
            return Cause(State.FINISHED, None, "It asks for no pods.")
        obstacle = self._in_the_way()
        # A controller may give up a job whose pods are refused, whatever its minimum.
        is_refused = obstacle is not None and obstacle.id in _LASTING_REFUSALS
        if not is_refused and meets_its_minimum(family, self.plans.job, count):
            rest = f" As for the others: {obstacle.problem}" if obstacle else ""
            return replace(_RUNS, problem=f"That meets its minimum.{rest}")
        return obstacle or self._no_obstacle()

    def _in_the_way(self) -> Cause | None:
        obstacle, breakdown = self._behind_hidden_group() or self._obstacle(), self.breakdown
        # A wait for the other pods isn't proved until the stranded ones' successors fit as well.
        is_open = obstacle is None or (breakdown.has_stranded_pods and obstacle.state is State.WAITING)
        if is_open and not self.family.held_groups:
            obstacle = breakdown.for_now(self._node_wait_of, self._may_get_nodes) or obstacle
        if obstacle and self._fitting and not self.family.held_groups:
            return with_destination(obstacle, self.family, self._fitting, self._may_get_nodes, self._today)
        return obstacle

    def _interruption(self) -> Cause | None:
        return next(
            filter(
                None, (reader.interruption(self.family, self._today) for reader in self.family.readers.all)
            ),
            None,
        )

    def _hold(self) -> Cause | None:
        return next(
            filter(None, (reader.hold(self.family, self._today) for reader in self.family.readers.all)), None
        )

    @cached_property
    def _hidden_groups(self) -> list[Kind]:
        return [kind for kind in self.family.readers.of if self._today.is_hidden(kind, self.family.namespace)]

    def _fault(self, count: Headcount | None = None, guessing: bool = False) -> Cause | None:
        """The first rule that stops the job. What a scheduler says, and the pods show, beats its template."""
        family, count = self.family, count or self.count
        verdicts = {
            rule: holds
            for reader in self.family.readers.all
            for rule, holds in reader.verdicts(family, self._today).items()
        }
        if (
            not ON_NODES.isdisjoint(self.plans.faults)
            and (holds := self._bears_out_the_template()) is not None
        ):
            verdicts |= dict.fromkeys(ON_NODES, holds)
        scene = Scene(family, count, sees_groups=not self._hidden_groups)
        return blocking_fault(scene, self.plans, verdicts, guessing)

    def _bears_out_the_template(self) -> bool | None:
        """Whether its pods fit no nodes, as the rules say of its template. None if they don't show."""
        family, count = self.family, self.count
        if not family.waiting:
            # Beside an autoscaler, the rules speak only of a gang whose pods it will never see.
            return True if family.held_groups and self._may_get_nodes() else None
        if (wait := self._node_wait()) is None or count.missing:
            return None
        if wait.on_empty_nodes():
            if self._scale_up.bears_out_the_rules() is False:
                return False
            return None if count.running else True
        return False if wait.lasting() or wait.by_holders() else None

    def _ending(self) -> Cause | None:
        family, head = self.family, self.family.head
        if head.meta.terminating:
            return Cause(State.FINISHED, None, "It is being deleted.")
        if family.is_job or not family.pods:
            failed = head.status.failure is not None
            if not (failed or head.meta.finished or head.status.is_ending):
                return None
        elif family.active:
            return None
        else:
            failed = any(pod.status.failure for pod in family.pods)
        return self._failure() if failed else Cause(State.FINISHED, None, "")

    def _failure(self) -> Cause:
        family, failure = self.family, self.family.head.status.failure
        words = (
            (recognised(failure.message, self.family.readers) or as_identifier(failure.reason))
            if failure
            else ""
        )
        # A job that got as far as a node failed there, whatever else is wrong with it today.
        if not any(pod.bound for pod in family.pods) and (
            root := self._interruption() or self._refusal(words)
        ):
            return replace(root, state=State.FAILED)
        if not (words or family.pods):
            return replace(unsettled("It has ended, and nothing that is left says why."), state=State.FAILED)
        return causes.JOB_FAILED.of(f"It has failed: {words}." if words else "It has failed.")

    def _refusal(self, own_reason: str) -> Cause | None:
        """For a job whose controller gave up. Its pods may have been removed since."""
        said = latest_refusal(self.family, self.events)
        # With a reason of its own, such as a deadline or a crash, only a refusal shows that it never ran.
        if not said and own_reason:
            return None
        fault = self._fault(replace(self.count, running=0, starting=0, unplaced=0))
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
        head = self.family.head
        if not head.meta.suspended or (self.plans.is_queued and not head.meta.kind.is_schedule):
            return None
        # A queue may manage a job that doesn't name it, and then has made a group for it.
        if self.family.held_groups:
            return self._hold() or causes.JOB_SUSPENDED.of("It is suspended.")
        return causes.JOB_SUSPENDED.of("It is suspended, and no queue is going to resume it.")

    def _behind_hidden_group(self) -> Cause | None:
        """A job that is held back may wait in a queue, and only its group would say so."""
        family, plan = self.family, self.plans.job
        its_own = {kind for gang in (plan.gangs if plan else ()) for kind in gang.scheduler.kinds}
        is_held = family.head.meta.suspended or any(pod.status.gates for pod in family.unplaced)
        deciding = [
            kind
            for kind in self._hidden_groups
            if (
                is_held if kind in self._today.readers.queueing_kinds else kind in its_own and not family.pods
            )
        ]
        for kind in (kind for kind in self._hidden_groups if kind in its_own or kind in deciding):
            self._today.note_unread(kind)
        if not deciding:
            return None
        return self._fault() or unsettled(
            f"Its {deciding[0].name} can't be read, and only that says whether a queue holds it back.",
            f"Have someone who may read {deciding[0].resource} ask the same.",
        )

    def _obstacle(self) -> Cause | None:
        family, count = self.family, self.count
        if not (count.missing or count.unplaced or family.head.meta.suspended):
            return None
        if lasting := self._suspension() or self._fault():
            return lasting
        if unclaimed := without_claims(family, self.events):
            return unclaimed
        step = silences.before_the_nodes(family, self.plans, count, self.events, self._today)
        # No wait ends while the program that would end it is away.
        if (silence := step and step.cause(self._today)) and silence.state is State.STUCK:
            return silence
        found = (
            self._wait_in_queue()
            or refused_pods(family, count, self.plans.job, self.events, self._today)
            or silences.gates(family, self._today)
            or volumes.before_nodes(family, self.takes_turns, self._today)
            or self._lack_of_nodes()
            or self._fault(guessing=True)
        )
        # Volcano says only "unschedulable" of pods whose claims exceed their queue.
        if found and found.state is State.UNKNOWN and any(pod.status.claims for pod in family.unplaced):
            found = self._fault(guessing=True) or found
        return silence if silence and (found is None or found.state is State.UNKNOWN) else found

    def _wait_in_queue(self) -> Cause | None:
        """A job that gets through its queue still needs nodes."""
        if (held := self._hold()) is None:
            return None
        # A limit that is a share of today's nodes grows with them.
        if held.is_of_nodes and self._scale_up.is_under_way:
            return None
        ordered = ordered_by_its_queue(self.family, self._today) if held.state is State.WAITING else None
        held = replace(ordered or held, is_in_queue=True)
        if self._may_get_nodes() or not (wait := self._node_wait()):
            return held
        return with_nodes(held, wait.lasting() or wait.by_holders(), self.family.namespace)

    def _may_get_nodes(self) -> bool:
        return self.plans.job is None or may_grow(self.plans.job.context)

    @cached_property
    def _fitting(self) -> Fitting | None:
        return fitting_of(self.plans.past_admission(self.plans.job)) if self.plans.job else None

    def _demand_of(self, family: Family) -> StoredDemand | None:
        if (fitting := self._fitting) is None:
            return None
        if family.waiting and not any(pod.status.gates for pod in family.waiting):
            return of_waiting_pods(
                family, fitting, self._is_all_or_nothing, not self.takes_turns, self._today
            )
        return of_plan(family, fitting, self._is_all_or_nothing, self._today)

    @cached_property
    def _node_demand(self) -> StoredDemand | None:
        return self._demand_of(self.breakdown.survivors)

    def _node_wait(self) -> NodeWait | None:
        return self._node_wait_of(self.family)

    def _node_wait_of(self, family: Family) -> NodeWait | None:
        demand = self._node_demand if family is self.family else self._demand_of(family)
        return NodeWait(family, demand, self._fitting, self._today) if demand and self._fitting else None

    def _lack_of_nodes(self) -> Cause | None:
        family = self.family
        # Full nodes explain nothing about pods that no scheduler has looked at.
        is_judged = family.held_groups or any(pod.status.unscheduled for pod in family.waiting)
        if self.plans.job is None or not (is_judged or self._scale_up.is_refused_unmarked):
            return None
        return self._scale_up.cause(lack_of_nodes(family, self._node_wait()))

    @cached_property
    def _scale_up(self) -> ScaleUp:
        return ScaleUp(self.family, self._fitting, self._demand_of, self._may_get_nodes(), self._today)

    def _no_obstacle(self) -> Cause:
        family, count = self.family, self.count
        if family.held_groups:
            return unsettled("Its queue hasn't let it in, and what can be read doesn't settle why.")
        if count.unplaced:
            if any(pod.status.unscheduled for pod in family.unplaced):
                return unsettled("The scheduler hasn't placed its pods, and what it says doesn't settle why.")
            return silences.of_scheduler(family, count, self.events, self._today).cause(self._today)
        if count.starting:
            attached = volumes.on_another_node(family, self.takes_turns, self._today)
            return attached or members.starting_pods(family, self._today)
        if count.running and grows_by_itself(self.plans.job):
            return replace(_RUNS, problem="Its controller creates the others later.")
        if self.plans.is_queued and family.head.meta.suspended:
            fix = "If that lasts, check that the queue's controller runs, and read its log."
            return unsettled("It is suspended for its queue, and nothing says why.", fix)
        if isinstance(family.head, Group) and not family.pods:
            return unsettled(
                "No job or pod is in this group.", "Submit its job. Delete the group only if none is to come."
            )
        return silences.of_operator(family, count, self._today).cause(self._today)

    def _without_pods(self) -> Cause:
        """Its own status, and its groups', are all that there is to go by."""
        family = self.family
        if not self.sees_pods:
            self._today.note_unread(POD)
        groups = [group for group in family.groups if group.meta.is_active]
        says_so = family.head.status.state.lower() == "running" or family.head.status.condition("Running")
        if all(self.family.reader_of(group).runs(group) for group in groups) and (groups or says_so):
            return replace(_RUNS, problem="Its status says so. Its pods weren't seen.")
        found = self._behind_hidden_group() or self._suspension() or self._fault() or self._hold()
        if self.runs_elsewhere:
            return found or unsettled("Its pods are created in another cluster.", "Ask there.")
        return found or unsettled("Its pods can't be read, and nothing else says why it doesn't run.")
