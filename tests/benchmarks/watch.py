"""`gangkeeper watch` on a full cluster and on a tenth of it: its memory, its CPU, and how soon it tells."""

import itertools
import threading
import time
from collections import Counter, deque
from contextlib import contextmanager
from typing import NamedTuple

from tests.benchmarks import large_cluster, nodes
from tests.benchmarks.large_cluster import BLOCK, NO_NODES, PODS, RUNS
from tests.benchmarks.results import Row, spread
from tests.benchmarks.stage import cpu_seconds, require
from tests.conformance.documents import merged
from tests.harness.control_plane import ControlPlane
from tests.harness.watcher import Watcher, install_watch_rbac, notices
from tests.server.client import memory_mib
from webhook.diagnosis.notices import read_notice

MOST_MIB, MOST_QUIET_PERCENT, MOST_SECONDS_LATE = 600, 5, 30
SETTLE_SECONDS, SCRAPE_SECONDS = 60, 15
# Long enough that every wait settles, and its Events are being written.
QUIET_SECONDS = 120
PODS_A_SECOND, POD_LIFE_SECONDS = 20, 20
# Not a divisor of the settling time, so that the gangs break at all stages of a round.
BREAKAGES, SECONDS_BETWEEN_BREAKAGES = 8, 11
# The API server's cache of this cluster would take gigabytes. Without it there are no bookmarks, so each
# compaction would make every quiet kind be listed again.
NO_COMPACTION = ("--etcd-compaction-interval=0",)


class WatchCost(NamedTuple):
    seconds_to_report: float
    quiet_percent: float
    busy_percent: float
    seconds_late: list[float]
    most_lag: float
    mib: float


def _numbers_of(part, first):
    return (number for number in itertools.count(first) if BLOCK[number % len(BLOCK)] == part)


@contextmanager
def _churn(plane, jobs):
    """Gangs that find no nodes, which are the dearest to diagnose, are submitted and withdrawn."""
    stop, numbers = threading.Event(), _numbers_of(NO_NODES, 2 * jobs)

    def come_and_go():
        began, living = time.monotonic(), deque()
        for turn in itertools.count():
            if stop.wait(max(began + turn * PODS / PODS_A_SECOND - time.monotonic(), 0)):
                return
            namespace = large_cluster.namespace_of(turn * large_cluster.JOBS_IN_A_NAMESPACE % jobs)
            living.append(list(large_cluster.volcano_job(next(numbers), NO_NODES, [], namespace)))
            large_cluster.store(plane, living[-1])
            if len(living) * PODS > PODS_A_SECOND * POD_LIFE_SECONDS:
                large_cluster.remove(plane, living.popleft())

    users = threading.Thread(target=come_and_go)
    users.start()
    try:
        yield
        require(users.is_alive(), "pods stopped coming and going")
    finally:
        stop.set()
        users.join()


def _lose_a_pod(plane, number):
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": large_cluster.namespace_of(number)}}
    pod["metadata"]["name"] = f"{large_cluster.name_of(number)}-worker-0"
    plane.admin.write_status(pod, {"phase": "Failed", "reason": "Evicted"}).check()
    return pod["metadata"]["namespace"], large_cluster.name_of(number), "member-lost"


def _submit_behind_a_service(plane, number):
    """Its answer rests on the fate of every holder in the cluster, which takes longest to work out."""
    namespace = large_cluster.namespace_of(0)
    gang = large_cluster.volcano_job(number, NO_NODES, [], namespace, {"pool": "serving"})
    large_cluster.store(plane, gang)
    return namespace, large_cluster.name_of(number), "room-never-freed"


def _serving_pool():
    size = {"cpu": "64", "memory": "512Gi", large_cluster.GPU: str(PODS), "pods": "110"}
    yield large_cluster.stored(
        "v1", "Node", "serving", labels={"pool": "serving"}, status={"capacity": size, "allocatable": size}
    )
    spec = large_cluster.pod_spec({large_cluster.GPU: str(PODS)}, "default-scheduler")
    pod = large_cluster.stored("v1", "Pod", "server", large_cluster.namespace_of(0), spec=spec)
    yield merged(
        pod, {"spec": {"nodeName": "serving", "restartPolicy": "Always"}, "status": {"phase": "Running"}}
    )


