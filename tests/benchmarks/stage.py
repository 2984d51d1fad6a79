"""The control planes and servers that the parts share. Each is started when it is first needed."""

import ctypes
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property

from tests.benchmarks import in_process, objects, peer
from tests.benchmarks.load import PATCHED, Load
from tests.harness.control_plane import ControlPlane
from tests.harness.webhook import Webhook
from tests.server.client import connect, post

_LIBC = ctypes.CDLL(None)


@dataclass(frozen=True)
class Sizes:
    rounds: int
    seconds: int
    many_jobs: int
    burst: int
    reviews: int
    nodes: int
    volcano_pods: int
    slow_rounds: int = 3
    """For what takes many seconds each time."""
    few_jobs: int = 1000


FULL = Sizes(
    rounds=9, seconds=1, many_jobs=10_000, burst=5000, reviews=300_000, nodes=5000, volcano_pods=1000
)
QUICK = Sizes(rounds=3, seconds=1, many_jobs=2000, burst=500, reviews=30_000, nodes=2000, volcano_pods=100)


def in_parallel(call, items):
    with ThreadPoolExecutor(8) as threads:
        return [response.check() for response in threads.map(call, items)]


class Site:
    """A control plane that holds Volcano Jobs and their groups. No webhook is registered."""

    def __init__(self, plane, job_count):
        self.plane = plane
        for obj in objects.cluster_objects():
            plane.admin.create(obj).check()
        self.jobs = in_parallel(plane.admin.create, map(objects.volcano_job, range(job_count)))
        self.groups = [objects.to_create(objects.group_review(job)) for job in self.jobs]
        in_parallel(plane.admin.create, self.groups)
        self.pod_reviews = self.reviews_of_pods(objects.PODS_IN_A_JOB)

    def reviews_of_pods(self, in_a_job):
        return self.load(map(objects.pod_review, self.jobs), "/mutate?timeout=5s", PATCHED, repeats=in_a_job)

    def load(self, bodies, path, expected, **options):
        return Load(self.plane.directory, bodies, path, expected, **options)

    def baseline(self, name):
        return self._server(sys.executable, "-m", "tests.benchmarks.baselines", name)

    def go_peer(self):
        return self._server(peer.binary())

    def _server(self, *program):
        kubeconfig = self.plane.admin_kubeconfig
        server = Webhook(kubeconfig=kubeconfig, env={"KUBECONFIG": str(kubeconfig)})
        server.program = program
        return server


class Stage(ExitStack):
    def __init__(self, sizes, programs):
        super().__init__()
        self.sizes, self.programs = sizes, programs

    @cached_property
    def small(self):
        plane = ControlPlane(controllers=False, api_server_flags=in_process.API_SERVER_FLAGS)
        return Site(self.enter_context(plane), self.sizes.few_jobs)

    @cached_property
    def large(self):
        return Site(self.enter_context(ControlPlane(controllers=False)), self.sizes.many_jobs)


def require(condition, problem):
    if not condition:
        raise RuntimeError(problem)


def answers(server, route, reviews):
    with closing(connect(server)) as connection:
        return [json.loads(post(connection, route, review).text)["response"] for review in reviews]


def cpu_seconds(process):
    """Of all its threads, those that have ended too. The figures in /proc count in steps of 10 ms."""
    clock = ctypes.c_int()
    require(not _LIBC.clock_getcpuclockid(process.pid, ctypes.byref(clock)), "a process has ended")
    return time.clock_gettime(clock.value)


def live_reads(server):
    return int(server.metric("gangkeeper_live_reads_total"))
