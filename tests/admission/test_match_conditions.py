"""What the API server sends to the webhook, and what it keeps away.

The validating webhooks fail closed here and nothing listens, so a call shows in the request's own answer.
A condition that can't be evaluated, or that passes the cost limit, refuses the request with another message.
"""

import socket

import pytest
import trustme
from msgspec.structs import replace

from tests.engine import jobs
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import LOCAL_QUEUE, changed, pod, template
from tests.engine.scenes import SCENES, field_paths, with_value
from tests.engine.world import NAMESPACE, World, kind_of, placed, request
from tests.harness import read_objects
from tests.harness.api import ref
from tests.harness.cluster import CLUSTER_OBJECTS
from tests.harness.processes import wait_until
from tests.harness.registration import register, shipped_configurations
from webhook.admission.reach import MAX_KEYS, reaches
from webhook.config.catalog import CATALOG, JOBS, POD
from webhook.model.fields import label
from webhook.registration import conditions
from webhook.registration.webhooks import webhook_configurations

ORDINARY = template(None, labels={"app": "web"}, annotations={"example.com/volcano.sh": "no"})


def _admitted_objects():
    return [obj for scene in SCENES for obj in scene if kind_of(obj).admitted]


def _novel(objects):
    """Each object that has a field which no earlier one of its kind and version had, with those fields."""
    seen = set()
    for obj in objects:
        paths = [path for path in field_paths(obj) if (obj["apiVersion"], obj["kind"], path) not in seen]
        seen |= {(obj["apiVersion"], obj["kind"], path) for path in paths}
        if paths:
            yield obj, paths


@pytest.fixture(scope="module")
def plane(new_control_plane):
    plane = new_control_plane(controllers=False)
    plane.create_namespace(NAMESPACE)
    for obj in read_objects(CLUSTER_OBJECTS):
        plane.admin.seed(obj)
    return plane


@pytest.fixture(scope="module")
def stored(plane):
    """What the API server takes of the scenes, stored before the webhooks are registered."""
    served = (obj for obj in _admitted_objects() if plane.admin.resource(obj["apiVersion"], obj["kind"]))
    renamed = (changed(obj, {"metadata": {"name": f"o{number}"}}) for number, obj in enumerate(served))
    valid = (obj for obj in renamed if plane.admin.create(obj, dry_run=True).ok)
    created = [(plane.admin.create(obj).check(), paths) for obj, paths in _novel(valid)]
    # The API server drops the fields that it doesn't know.
    objects = [(obj, [path for path in field_paths(obj) if path in paths]) for obj, paths in created]

    _, validating = shipped_configurations()
    for webhook in validating["webhooks"]:
        webhook["failurePolicy"] = "Fail"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        register(plane, closed.getsockname()[1], trustme.CA(), [validating])
        yield objects


@pytest.fixture
def api(plane, stored):
    return plane.admin


def _called(response):
    if "failed calling webhook" in response.message:
        return True
    response.check()
    return False


def _created(api, obj, namespace=NAMESPACE):
    return _called(api.create(changed(placed(obj), {"metadata": {"namespace": namespace}}), dry_run=True))


def test_pods_are_mutated_and_validated_under_one_condition():
    mutating, validating = (each["webhooks"][0] for each in shipped_configurations())
    assert mutating["rules"][0]["resources"] == ["pods"]
    assert mutating["matchConditions"] == validating["matchConditions"][:1]


def test_every_condition_is_short_and_named_for_what_it_keeps_away():
    for configuration in webhook_configurations():
        for webhook in configuration["webhooks"]:
            for condition in webhook["matchConditions"]:
                assert condition["name"].startswith("skip-")
                assert len(condition["expression"]) <= 2500, (webhook["name"], condition["name"])


def test_more_kinds_and_checked_fields_make_no_condition_longer():
    kinds = [kind for kind in JOBS if kind.custom]
    fields = tuple(f"spec.roles[].field{number}" for number in range(50))
    more = [replace(kind, plural=f"more{kind.plural}", checked=kind.checked + fields) for kind in kinds]
    assert conditions.may_change_a_verdict(kinds + more) == conditions.may_change_a_verdict(kinds)