def _breakages(plane, jobs):
    running, new = _numbers_of(RUNS, jobs // 2), _numbers_of(NO_NODES, jobs)
    while True:
        yield _lose_a_pod(plane, next(running))
        yield _submit_behind_a_service(plane, next(new))


def _scrapes(watcher, seconds):
    """Yields each second, with the lag as last scraped."""
    began, lag = time.monotonic(), 0
    for second in range(seconds):
        time.sleep(max(began + second - time.monotonic(), 0))
        if second % SCRAPE_SECONDS == 0:
            [sample] = watcher.metrics("gangkeeper_watch_lag_seconds")
            lag = sample.value
        yield second, lag


def _seconds_late(plane, watcher, jobs):
    breakages, broken, late, most_lag = _breakages(plane, jobs), {}, [], 0
    for second, lag in _scrapes(watcher, BREAKAGES * SECONDS_BETWEEN_BREAKAGES + 10 * SETTLE_SECONDS):
        most_lag = max(most_lag, lag)
        if second % SECONDS_BETWEEN_BREAKAGES == 0 and len(broken) + len(late) < BREAKAGES:
            broken[next(breakages)] = time.monotonic()
        for gang, since in list(broken.items()):
            namespace, name, cause = gang
            waited = time.monotonic() - since - SETTLE_SECONDS
            told = notices(plane.admin, namespace, name) if waited > -1 else []
            if told and told[-1]["reason"] == "GangStuck":
                require(read_notice(told[-1]).cause == cause, f"{name} was told {told[-1]['message']}")
                late.append(waited)
                del broken[gang]
        if len(late) == BREAKAGES:
            return late, most_lag
    raise RuntimeError(f"never told: {list(broken)}")


def _causes(watcher):
    counts = Counter()
    for each in watcher.metrics("gangkeeper_gangs"):
        counts[each.labels["cause"]] += int(each.value)
    return counts


@contextmanager
def _percent_of_a_core(process, results):
    began, spent = time.monotonic(), cpu_seconds(process)
    yield
    results.append(100 * (cpu_seconds(process) - spent) / (time.monotonic() - began))


def _cost(jobs):
    expected = Counter(large_cluster.expected_causes(jobs).values())
    expected[""] = jobs - expected.total()
    with ControlPlane(controllers=False, watch_cache=False, api_server_flags=NO_COMPACTION) as plane:
        large_cluster.store(plane, itertools.chain(large_cluster.objects(jobs), _serving_pool()))
        watcher, percents = Watcher(install_watch_rbac(plane)), []
        try:
            began = time.monotonic()
            watcher.start(wait=False)
            watcher.wait_until_reporting(timeout=1200)
            seconds_to_report = time.monotonic() - began
            require(_causes(watcher) == expected, f"wrong answers: {_causes(watcher)}")
            with nodes.status_updates(plane.admin, jobs // 2, ""):
                with _percent_of_a_core(watcher.process, percents):
                    deque(_scrapes(watcher, QUIET_SECONDS), 0)
                with _churn(plane, jobs), _percent_of_a_core(watcher.process, percents):
                    late, most_lag = _seconds_late(plane, watcher, jobs)
            require('"level":"error"' not in watcher.log(), watcher.log()[-2000:])
            require("no longer leading" not in watcher.log(), "it lost its Lease")
            return WatchCost(seconds_to_report, *percents, late, most_lag, memory_mib(watcher, "VmHWM"))
        finally:
            watcher.close()


def measure(stage):
    jobs = stage.sizes.many_jobs
    tenth, full = _cost(jobs // 10), _cost(jobs)

    def row(what, figure, target="", holds=None):
        return Row(what, figure(full), f"a tenth: {figure(tenth)}", target, holds)

    return [
        row(
            f"Peak memory of `watch`, with {jobs // 2:,} nodes and {jobs:,} jobs",
            lambda cost: f"{cost.mib:.0f} MiB",
            f"{MOST_MIB} MiB or less",
            full.mib <= MOST_MIB,
        ),
        row("From its start to its first report", lambda cost: f"{cost.seconds_to_report:.0f} s"),
        row(
            "CPU while only heartbeats arrive",
            lambda cost: f"{cost.quiet_percent:.1f}% of a core",
            f"Under {MOST_QUIET_PERCENT}%",
            full.quiet_percent < MOST_QUIET_PERCENT,
        ),
        row(
            f"CPU while {PODS_A_SECOND} pods a second come and go",
            lambda cost: f"{cost.busy_percent:.0f}% of a core",
        ),
        row(
            "Meanwhile, from the settling time to a newly stuck gang's Event",
            lambda cost: spread(cost.seconds_late, 0, " s"),
            f"{MOST_SECONDS_LATE} s or less for each",
            max(full.seconds_late) <= MOST_SECONDS_LATE,
        ),
        row("Meanwhile, the greatest `gangkeeper_watch_lag_seconds`", lambda cost: f"{cost.most_lag:.0f} s"),
    ]
