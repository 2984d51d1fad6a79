"""Asks `why` at a chosen time, of whole objects and of what a snapshot keeps of them."""

from datetime import datetime, timedelta

from tests.offline.commands import run, run_json
from tests.snapshot.corpus import SAVED_KINDS, pared
from tests.why.scenes import NAMESPACE, at
from webhook.files.coverage import EVERY_NAMESPACE, Coverage
from webhook.snapshot.output import render


def _snapshot(objects, minute, hidden):
    listed = {kind.resource: [] if kind.name in hidden else [EVERY_NAMESPACE] for kind in SAVED_KINDS}
    coverage = Coverage(taken_at=datetime.fromisoformat(at(0)) + timedelta(minutes=minute), listed=listed)
    return "".join(render(coverage, [each for each in objects if each["kind"] not in hidden], "json"))


def why_at(minute, *objects, name="train", hidden=()):
    """The one result. `hidden` are the names of the kinds that the asker may not read."""
    whole, saved = (
        run_json("why", name, "--objects=-", "-n", NAMESPACE, stdin=_snapshot(each, minute, hidden))[
            "results"
        ][0]
        for each in (objects, pared(objects))
    )
    assert saved | {"evidence": None} == whole | {"evidence": None}
    return whole


def verdict_at(minute, *objects, **options):
    result = why_at(minute, *objects, **options)
    return f"{result['state']} {result['cause'] or ''}".strip()


def printed_at(minute, objects, *arguments):
    return run("why", "--objects=-", *arguments, stdin=_snapshot(objects, minute, ()))