def test_there_is_room_for_another_schedulers_keys(monkeypatch):
    keys = [label(f"scheduler.example.com/queue-{number}") for number in range(5)]
    monkeypatch.setattr(conditions, "MARK_KEYS", (*conditions.MARK_KEYS, *keys))
    monkeypatch.setattr(CATALOG, "marks", (*CATALOG.marks, "scheduler.example.com/"))
    test_every_condition_is_short_and_named_for_what_it_keeps_away()


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_a_job_and_its_operators_pod_reach_it(api, kind):
    job = kind.make()[-1]
    assert _created(api, job)
    assert _created(api, kind.descendants(job, scheduler=None)[-1])


@pytest.mark.parametrize("make", [jobs.batch_job, jobs.cron_job, jobs.deployment, jobs.stateful_set])
def test_an_ordinary_built_in_job_does_not(api, make):
    def job(pod=ORDINARY, **options):
        bare = {"annotations": None}
        made = changed(make(pod=pod, **options), {"metadata": bare})
        return changed(made, {"spec": {"jobTemplate": {"metadata": bare}}}) if make is jobs.cron_job else made

    assert not _created(api, job())
    assert _created(api, job(labels={LOCAL_QUEUE: "lq"}))
    assert _created(api, job(template(None, labels={LOCAL_QUEUE: "lq"})))
    assert _created(api, job(template("another-scheduler")))


def test_an_ordinary_pod_does_not_and_nor_does_anything_in_an_exempt_namespace(plane, api):
    assert not _created(api, pod(scheduler=None, priority_class="high", **ORDINARY["metadata"]))
    assert _created(api, pod())
    ignored = plane.create_namespace(labels={"gangkeeper.io/mode": "ignore"})
    for namespace in ("kube-system", "gangkeeper-system", ignored):
        assert not _created(api, jobs.volcano_job(), namespace)


def test_check_knows_what_would_reach_it(api, stored):
    for obj, _ in stored:
        fresh = changed(obj, {"metadata": {"name": "fresh", "resourceVersion": None}})
        if (obj["apiVersion"], obj["kind"]) == ("batch/v1", "Job"):  # its selector was made from its UID
            fresh = changed(fresh, {"spec": {"manualSelector": True}})
        assert _created(api, fresh) == reaches(CATALOG, kind_of(obj), obj, NAMESPACE), obj


@pytest.mark.parametrize(
    "changes",
    [
        {"metadata": {"labels": {"team": "research"}}},
        {"metadata": {"annotations": {"example.com/note": "hello"}}},
        {"metadata": {"finalizers": ["example.com/held"]}},
        {"status": {"phase": "Running"}},
    ],
    ids=["label", "annotation", "finalizer", "status"],
)
def test_an_update_that_changes_no_checked_field_does_not(api, stored, changes):
    assert [obj for obj, _ in stored if _called(api.patch(obj, changes, dry_run=True))] == []


@pytest.mark.parametrize(
    ("kinds", "spec"),
    [
        (("JobSet", "RayCluster", "CronJob"), {"suspend": True}),
        (("MPIJob", "PyTorchJob"), {"runPolicy": {"suspend": True}}),
        (("Workload",), {"active": False, "priority": 7}),
    ],
)
def test_nor_do_the_switches_that_kueue_writes(api, stored, kinds, spec):
    objects = [obj for obj, _ in stored if obj["kind"] in kinds]
    assert {obj["kind"] for obj in objects} == set(kinds)
    assert [obj for obj in objects if _called(api.patch(obj, {"spec": spec}, dry_run=True))] == []


def test_nor_does_the_annotation_that_volcano_writes_with_a_status(api, stored):
    placement = {"metadata": {"annotations": {"volcano.sh/job-allocated-hypernode": "rack-1"}}}
    group = next(obj for obj, _ in stored if obj["apiVersion"].startswith("scheduling.volcano.sh/"))
    assert not _called(api.patch(group, placement, dry_run=True))


