"""Races between reviews, live reads and watches. The API server is real; only its timing is arranged."""

import asyncio

import pytest

from tests.cluster.rig import CLASS, GROUP, QUEUE, eventually, running_rig
from tests.engine import heavy
from tests.faults import gangs
from webhook.cluster import cache
from webhook.cluster.live_reads import MAX_IN_FLIGHT
from webhook.config.catalog import find_kind
from webhook.server import confirm
from webhook.store.view import Gap

MPI_JOB = find_kind("kubeflow.org", "MPIJob")


@pytest.fixture
async def rig(plane, namespace, monkeypatch):
    # These tests count reads, and on a busy machine a late heartbeat would add one of a class.
    monkeypatch.setattr(cache, "_TRUSTED_SECONDS", 600)
    async with running_rig(plane.admin_kubeconfig) as rig:
        yield rig


async def burst(rig, pod, count=300):
    """The classes given to `count` such pods at once, and to as many more one after another."""
    classes = await asyncio.gather(*(rig.injected_class(pod) for _ in range(count)))
    return {*classes, *[await rig.injected_class(pod) for _ in range(count)]}


async def test_a_warm_cache_needs_no_read(plane, rig, namespace):
    plane.admin.create(gangs.group("warm", namespace)).check()
    await eventually(lambda: rig.cached(GROUP, namespace, "warm"))
    assert await rig.injected_class(gangs.pod("worker", namespace, group="warm")) == "high"
    assert rig.api.answered == []


async def test_a_burst_behind_a_lagging_watch_costs_one_read(plane, rig, namespace):
    rig.api.events.clear()
    plane.admin.create(gangs.group("new", namespace)).check()
    assert await burst(rig, gangs.pod("worker", namespace, group="new")) == {"high"}
    assert rig.api.answered == ["new"]


async def test_an_absence_stands_until_the_watch_shows_the_object(plane, rig, namespace):
    pod = gangs.pod("worker", namespace, group="late")
    assert await burst(rig, pod) == {None}
    assert rig.api.answered == ["late"]
    assert rig.view.get((GROUP, namespace, "late")) is Gap.ABSENT

    plane.admin.create(gangs.group("late", namespace)).check()
    await eventually(lambda: rig.cached(GROUP, namespace, "late"))
    assert await rig.injected_class(pod) == "high"


async def test_reviewing_an_objects_creation_ends_its_absence(plane, rig, namespace):
    pod = gangs.pod("worker", namespace, group="late")
    assert await rig.injected_class(pod) is None
    rig.api.events.clear()
    rig.view.expect(GROUP, "v1beta1", namespace, "late")
    plane.admin.create(gangs.group("late", namespace)).check()
    assert await rig.injected_class(pod) == "high"


async def test_an_absence_that_the_watch_overtook_is_not_kept(plane, rig, namespace):
    pod = gangs.pod("worker", namespace, group="raced")
    rig.api.reads.clear()
    early = asyncio.create_task(rig.injected_class(pod))
    await eventually(lambda: rig.api.answered)
    plane.admin.create(gangs.group("raced", namespace)).check()
    await eventually(lambda: rig.cached(GROUP, namespace, "raced"))
    rig.api.reads.set()
    await early
    assert await rig.injected_class(pod) == "high"


async def test_absences_are_bounded(rig, namespace, monkeypatch):
    monkeypatch.setattr(cache, "_MAX_READINGS", 10)
    names = [f"absent-{number}" for number in range(25)]
    for name in names:
        await rig.injected_class(gangs.pod("worker", namespace, group=name))
    assert [name for name in names if rig.view.get((GROUP, namespace, name)) is Gap.ABSENT] == names[-10:]


async def test_a_remembered_absence_denies_nothing(plane, rig, namespace):
    group = gangs.group("job", namespace, queue=(name := gangs.unique("queue")))
    assert not await rig.allows(group)
    rig.api.events.clear()
    plane.admin.create(gangs.queue(name)).check()
    assert await rig.allows(group)


async def test_a_cached_value_denies_nothing(plane, rig, namespace):
    queue = plane.admin.seed(gangs.queue(name := gangs.unique("queue")) | {"status": {"state": "Closed"}})
    await eventually(lambda: rig.cached(QUEUE, "", name))
    group = gangs.group("job", namespace, queue=name)
    assert not await rig.allows(group)
    rig.api.events.clear()
    plane.admin.write_status(queue, {"state": "Open"}).check()
    assert await rig.allows(group)


async def test_a_read_that_began_before_a_request_cannot_deny_it(plane, rig, namespace):
    group = gangs.group("job", namespace, queue=(name := gangs.unique("queue")))
    rig.api.events.clear()
    rig.api.reads.clear()
    before_the_queue = asyncio.create_task(rig.allows(group))
    await eventually(lambda: name in rig.api.answered)

    plane.admin.create(gangs.queue(name)).check()
    after_the_queue = [asyncio.create_task(rig.allows(group)) for _ in range(50)]
    await asyncio.sleep(0.05)
    rig.api.reads.set()
    assert not await before_the_queue
    assert all(await asyncio.gather(*after_the_queue))
    assert rig.api.answered.count(name) == 2


