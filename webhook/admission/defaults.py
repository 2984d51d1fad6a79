"""Writes a team's defaults on a new job, or on the jobs in a wrapper, and keeps them through an UPDATE."""

import re
from collections.abc import Collection, Iterator

from webhook.admission.inject import Judged, Outcome, Step, for_pods, replanned, without_harm
from webhook.admission.judge import Faults, is_remote_copy
from webhook.admission.patch import edited
from webhook.admission.report import with_withheld
from webhook.model.applied import was_applied
from webhook.model.fields import Json
from webhook.model.finding import FIRST, LAST, Edit
from webhook.model.paths import Path, edit_path, value_at
from webhook.model.place import Place
from webhook.plan.gang_plan import Form, GangPlan, PlannedPart
from webhook.plan.mutation import Change, Default, Mutation


class _Foreseen(Judged):
    """A job with the faults that it will have once its pods have inherited from it."""

    __slots__ = ()

    def find(self) -> Faults:
        outcome = for_pods(Judged(self.plan))
        return with_withheld(outcome.result.find(), outcome.withheld)


def _is_reachable(obj: Json, path: Path) -> bool:
    """False where a role's name, which may be any text, reads as a place in a list."""
    lists = (depth + 1 for depth, key in enumerate(path[:-1]) if isinstance(key, int))
    return {FIRST, LAST}.isdisjoint(path[:-1]) and all(value_at(obj, path[:end]) is not None for end in lists)


def _is_blank(plan: GangPlan, obj: Json, path: Path) -> bool:
    if not _is_reachable(obj, path):
        return False
    if path[-1] == LAST or not (value := value_at(obj, path)):
        return True
    filled_in = any((edit_path(field), each) == (path, value) for field, each in plan.meta.kind.filled_in)
    return filled_in and not was_applied(obj, path)


def _jobs(plan: GangPlan) -> list[PlannedPart]:
    """A job that gets none of its wrapper's labels has nowhere to be given a queue or a class."""
    parts = plan.parts or [PlannedPart(Place(), plan)]
    return [part for part in parts if part.plan.form is Form.JOB and part.place.has_metadata]


def _edits(default: Default, job: PlannedPart, name: str) -> list[Edit]:
    """Each once, since roles may share a template."""
    by_path = {job.place.path(edit.path): edit.value for edit in default.edits(job.plan, name)}
    return [Edit(path, value) for path, value in by_path.items()]


def _change(default: Default, plan: GangPlan, obj: Json) -> Change | None:
    name, edits = "", list[Edit]()
    for job in _jobs(plan):
        if wanted := default.name_for(job.plan):
            its = _edits(default, job, wanted)
            if all(_is_blank(plan, obj, edit.path) for edit in its):
                name, edits = wanted, edits + its
    edits = [edit for edit in edits if value_at(obj, edit.path) != edit.value]
    return Change(f"{name} from {default.source}", tuple(edits), part=default.source) if edits else None


def with_defaults(start: Judged, obj: Json) -> Outcome:
    plan, terms = start.plan, start.plan.terms
    if not terms.has_defaults or plan.form is not Form.JOB or not plan.creating:
        return Outcome(start)
    if plan.meta.owner or plan.meta.too_large or is_remote_copy(plan):
        return Outcome(start)
    mutations = plan.context.catalog.mutations.values()
    defaults = [(mutation, default) for mutation in mutations for default in mutation.defaults]
    # A step that is made again, after a later one was left out, needs no second plan.
    made: dict[tuple[str, ...], tuple[Json, Step]] = {}

    def propose(left_out: Collection[str]) -> list[Step]:
        current, latest, steps = obj, plan, list[Step]()
        for mutation, default in defaults:
            if mutation.id not in terms.mutations or default.source in left_out:
                continue
            if change := _change(default, latest, current):
                history = (*(step.change.part for step in steps), change.part)
                if history not in made:
                    after = edited(current, change.edits)
                    made[history] = after, Step(mutation, change, _Foreseen(replanned(plan, after)))
                current, step = made[history]
                latest = step.after.plan
                steps.append(step)
        return steps

    outcome = without_harm(_Foreseen(plan), propose, on_nodes=True)
    return Outcome(Judged(outcome.result.plan) if outcome.steps else start, outcome.steps, outcome.withheld)


def dropped_defaults(mutation: Mutation, record: str, plan: GangPlan, obj: Json) -> Iterator[Edit]:
    """The edits that would bring back what `record` names. Today's policy may have other defaults."""
    for default in mutation.defaults:
        for name in re.findall(rf"(?:^|; )([\w.-]{{1,63}}) from {re.escape(default.source)}\b", record)[:1]:
            for job in _jobs(plan):
                yield from (edit for edit in _edits(default, job, name) if _is_blank(plan, obj, edit.path))
