"""What the server costs beside the last release's, on a cluster with no node pool and no device.

A feature must be free for those who don't use it. Both servers watch one API server, and take turns.
"""

import json
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

from tests.benchmarks import nodes, objects
from tests.benchmarks.results import Row, alternate, comparison
from tests.benchmarks.stage import cpu_seconds, in_parallel, require
from tests.harness.released import RELEASE, extract_release
from tests.harness.webhook import Webhook
from tests.server.client import connect, memory_mib, post

NODES = 1000
# Short turns and many of them, so that both servers meet the machine at the same speed.
REVIEWS_IN_A_TURN, TURNS_IN_A_ROUND = 30, 20
# Each watch is renewed and checked against a list once in this time, so a shorter one would miss that work.
IDLE_SECONDS = 60
SILENT, PATCHED = '"allowed":true}', '"patch"'


def _first_pods(jobs):
    """No two ask for the same memory, so no decision is used twice."""
    for memory, job in zip(count(200_000_000), cycle(jobs)):
        review = objects.pod_review(job)
        review["request"]["object"]["spec"]["containers"][0]["resources"] = {"requests": {"memory": memory}}
        yield review


def _changed(review, **spec):
    obj = review["request"]["object"]
    return review | {"request": review["request"] | {"object": obj | {"spec": obj["spec"] | spec}}}


def cases(site):
    """By what each is: its route, a text that the answer must have, and its reviews without end."""
    jobs = site.jobs[:REVIEWS_IN_A_TURN]
    sound = [objects.job_review(job) for job in jobs]
    large = nodes.job_review(gpus=2, pods=NODES // 5)
    return {
        "a job's first pod": ("/mutate", PATCHED, _first_pods(jobs)),
        "each later pod": ("/mutate", PATCHED, cycle(map(objects.pod_review, jobs))),
        "a PodGroup's mutating call": ("/mutate", SILENT, cycle(map(objects.group_review, jobs))),
        "a PodGroup": ("/validate", SILENT, cycle(map(objects.group_review, jobs))),
        "a job's mutating call": ("/mutate", SILENT, cycle(sound)),
        "a small job": ("/validate", SILENT, cycle(sound)),
        "a large job with an anti-affinity": ("/validate", SILENT, cycle([large])),
        "a job whose pods fit no node": (
            "/validate",
            "[pod-fits-no-node]",
            cycle([nodes.job_review(gpus=9)]),
        ),
        "a job that needs more nodes": (
            "/validate",
            "[gang-exceeds-nodes]",
            cycle([nodes.job_review(gpus=2)]),
        ),
        "a job with a wrong minimum": (
            "/validate",
            '"allowed":false',
            cycle([_changed(each, minAvailable=99) for each in sound]),
        ),
    }


def _microseconds_a_review(server, connection, route, expected, reviews):
    bodies = [json.dumps(review).encode() for review in islice(reviews, REVIEWS_IN_A_TURN)]
    before = cpu_seconds(server.process)
    for body in bodies:
        answer = post(connection, f"{route}?timeout=5s", body).text
        require(expected in answer, f"a wrong answer: {answer}")
    return (cpu_seconds(server.process) - before) * 1e6 / len(bodies)


def _microseconds_meanwhile(servers, act):
    before = {name: cpu_seconds(server.process) for name, server in servers.items()}
    act()
    return {name: (cpu_seconds(server.process) - before[name]) * 1e6 for name, server in servers.items()}


def _row(what, samples, **options):
    return comparison(what, samples["this"], RELEASE, samples[RELEASE], at_most=1, **options)


def _reviews(site, servers, rounds):
    for what, case in cases(site).items():
        with ExitStack() as stack:
            turns = {
                name: partial(
                    _microseconds_a_review, server, stack.enter_context(closing(connect(server))), *case
                )
                for name, server in servers.items()
            }
            alternate(2, turns)
            yield _row(f"CPU for {what}", alternate(rounds * TURNS_IN_A_ROUND, turns), unit=" µs")


def _background(site, servers, rounds):
    admin, numbers = site.plane.admin, count(NODES)

    def idle():
        time.sleep(IDLE_SECONDS)

    def joins():
        with nodes.status_updates(admin, NODES, ""):
            for number in islice(numbers, IDLE_SECONDS):
                admin.create(nodes.node(number)).check()
                time.sleep(1)

    for what, act in (
        ("nothing happens", idle),
        ("the nodes report their status, and one joins each second", joins),
    ):
        taken = [_microseconds_meanwhile(servers, act) for _ in range(rounds)]
        samples = {name: [each[name] / IDLE_SECONDS for each in taken] for name in servers}
        yield _row(f"CPU in a second while {what}", samples, unit=" µs")


def started(site, stack):
    servers = {name: Webhook(kubeconfig=site.plane.admin_kubeconfig) for name in ("this", RELEASE)}
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    servers[RELEASE].working_directory = extract_release(folder, "webhook")
    return {name: stack.enter_context(server) for name, server in servers.items()}


def measure(stage):
    site, rounds = stage.small, stage.sizes.rounds
    in_parallel(site.plane.admin.create, map(nodes.node, range(NODES)))
    with ExitStack() as stack:
        stack.callback(site.plane.admin.request, "DELETE", "/api/v1/nodes")
        servers = started(site, stack)
        rows = [*_reviews(site, servers, rounds), *_background(site, servers, stage.sizes.slow_rounds)]
        ours, theirs = (memory_mib(server, "VmHWM") for server in servers.values())
    peak = Row(
        "Peak resident memory", f"{ours:.0f} MiB", f"{RELEASE}: {theirs:.0f} MiB", "No more", ours <= theirs
    )
    return [*rows, peak]