async def test_a_cancelled_request_leaves_the_shared_read_running(plane, rig, namespace):
    rig.api.events.clear()
    rig.api.reads.clear()
    plane.admin.create(gangs.group("new", namespace)).check()
    pod = gangs.pod("worker", namespace, group="new")
    first, second = (asyncio.create_task(rig.injected_class(pod)) for _ in range(2))
    await eventually(lambda: rig.api.answered)
    first.cancel()
    await asyncio.wait([first])
    rig.api.reads.set()
    assert await second == "high"
    assert rig.api.answered == ["new"]


async def test_reads_are_bounded_and_what_misses_its_deadline_is_allowed(rig, namespace):
    rig.api.reads.clear()
    groups = [gangs.group("job", namespace, queue=f"queue-{number}") for number in range(200)]
    # No read starts until all 200 have arrived, which on a busy machine takes most of a second.
    assert all(await asyncio.gather(*(rig.allows(group, patience=4) for group in groups)))
    await eventually(lambda: len(rig.api.answered) >= MAX_IN_FLIGHT)
    rig.api.reads.set()
    # Those that nobody waits for any more are never sent.
    await eventually(lambda: rig.confirmer.reads.counts.total() >= len(groups))
    assert len(rig.api.answered) == MAX_IN_FLIGHT


async def test_a_job_with_many_missing_references_takes_only_its_share(plane, rig, namespace):
    job = heavy.job_naming_missing_classes(3 * confirm.MAX_UNCACHED_READS)
    job["metadata"]["namespace"] = namespace
    rig.api.events.clear()
    rig.api.reads.clear()
    verdict = asyncio.create_task(rig.allows(job))
    await eventually(lambda: len(rig.api.answered) >= confirm.MAX_IN_FLIGHT_FOR_ONE)

    plane.admin.create(gangs.group("new", namespace)).check()
    ordinary = asyncio.create_task(rig.injected_class(gangs.pod("worker", namespace, group="new")))
    await eventually(lambda: "new" in rig.api.answered)
    assert rig.api.answered.index("new") == confirm.MAX_IN_FLIGHT_FOR_ONE

    rig.api.reads.set()
    assert (await ordinary, await verdict) == ("high", False)
    assert rig.confirmer.reads.counts[CLASS, "absent"] == confirm.MAX_UNCACHED_READS


async def test_what_is_past_the_share_denies_nothing(plane, rig, namespace, monkeypatch):
    plane.admin.seed(gangs.queue(closed := gangs.unique("queue")) | {"status": {"state": "Closed"}})
    await eventually(lambda: rig.cached(QUEUE, "", closed))
    faulty = [gangs.group("job", namespace, queue=name) for name in (closed, "nowhere")]
    assert [await rig.allows(group) for group in faulty] == [False, False]
    monkeypatch.setattr(confirm, "MAX_UNCACHED_READS", 0)
    assert [await rig.allows(group) for group in faulty] == [False, True]
    monkeypatch.setattr(confirm, "MAX_CACHED_READS", 0)
    assert [await rig.allows(group) for group in faulty] == [True, True]


async def test_children_of_a_replaced_owner_cost_one_read(plane, rig, namespace):
    gone = plane.admin.create(gangs.mpi_job("job", namespace)).check()
    plane.admin.delete(gone).check()
    current = plane.admin.create(gangs.mpi_job("job", namespace, priority_class="low")).check()
    key = (MPI_JOB, namespace, "job")
    await eventually(lambda: rig.cached(*key) and rig.view.get(key).meta.uid == current["metadata"]["uid"])

    assert await burst(rig, gangs.pod("orphan", namespace, owner=gone)) == {None}
    assert rig.confirmer.reads.counts[MPI_JOB, "found"] == 1

    # That read must not answer for the children of the next job of the name.
    rig.api.events.clear()
    plane.admin.delete(current).check()
    third = plane.admin.create(gangs.mpi_job("job", namespace)).check()
    assert await burst(rig, gangs.pod("worker", namespace, owner=third)) == {"high"}
    assert rig.confirmer.reads.counts[MPI_JOB, "found"] == 2


async def test_an_unwatched_originator_is_read_once_for_each_of_its_lives(plane, rig, namespace):
    first = plane.admin.create(gangs.originator("driver", namespace)).check()
    assert await burst(rig, gangs.placeholder("placeholder", namespace, first)) == {"high"}

    plane.admin.delete(first).check()
    never_seen = plane.admin.create(gangs.originator("driver", namespace)).check()
    plane.admin.delete(never_seen).check()
    assert await burst(rig, gangs.placeholder("placeholder", namespace, never_seen)) == {None}

    last = plane.admin.create(gangs.originator("driver", namespace, priority_class="low")).check()
    assert await burst(rig, gangs.placeholder("placeholder", namespace, last)) == {"low"}
    assert rig.api.answered == ["driver"] * 3
