"""Memory must stay flat whatever is reviewed: every kind, allowed or denied, while the nodes change."""

import itertools
import json
import os
import random
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

from tests.benchmarks import nodes, objects
from tests.benchmarks.results import Row
from tests.benchmarks.scale import GROWTH_ALLOWANCE_MIB
from tests.benchmarks.stage import in_parallel, require
from tests.engine import jobs
from tests.engine.examples import EXAMPLES
from tests.engine.kinds import KINDS
from tests.engine.objects import changed, template
from tests.engine.world import CONTROLLER, NAMESPACE, PERSON, kind_of, placed
from tests.faults import gangs
from tests.harness import read_objects
from tests.harness.cases import case_files, read_case
from tests.harness.cluster import CLUSTER_OBJECTS
from tests.harness.control_plane import ControlPlane
from tests.harness.webhook import Webhook
from tests.server.client import connect, memory_mib, post
from webhook.config import catalog

NODES, CHANGE_SECONDS, CLIENTS = 1000, 0.5, 4
# The reviews come in this many steps, after some that fill the bounded caches and let the allocator settle.
STEPS, WARM_UP_STEPS = 10, 4
_SERIAL = "-serial-"


def measure(stage):
    step = stage.sizes.reviews // 3 // STEPS
    bodies, outcomes, memory = _bodies(), Counter(), []
    with ControlPlane(controllers=False) as plane:
        plane.create_namespace(NAMESPACE)
        for obj in read_objects(CLUSTER_OBJECTS):
            plane.admin.seed(obj)
        in_parallel(plane.admin.create, map(nodes.node, range(NODES)))
        with Webhook(plane) as server, _changing_nodes(plane.admin) as changes:
            for first in range(0, (WARM_UP_STEPS + STEPS) * step, step):
                shares = (range(first + each, first + step, CLIENTS) for each in range(CLIENTS))
                with ThreadPoolExecutor(CLIENTS) as threads:
                    counted = sum(threads.map(partial(_review, server, bodies), shares), Counter())
                if first >= WARM_UP_STEPS * step:
                    outcomes += counted
                memory.append(memory_mib(server))
                print(f"{first + step:,} reviews: {memory[-1]:.1f} MiB", file=sys.stderr, flush=True)
                require("watch fell silent" not in server.log(), "a healthy watch was taken for silent")
                os.truncate(server.log_file, 0)
    require(outcomes["denied"] and outcomes["patched"], f"the reviews are not mixed: {outcomes}")
    warm = memory[WARM_UP_STEPS - 1]
    growth = max(memory[WARM_UP_STEPS:]) - warm
    return [
        Row(
            f"Memory growth over {outcomes.total():,} reviews of every kind, while {NODES:,} nodes change",
            f"{growth:+.1f} MiB, from {warm:.0f} MiB",
            f"{outcomes['denied']:,} denied, {outcomes['patched']:,} patched; {len(changes):,} node changes",
            f"None (under {GROWTH_ALLOWANCE_MIB} MiB)",
            growth < GROWTH_ALLOWANCE_MIB,
        )
    ]


def _submissions():
    """Each rule's examples, the acceptance cases, and every job kind with what its operator makes of it."""
    for example in EXAMPLES:
        yield from (example.objects(value)[-1] for value in (example.bad, example.good))
    for case in map(read_case, case_files().values()):
        yield from (*case.get("objects", ()), case["submit"])
    for kind, scheduler in itertools.product(KINDS, ("volcano", "yunikorn", "kai-scheduler")):
        job = kind.make(template(scheduler, "high"))[-1]
        yield from (job, *kind.descendants(job))
    yield jobs.ray_cron_job("high")
    yield objects.to_create(objects.workload_review(placed(objects.kueue_job(0))))


def _bodies():
    """Each with its route. No two reviews will have the same name or UID."""
    judged = [placed(obj) for obj in _submissions() if kind_of(obj) and kind_of(obj).admitted]
    missing = {kind for kind in catalog.KINDS if kind.admitted} - set(map(kind_of, judged))
    require(not missing, f"nothing of these kinds is reviewed: {missing}")
    bodies = []
    for obj in judged:
        metadata = obj["metadata"]
        own = {"name": f"job{_SERIAL}", "uid": f"uid{_SERIAL}", "namespace": NAMESPACE}
        new = changed(obj, {"metadata": own})
        create = gangs.review(new, CONTROLLER if "ownerReferences" in metadata else PERSON)
        old = changed(new, {"metadata": {"labels": {"kueue.x-k8s.io/queue-name": "earlier"}}})
        update = create | {"request": create["request"] | {"operation": "UPDATE", "oldObject": old}}
        reviews = (("/mutate", create), ("/validate", create), ("/validate", update))
        bodies += [(route, json.dumps(review, default=str)) for route, review in reviews]
    random.Random(0).shuffle(bodies)
    return bodies


def _review(server, bodies, serials):
    outcomes = Counter()
    with closing(connect(server)) as connection:
        for serial in serials:
            route, body = bodies[serial % len(bodies)]
            reply = post(connection, route, body.replace(_SERIAL, f"-{serial}").encode())
            require(reply.status == 200, f"HTTP {reply.status} for {body}")
            answer = json.loads(reply.text)["response"]
            outcomes["patched" if "patch" in answer else "allowed" if answer["allowed"] else "denied"] += 1
    return outcomes


@contextmanager
def _changing_nodes(admin):
    """One node leaves and another joins, over and over, so that the server keeps indexing them anew."""
    stop, changes = threading.Event(), []

    def replace_nodes():
        for number in itertools.count():
            if stop.wait(CHANGE_SECONDS):
                return
            admin.delete(nodes.node(number)).check()
            admin.create(nodes.node(NODES + number)).check()
            changes.append(number)

    with ThreadPoolExecutor(1) as thread:
        replacing = thread.submit(replace_nodes)
        try:
            yield changes
        finally:
            stop.set()
        replacing.result()
