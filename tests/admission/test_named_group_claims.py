"""A named group serves one job at a time, on a real API server."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from tests.engine import jobs
from tests.engine.objects import GROUP_NAME, NAMED_GROUP, changed, pod, pod_group, template
from tests.harness.cases import with_owner_uids
from tests.harness.processes import wait_until
from tests.offline.commands import check
from webhook.cli import main

IN_PG = template(annotations={GROUP_NAME: "pg"})
NUMBERS = itertools.count()


def job(name, **options):
    return jobs.volcano_job(pod=IN_PG, name=name, **options)


def pod_of(owner):
    """As Volcano's controller makes it."""
    name = owner["metadata"]["name"]
    marks = {"labels": {"volcano.sh/job-name": name}, "annotations": {GROUP_NAME: f"{name}-generated"}}
    return pod(f"{name}-{next(NUMBERS)}", owner, **marks)


def create(cluster, obj, namespace, dry_run=False):
    api = cluster.controller
    return api.create(with_owner_uids(api, obj, namespace), namespace, dry_run).check()


def group_of(stored):
    return stored["metadata"]["annotations"][GROUP_NAME]


def both_marked(cluster, namespace, *names):
    """As two jobs are stored when neither was there while the other was admitted."""
    cluster.set_mode(namespace, "ignore")
    stored = [
        cluster.admin.create(job(name, annotations={NAMED_GROUP: "pg"}), namespace).check() for name in names
    ]
    cluster.set_mode(namespace, None)
    cluster.wait_until_seen(stored)
    return stored


@pytest.fixture(autouse=True)
def group(cluster, namespace):
    return cluster.admin.create(pod_group(minResources={"cpu": "3"}), namespace).check()


def test_of_jobs_that_are_sent_together_only_one_gets_the_group(cluster, namespace):
    with ThreadPoolExecutor(6) as threads:
        stored = list(threads.map(lambda name: cluster.admin.create(job(name), namespace).check(), "abcdef"))
        cluster.wait_until_seen(stored)
        pods = list(threads.map(lambda owner: create(cluster, pod_of(owner), namespace), stored * 3))
    groups = [{group_of(each) for each in pods[index::6]} for index in range(6)]
    assert groups.count({"pg"}) == 1
    assert all(len(each) == 1 for each in groups)


def test_the_later_job_keeps_its_own_group_and_audit_names_it(cluster, namespace):
    first, second = both_marked(cluster, namespace, "first", "second")

    def generated(owner):
        name = f"{owner['metadata']['name']}-generated"
        made = pod_group(name, owner=owner, annotations={NAMED_GROUP: "pg"}, minResources={"cpu": "3"})
        return create(cluster, made, namespace)["spec"].get("minResources")

    assert (generated(second), generated(first)) == ({"cpu": "3"}, None)
    pods = [create(cluster, pod_of(owner), namespace) for owner in (second, first)]
    assert [group_of(each) for each in pods] == ["second-generated", "pg"]

    flags = ["--namespace", namespace, "--kubeconfig", str(cluster.plane.admin_kubeconfig), "--output=json"]
    [result] = json.loads(CliRunner().invoke(main, ["audit", *flags]).stdout)["results"]
    [finding] = result["findings"]
    assert (result["name"], finding["rule"]) == ("second", "group-name-overwritten")
    assert 'Volcano Job "first" is using that group' in finding["message"]

    # The later job has started, so it stays whole where it is even once the group is free.
    cluster.admin.delete(first).check()
    wait_until(lambda: cluster.admin.get(pods[1]).status == 404, "the first job's pod to go")
    assert group_of(create(cluster, pod_of(second), namespace)) == "second-generated"


def test_a_job_stays_whole_if_its_rival_is_deleted_between_two_of_its_pods(cluster, namespace):
    first, second = both_marked(cluster, namespace, "first", "second")
    earlier = create(cluster, pod_of(second), namespace)
    cluster.admin.delete(first).check()
    cluster.wait_until_seen([second])
    assert [group_of(each) for each in (earlier, create(cluster, pod_of(second), namespace))] == [
        "second-generated"
    ] * 2


def test_a_job_whose_pods_are_in_the_group_keeps_it_from_an_older_one(cluster, namespace):
    older, inside = both_marked(cluster, namespace, "a", "b")
    create(cluster, changed(pod_of(inside), {"metadata": {"annotations": {GROUP_NAME: "pg"}}}), namespace)
    groups = [group_of(create(cluster, pod_of(owner), namespace)) for owner in (older, inside)]
    assert groups == ["a-generated", "pg"]


@pytest.mark.parametrize("owned", [True, False], ids=["a job's", "bare"])
@pytest.mark.parametrize(("phase", "joins"), [("Succeeded", False), ("Failed", True)])
def test_leftover_pods_keep_a_job_out_if_they_would_count(cluster, namespace, owned, phase, joins):
    api, left = cluster.admin, pod(annotations={GROUP_NAME: "pg"})
    if owned:
        earlier = api.create(job("earlier"), namespace).check()
        left = pod_of(earlier)
    left = create(cluster, left, namespace)
    api.write_status(left, {"phase": phase}).check()
    if owned:
        status = {"state": {"phase": "Completed"}}
        api.write_status(earlier, status).check()
        cluster.wait_until_seen([job("earlier") | {"status": status}])

    def is_as_expected():
        answer = api.create(job("next"), namespace, dry_run=True)
        is_marked = NAMED_GROUP in answer.check()["metadata"].get("annotations", {})
        return (is_marked, "[group-name-overwritten]" in "".join(answer.warnings)) == (joins, not joins)

    # The server keeps the answer to a query for a second.
    wait_until(is_as_expected, "the pod's phase to count", timeout=10)
    api.delete(left).check()
    joins = True
    wait_until(is_as_expected, "the group to be free", timeout=10)


def test_check_warns_of_one_of_two_jobs_in_a_file():
    results = check(pod_group(), job("a"), job("b"))["results"]
    rules = {each["name"]: [finding["rule"] for finding in each["findings"]] for each in results}
    assert rules == {"pg": [], "a": [], "b": ["group-name-overwritten"]}
