"""A wait for pods that hold no room, but that an affinity or a spread counts, or that have a job's volume."""

from collections.abc import Sequence

from webhook.diagnosis import causes
from webhook.diagnosis.node_demand import schedulers_words
from webhook.diagnosis.phrases import unmodelled_filters
from webhook.diagnosis.today import Today
from webhook.fit.nodes.unmodelled import AFFINITY, SPREAD, VOLUMES
from webhook.fit.verdicts import Fate
from webhook.model.shape import Pod
from webhook.status.cause import Cause, State, name_of, named, unsettled
from webhook.status.family import Family

_HOW = {
    AFFINITY: "Its pod affinity keeps it beside the pods of {}, where there is no room for it.",
    SPREAD: "Its spread constraint also counts the pods of {}, which leaves too few places for it.",
    VOLUMES: "It mounts a ReadWriteOncePod claim that is in use by {}.",
}


def among_rivals(
    cause: Cause | None, fits_today: bool, rivals: Sequence[Pod], family: Family, today: Today
) -> Cause | None:
    """`cause` and `fits_today` were worked out as if the rivals had gone."""
    if not (cause.state is State.WAITING if cause else fits_today):
        return cause
    fates = {(held := today.holding(pod, {})).holder: held.fate for pod in rivals}
    if lasting := [holder for holder, fate in fates.items() if fate is not Fate.ENDS]:
        names = named(name_of(each, family.namespace) for each in lasting)
        doubt = f"Its affinity, spread or volumes also depend on the pods of {names}, which may not end."
        return unsettled(f"{cause.problem} {doubt}" if cause else doubt, "Run gangkeeper why for that job.")
    # The nodes have room, so only the scheduler can say that the rivals are what is in the way.
    said = (_HOW[each] for each in unmodelled_filters(schedulers_words(family)) if each in _HOW)
    if cause or not (how := next(said, "")):
        return cause
    if not (others := tuple(each for each in fates if each != family.holder)):
        return causes.NODES_FULL.of(how.format("this job"), "Its pods take turns, as the earlier ones end.")
    names = named(name_of(each, family.namespace) for each in others)
    return causes.NODES_FULL.of(how.format(names), "It starts by itself once those pods have ended.", others)
