"""Jobs from their first pod to their deletion, with Kubernetes' own controllers running."""

import pytest

from tests.engine import jobs
from tests.engine.kinds import KINDS, name_of
from tests.engine.objects import (
    GROUP_NAME,
    LOCAL_QUEUE,
    NAMED_GROUP,
    QUEUE_NAME,
    WORKLOAD_CLASS,
    changed,
    local_queue,
    pod_group,
    priority_class,
    queue,
    template,
    workload,
)
from tests.harness.api import ref
from tests.harness.cases import with_owner_uids
from tests.harness.processes import wait_until

HELD = {"metadata": {"finalizers": ["example.com/held"]}}
SUSPEND = {
    **dict.fromkeys(("MPIJob", "PyTorchJob", "TFJob", "XGBoostJob", "PaddleJob", "JAXJob"), ("runPolicy",)),
    **dict.fromkeys(("TrainJob", "RayCluster", "RayJob", "SparkApplication", "JobSet", "Job", "CronJob"), ()),
}


def create(api, obj, namespace):
    return api.create(with_owner_uids(api, obj, namespace), namespace).check()


def pods_in(cluster, namespace, count):
    def listed():
        pods = cluster.admin.list("v1", "Pod", namespace)
        return pods if len(pods) == count else None

    return wait_until(listed, f"{count} pods")


def test_the_job_controllers_launcher_pod_gets_the_mpi_jobs_class(cluster, namespace):
    job = create(cluster.admin, jobs.mpi_job(priority_class="polite"), namespace)
    launcher = template(None, labels={"training.kubeflow.org/job-role": "launcher"})
    create(cluster.controller, jobs.batch_job(1, launcher, name="launcher", owner=job), namespace)

    (pod,) = pods_in(cluster, namespace, 1)

    fields = [pod["spec"][key] for key in ("priorityClassName", "priority", "preemptionPolicy")]
    assert fields == ["polite", 500, "Never"]


def test_a_deployments_pods_get_its_queue_through_the_replica_set(cluster, namespace):
    create(cluster.admin, jobs.deployment(queue="small"), namespace)
    assert {pod["metadata"]["annotations"][QUEUE_NAME] for pod in pods_in(cluster, namespace, 3)} == {"small"}


def test_a_generated_group_that_missed_its_patch_heals_at_its_next_status_write(cluster, namespace):
    create(cluster.admin, pod_group(), namespace)
    job = create(cluster.admin, jobs.volcano_job(pod=template(annotations={GROUP_NAME: "pg"})), namespace)
    marks = {NAMED_GROUP: job["metadata"]["annotations"][NAMED_GROUP]}
    cluster.set_mode(namespace, "ignore")
    generated = pod_group("job-uid", owner=job, annotations=marks, minResources={"cpu": "3"})
    generated = create(cluster.controller, generated, namespace)
    assert "minResources" in generated["spec"]
    cluster.set_mode(namespace, None)

    healed = cluster.controller.patch(generated, {"status": {"phase": "Pending"}}).check()

    assert "minResources" not in healed["spec"]


def _suspension(kind, value):
    changes = {"suspend": value}
    for key in SUSPEND[kind.name]:
        changes = {key: changes}
    return {"spec": changes}


def _make(kind, pods):
    options = {"minimum": 2} if kind.has_minimum else {}
    options |= {"priority_class": "gone"} if kind.has_class else {}
    pod = template(priority_class="gone", annotations={QUEUE_NAME: "gone"})
    name = kind.name.lower().replace(" ", "-")
    return kind.make(pod, pods=pods, queue="gone", name=name, **options)


def _relabel_release_and_delete(api, obj):
    api.patch(obj, {"metadata": {"labels": {"team": "research"}}}).check()
    api.delete(obj).check()
    api.patch(obj, {"metadata": {"finalizers": None}}).check()
    assert api.get(obj).status == 404


@pytest.fixture(scope="module")
def orphans(cluster):
    """A job of each kind with its group, by kind, whose queue and class have since been deleted."""
    api, namespace = cluster.admin, cluster.plane.create_namespace()
    made = {}
    with cluster.holding([queue("gone"), priority_class("gone", 7)]):
        for kind in KINDS:
            *_, job = (create(api, changed(obj, HELD), namespace) for obj in _make(kind, pods=3))
            group = pod_group(job["metadata"]["name"], 1, job, queue="gone", priorityClassName="gone")
            made[kind.name] = job, api.create(changed(_owned(group, job), HELD), namespace).check()
    return made


def _owned(obj, owner):
    obj["metadata"]["ownerReferences"][0]["uid"] = owner["metadata"]["uid"]
    return obj


@pytest.mark.parametrize("kind", KINDS, ids=name_of)
def test_a_job_and_its_group_outlive_their_queue_and_class(cluster, orphans, kind):
    api, (job, group) = cluster.admin, orphans[kind.name]
    for suspended in (True, False) if kind.name in SUSPEND else ():
        api.patch(job, _suspension(kind, suspended)).check()
    if kind.name != "TrainJob":  # its CRD makes spec.trainer immutable
        smaller = api.patch(job, {"spec": _make(kind, pods=2)[-1]["spec"]})
        assert smaller.ok, smaller.message
        assert "[queue-not-found]" in "".join(smaller.warnings)
    api.patch(group, {"spec": {"minMember": 0}}).check()
    for obj in (group, job):
        _relabel_release_and_delete(api, obj)


def test_a_workload_outlives_its_queue_and_class(cluster, namespace):
    api = cluster.admin
    gone = ref("kueue.x-k8s.io/v1beta2", "WorkloadPriorityClass", "gone") | {"value": 7}
    with cluster.holding([gone]):
        local = create(api, local_queue(), namespace)
        labels = {LOCAL_QUEUE: "lq", WORKLOAD_CLASS: "gone"}
        job = create(api, jobs.batch_job(2, template(None), labels=labels, more={"suspend": True}), namespace)
        queued = create(api, changed(workload(workload_class="gone", priority=7, owner=job), HELD), namespace)
    api.delete(local).check()

    for spec in ({"active": False}, {"active": True}, {"priority": 1}, workload(count=1)["spec"]):
        api.patch(queued, {"spec": spec}).check()
    for spec in ({"suspend": False}, {"parallelism": 1}):
        api.patch(job, {"spec": spec}).check()
    _relabel_release_and_delete(api, queued)


def test_a_namespace_can_be_deleted_with_such_jobs_in_it(cluster, namespace):
    api = cluster.admin
    with cluster.holding([queue("doomed"), priority_class("doomed", 7)]):
        create(api, pod_group(queue="doomed", priorityClassName="doomed"), namespace)
        create(api, jobs.batch_job(pod=template(annotations={GROUP_NAME: "pg"})), namespace)
        # The Job controller holds these with a finalizer, which it has to remove.
        assert {pod["spec"]["priorityClassName"] for pod in pods_in(cluster, namespace, 3)} == {"doomed"}

    api.delete(ref("v1", "Namespace", namespace)).check()

    wait_until(lambda: api.get(ref("v1", "Namespace", namespace)).status == 404, "the namespace to go")
