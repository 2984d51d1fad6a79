"""Works out how one job stands, and the one cause that is at the root of it."""

from functools import cached_property

from msgspec.structs import replace

from webhook.diagnosis import causes, members, silences, volumes
from webhook.diagnosis.blockers import ON_NODES, Scene, blocking_fault
from webhook.diagnosis.breakdown import Breakdown
from webhook.diagnosis.destinations import with_destination
from webhook.diagnosis.device_demand import without_claims
from webhook.diagnosis.endings import ending_of, refusal_behind
from webhook.diagnosis.headcount import (
    Headcount,
    grows_by_itself,
    meets_its_minimum,
)
from webhook.diagnosis.node_case import NodeCase
from webhook.diagnosis.plans import Plans
from webhook.diagnosis.provisioning import ordered_by_its_queue
from webhook.diagnosis.refusals import latest_refusal, refused_pods
from webhook.diagnosis.today import Today
from webhook.jobs.pod import POD
from webhook.model.event import Event
from webhook.model.group import Group
from webhook.model.record import Kind
from webhook.model.shape import Pod
from webhook.status.cause import Cause, State, unsettled
from webhook.status.family import Family
from webhook.status.waits import with_nodes

_RUNS = Cause(State.RUNNING, None, "")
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
    def _nodes(self) -> NodeCase:
        return NodeCase(self.family, self.plans, self.breakdown, self._today)

    @property
    def takes_turns(self) -> bool:
        return self._nodes.takes_turns

    def cause(self) -> Cause:
        if ended := ending_of(self.family, self._why_it_never_ran):
            return ended
        family, count = self.family, self.count
        if family.head.meta.kind.is_schedule:
            return self._suspension() or causes.AWAITING_SCHEDULE.of("It is between two scheduled runs.")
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
            rest = f" About the other pods: {obstacle.problem}" if obstacle else ""
            return replace(_RUNS, problem=f"Enough of its pods run to meet its minimum.{rest}")
        return obstacle or self._no_obstacle()

    def _in_the_way(self) -> Cause | None:
        obstacle, breakdown = self._behind_hidden_group() or self._obstacle(), self.breakdown
        # A wait for the other pods isn't proved until the stranded ones' successors fit as well.
        is_open = obstacle is None or (breakdown.has_stranded_pods and obstacle.state is State.WAITING)
        if is_open and not self.family.held_groups:
            obstacle = breakdown.for_now(self._nodes.wait_of, self._nodes.may_get_more) or obstacle
        if obstacle and self._nodes.fitting and not self.family.held_groups:
            return with_destination(
                obstacle, self.family, self._nodes.fitting, self._nodes.may_get_more, self._today
            )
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
            and (holds := self._nodes.bears_out_the_template()) is not None
        ):
            verdicts |= dict.fromkeys(ON_NODES, holds)
        scene = Scene(family, count, sees_groups=not self._hidden_groups)
        return blocking_fault(scene, self.plans, verdicts, guessing)

    def _why_it_never_ran(self, own_reason: str) -> Cause | None:
        def fault() -> Cause | None:
            return self._fault(replace(self.count, running=0, starting=0, unplaced=0))

        return self._interruption() or refusal_behind(
            latest_refusal(self.family, self.events), own_reason, fault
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
            f"Ask someone who may read {deciding[0].resource} to run the same command.",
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
            or self._nodes.cause()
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
        if held.is_of_nodes and self._nodes.scale_up.is_under_way:
            return None
        ordered = ordered_by_its_queue(self.family, self._today) if held.state is State.WAITING else None
        held = replace(ordered or held, is_in_queue=True)
        if self._nodes.may_get_more() or not (wait := self._nodes.wait()):
            return held
        return with_nodes(held, wait.lasting() or wait.by_holders(), self.family.namespace)

    def _no_obstacle(self) -> Cause:
        family, count = self.family, self.count
        if family.held_groups:
            return unsettled("Its queue hasn't admitted it, and gangkeeper can't tell why.")
        if count.unplaced:
            if any(pod.status.unscheduled for pod in family.unplaced):
                return unsettled("The scheduler hasn't placed its pods, and its messages don't say why.")
            return silences.of_scheduler(family, count, self.events, self._today).cause(self._today)
        if count.starting:
            attached = volumes.on_another_node(family, self.takes_turns, self._today)
            return attached or members.starting_pods(family, self._today)
        if count.running and grows_by_itself(self.plans.job):
            return replace(_RUNS, problem="Its controller creates the other pods later.")
        if self.plans.is_queued and family.head.meta.suspended:
            fix = "If that lasts, check that the queue's controller runs, and read its log."
            return unsettled("It is suspended for its queue, and nothing says why.", fix)
        if isinstance(family.head, Group) and not family.pods:
            return unsettled(
                "No job or pod is in this group.",
                "Submit its job. Delete the group only if no job will use it.",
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
            return replace(_RUNS, problem="Its status says that it runs. gangkeeper couldn't see its pods.")
        found = self._behind_hidden_group() or self._suspension() or self._fault() or self._hold()
        if self.runs_elsewhere:
            return found or unsettled(
                "Its pods are created in another cluster.", "Run gangkeeper why in that cluster."
            )
        return found or unsettled("Its pods can't be read, and nothing else says why it doesn't run.")
