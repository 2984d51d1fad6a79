"""What YuniKorn says of a gang. All of it is on pods, and on placeholders while it reserves room."""

import re
from collections.abc import Sequence
from functools import partial

from webhook.fit.amounts import AmountVerdict, fit_amount, todays_stock
from webhook.fit.verdicts import Fate, Holding
from webhook.model.fields import annotation, label
from webhook.model.marks import mark_text
from webhook.model.quantity import ONE, Resources
from webhook.model.shape import Pod
from webhook.schedulers.yunikorn.keys import APP_ID, NAME, QUEUE, TASK_GROUP_NAME, TASK_GROUPS
from webhook.schedulers.yunikorn.turns import PARAMETERS, YuniKornTurns
from webhook.status.cause import Cause, CauseHelp, State, unsettled
from webhook.status.family import Family
from webhook.status.reader import StatusReader, Surroundings
from webhook.status.turns import Turns
from webhook.status.waits import QUEUE_FULL, prove_wait, short_of
from webhook.wording import quoted

# Strongest first.
_APP_IDS = (APP_ID, annotation(APP_ID.key), label("applicationId"), label("spark-app-selector"))
_AMOUNTS = r"map\[((?:[\w./-]{1,253}:-?\d{1,19} ?){0,64})\]"
_NO_ROOM = rf"does not fit in queue '([\w.:#/@-]{{1,253}})' \(requested {_AMOUNTS}, available {_AMOUNTS}\)"
_OVER_USER_QUOTA = "exceeds the available user quota"
_HAS_ROOM = "has become schedulable in queue|fits in the available user quota"
_TOO_LARGE = "cannot fit task group request"

REJECTED = CauseHelp(
    "application-rejected",
    State.FAILED,
    "YuniKorn refused the application, and failed its pods. No placement rule or queue takes it.",
    "Name a leaf queue that exists and that you may submit to, and submit the job again.",
)
TIMED_OUT = CauseHelp(
    "reservation-timed-out",
    State.FAILED,
    "YuniKorn's placeholders weren't all placed in time, and the gang's style is Hard.",
    "Submit it again, with a longer `placeholderTimeoutInSeconds` if the queue is busy.",
)


def _amounts(written: str) -> Resources:
    """YuniKorn counts CPU in thousandths, as `vcore`."""
    pairs = (entry.rpartition(":") for entry in written.split())
    return {
        "cpu" if name == "vcore" else name: int(amount) * (ONE // 1000 if name == "vcore" else ONE)
        for name, _, amount in pairs
    }


def _spelling(queue: str) -> str:
    return queue.lower().removeprefix("root.")


def _latest_word_on_room(waiting: Sequence[Pod], around: Surroundings) -> str:
    latest = {
        event.subject: event.said.message
        for event in around.events_of(*waiting)
        if re.search(f"{_NO_ROOM}|{_OVER_USER_QUOTA}|{_HAS_ROOM}", event.said.message)
    }
    return next((said for said in latest.values() if not re.search(_HAS_ROOM, said)), "")


def _holdings(queue: str, around: Surroundings) -> list[Holding]:
    """As the stock placement rule has it, a pod that names no queue is in its namespace's."""
    return [
        around.holding(pod, pod.template.size.requests)
        for pod in around.pods()
        if pod.template.scheduler_name == NAME
        and _spelling(mark_text(pod.marks, *QUEUE) or pod.meta.namespace) == queue
    ]


def _full_queue(found: re.Match[str], family: Family, around: Surroundings) -> Cause | None:
    queue, requested, available = found[1], _amounts(found[2]), _amounts(found[3])
    resource = next((name for name in available if requested.get(name, 0) > available[name]), "")
    if not resource:
        return QUEUE_FULL.of(f"YuniKorn's queue {quoted(queue)} has no room for the gang.")
    holdings = around.once((_holdings, queue), partial(_holdings, _spelling(queue), around))
    needed = sum(pod.template.size.requests.get(resource, 0) for pod in family.waiting)
    # Only its REST API has the queue's maximum. It is at least what we see in use, and at least the gang.
    seen = sum(each.amounts.get(resource, 0) for each in holdings)
    own = sum(each.amounts.get(resource, 0) for each in holdings if each.holder == family.holder)
    limit = max(available[resource] + seen, needed + own)

    def ask(up_to: Fate) -> AmountVerdict:
        stock = todays_stock(resource, limit, limit - available[resource], holdings, up_to, Fate.ENDS)
        return fit_amount(needed, stock, family.holder)

    return prove_wait(
        ask, lambda lack, _: f"Queue {quoted(queue)} {short_of(lack)}.", QUEUE_FULL, family.namespace
    )


class YuniKornStatus(StatusReader):
    keys = (*_APP_IDS, PARAMETERS)
    event_reasons = ("Informational", "ApplicationFailed", "TaskRejected")
    causes = (REJECTED, TIMED_OUT)
    phrases = (_NO_ROOM, _OVER_USER_QUOTA, _HAS_ROOM, _TOO_LARGE, "no placement rule matched")
    shortage = "is pending for the requested resources"

    def gang_of(self, pod: Pod) -> str:
        # Pods that ask for no gang may share an ID that YuniKorn made up for their whole namespace.
        if TASK_GROUPS not in pod.marks and TASK_GROUP_NAME not in pod.marks:
            return ""
        return mark_text(pod.status.marks, *_APP_IDS)

    def interruption(self, family: Family, around: Surroundings) -> Cause | None:
        failures = {
            pod.status.failure.reason: (pod, pod.status.failure) for pod in family.pods if pod.status.failure
        }
        if family.running or not failures:
            return None
        if rejected := failures.get("ApplicationRejected"):
            said = (rejected[1], *(event.said for event in around.events_of(rejected[0])))
            if any(_TOO_LARGE in each.message for each in said):
                problem = "YuniKorn rejected the gang, because its task groups are above its queue's maximum."
                fix = "Ask for fewer or smaller pods, or use a larger queue."
                return Cause(State.FAILED, "gang-exceeds-queue", problem, fix)
            return REJECTED.of("YuniKorn rejected the application.")
        if "ResourceReservationTimeout" in failures and not family.unplaced:
            return TIMED_OUT.of(TIMED_OUT.summary)
        return None

    def hold(self, family: Family, around: Surroundings) -> Cause | None:
        waiting = [pod for pod in family.waiting if pod.placeholder or pod.template.scheduler_name == NAME]
        # A full queue sets no condition. One means that the queue has room and the nodes don't.
        if not waiting or any(pod.status.unscheduled for pod in waiting):
            return None
        if not (said := _latest_word_on_room(waiting, around)):
            return None
        found = re.search(_NO_ROOM, said)
        # YuniKorn rejects a gang that is above its queue's maximum, so one that it keeps is only waiting.
        if found and all(pod.placeholder for pod in waiting):
            return _full_queue(found, family, around)
        limit = f"Queue {quoted(found[1])}" if found else "Its user's quota"
        return unsettled(
            f"{limit} has no room for it. YuniKorn doesn't say whether that is in use, or too small.",
            "Compare the pods' requests with the limit in YuniKorn's web page or REST API.",
        )

    def turns(self, family: Family, around: Surroundings) -> Turns:
        return YuniKornTurns()

    def gives_up(self, family: Family, around: Surroundings) -> str:
        is_reserving = any(pod.meta.is_active for pod in family.placeholders)
        return "YuniKorn removes a gang's placeholders once their time is up." if is_reserving else ""
