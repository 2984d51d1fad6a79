"""`gangkeeper watch`, with its shipped role, beside Kubernetes' own gangs."""

import json

from tests.conformance import JOB, RIVAL
from tests.conformance.build.cluster import nodes
from tests.conformance.build.jobs import batch_job, deployment, template
from tests.conformance.build.native import in_workload, indexed_job, workload
from tests.conformance.scenario import Scenario
from tests.conformance.scenarios.native import FULL
from tests.conformance.scenarios.native_jobs import an_earlier_job_ran
from tests.conformance.stages import KUBERNETES_1_35, KUBERNETES_1_36
from tests.harness.watcher import Watcher, install_watch_rbac, notices
from webhook.diagnosis.notices import read_notice

SERVICE = deployment(name=RIVAL)


def is_watched_until(cure):
    """Notes the Events on the job, from when it is stuck until it runs."""

    def then(play):
        play.shows(FULL)
        if not play.with_gangkeeper:
            cure(play)
            return
        selector = json.dumps({"matchLabels": {"kubernetes.io/metadata.name": play.id}})
        flags = ("--settle=3", f"--namespace-selector={selector}")
        watcher = play.cleanup.enter_context(Watcher(install_watch_rbac(play.venue.plane), *flags))

        def events():
            return notices(play.admin, play.id, JOB)

        first = play.until(events, "an Event")[0]
        cure(play)
        play.runs()
        play.until(lambda: events()[-1]["reason"] == "GangRecovered", "the Event that it has recovered")
        play.note(told=f"{first['reason']} {read_notice(first).cause}", then=events()[-1]["reason"])
        watcher.stop()

    return then


def a_service_runs(play):
    play.submit(SERVICE)
    play.runs(3, RIVAL)


SCENARIOS = [
    Scenario(
        name="watch-tells-of-a-gang-behind-a-service",
        on=KUBERNETES_1_35,
        nodes=nodes(1, cpu=4),
        before=a_service_runs,
        job=[workload(), batch_job(in_workload())],
        then=is_watched_until(lambda play: play.delete(SERVICE)),
        asks={"told": "GangStuck room-never-freed", "then": "GangRecovered"},
        quiet=True,
    ),
    # The webhook is never sent this Job, so only `watch` can tell its owner.
    Scenario(
        name="watch-tells-of-an-indexed-job-that-is-too-large",
        on=KUBERNETES_1_36,
        before=an_earlier_job_ran,
        job=indexed_job(template(cpu=5)),
        then=is_watched_until(lambda play: play.given(*nodes(1, name="more"))),
        asks={"told": "GangStuck gang-exceeds-nodes", "then": "GangRecovered"},
    ),
]
