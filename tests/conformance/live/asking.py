"""Asks `why` of a play's job: once of the live cluster, and once of a snapshot of it."""

import json
import re

from tests.conformance import PLAY
from tests.conformance.documents import key_of, kind_of, name_of, renamed
from tests.conformance.why import answer, as_source, policy_of
from webhook.cluster.listed_view import ListedView, open_cluster
from webhook.config.catalog import CATALOG
from webhook.diagnosis.reads import SparingReader
from webhook.snapshot.taking import Snapshot

PLAY_ID = re.compile(r"play-\d{4}")


def _no_progress(kind, read):
    pass


def _is_another_plays(obj, play):
    return any(each != play.id for each in PLAY_ID.findall("/".join(key_of(obj))))


def ask_why(play, now=None, everywhere=False):
    """In this process, since three commands for each play would take more CPU than the programs do."""
    scenario, policy = play.scenario, policy_of(play.scenario.policy)
    submitted = renamed(scenario.submissions, PLAY, play.id)
    stored = [obj for obj in submitted if play.admin.get(obj, play.id).ok]
    if not stored:
        return None
    name = f"{kind_of(stored[-1]).lower()}/{name_of(stored[-1])}"
    with open_cluster(str(play.venue.plane.admin_kubeconfig)) as reader:
        live = answer(
            name,
            ListedView(reader, (play.id,), every_pod=True, read=SparingReader(CATALOG)),
            play.id,
            policy,
            now,
        )
        snapshot = Snapshot(reader, _no_progress)
        snapshot.take("" if everywhere else play.id, True, policy)
    objects = [snapshot.coverage.as_item(), *snapshot.objects]
    return {
        "name": name,
        "live": live,
        "snapshot": answer(name, as_source(objects, play.id), play.id, policy, now),
        "objects": json.loads(json.dumps([obj for obj in objects if not _is_another_plays(obj, play)])),
    } | ({"at": now.isoformat()} if now else {})