def _store_unseen(plane, obj):
    """In a namespace that gangkeeper is then switched on for."""
    namespace = plane.create_namespace(labels={"gangkeeper.io/mode": "ignore"})
    created = plane.admin.create(changed(obj, {"metadata": {"namespace": namespace}})).check()
    switched_on = {"metadata": {"labels": {"gangkeeper.io/mode": None}}}
    plane.admin.patch(ref("v1", "Namespace", namespace), switched_on).check()
    wait_until(lambda: _created(plane.admin, pod(), namespace), "the label to take effect")
    return created


def test_a_job_of_thousands_of_tasks_stays_within_the_cost_limit(plane, api):
    job = jobs.volcano_job()
    task = job["spec"]["tasks"][0]
    tasks = [task | {"name": f"task-{number}"} for number in range(3000)]
    job = _store_unseen(plane, changed(job, {"spec": {"tasks": tasks}}))

    for changes in ({"metadata": {"labels": {"team": "research"}}}, {"spec": {"suspend": True}}):
        assert not _called(api.patch(job, changes, dry_run=True))
    last = {"spec": {"tasks": [*tasks[:-1], tasks[-1] | {"replicas": 99}]}}
    assert _called(api.patch(job, last, dry_run=True))


def _longest_keys(count):
    return {f"{'.'.join(['d' * 62] * 4)}/{number:063}": "" for number in range(count)}


@pytest.mark.parametrize(("count", "sent"), [(MAX_KEYS, False), (MAX_KEYS + 1, True)])
def test_no_number_of_labels_reaches_the_cost_limit(api, count, sent):
    full = {"metadata": {"labels": _longest_keys(count), "annotations": _longest_keys(count)}}
    ordinary_pod = changed(pod(scheduler=None), full)
    cron_job = changed(jobs.cron_job(pod=template(None)), {"metadata": {"annotations": None}})
    cron_job = changed(cron_job, {"spec": {"jobTemplate": {"metadata": None}}})
    cron_job = changed(cron_job, full | {"spec": {"jobTemplate": full | {"spec": {"template": full}}}})
    assert _created(api, ordinary_pod) == sent
    assert _created(api, cron_job) == sent


def test_the_engine_passes_what_was_sent_only_for_its_number_of_labels():
    crowded = pod(scheduler=None, priority_class="missing", labels=_longest_keys(MAX_KEYS + 1))
    assert not World().submit(crowded).findings
    assert World().submit(changed(crowded, {"spec": {"schedulerName": "volcano"}})).findings


def _update(api, obj):
    return api.request("PUT", f"{api.path(obj)}?dryRun=All", obj)


def _other_values(obj, path):
    for key in path:
        obj = obj[key]
    if isinstance(obj, bool):
        return [None, not obj]
    return [None, obj + 1] if isinstance(obj, int) else [None, f"{obj}0"] if isinstance(obj, str) else [None]


def test_an_update_that_the_engine_would_look_at_reaches_it(api, stored):
    missed, reached = [], set()
    for obj, paths in stored:
        if kind_of(obj) is POD or not reaches(CATALOG, kind_of(obj), obj, NAMESPACE):
            continue
        for path in (
            path for path in paths if path[0] == "spec" or path[1:2] in (("labels",), ("annotations",))
        ):
            for value in _other_values(obj, path):
                response = _update(api, with_value(obj, path, value))
                if response.status in (400, 422):  # no valid object, or an immutable field
                    continue
                if _called(response):
                    reached.add(kind_of(obj))
                elif reaches(CATALOG, kind_of(obj), response.body, NAMESPACE):
                    world = World()
                    world.decide(request("validate", response.body, obj))
                    if world.lookups:
                        missed.append((obj["kind"], path, value))
    assert not missed, "\n".join(map(str, missed))
    assert reached == {kind_of(obj) for obj, _ in stored} - {POD}
