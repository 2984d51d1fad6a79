"""No message advises a tenant to use a class that is meant for the cluster's own pods."""

import pytest

from tests.engine import jobs
from tests.engine.objects import LOCAL_QUEUE, WORKLOAD_CLASS, local_queue, pod_group, priority_class, template
from tests.engine.world import submit

RESERVED = ["system-cluster-critical", "system-node-critical", "gangkeeper"]


def misspelled(name):
    return [pod_group(priorityClassName=name[:-1])], {}


def in_kueues_label(name):
    labels = {LOCAL_QUEUE: "lq", WORKLOAD_CLASS: name}
    return [local_queue(), jobs.batch_job(pod=template(None), labels=labels)], {}


def above_a_role(name):
    return [jobs.mpi_job(pod=template(priority_class="low"), priority_class=name)], {}


def on_the_owning_job(name):
    job = jobs.mpi_job(priority_class=name)
    return [job, pod_group("job", owner=job, priorityClassName="low")], {}


def on_the_allow_list(name):
    policy = {"namespaces": [{"selector": {}, "allowedPriorityClasses": [name, "low"]}]}
    return [pod_group(priorityClassName="high")], {"policy": policy}


@pytest.mark.parametrize("name", [*RESERVED, "team-critical"])
@pytest.mark.parametrize(
    ("scene", "advice"),
    [
        (misspelled, 'Did you mean "{}"'),
        (in_kueues_label, "Move it to the pods"),
        (above_a_role, 'Set it to "{}"'),
        (on_the_owning_job, "Use that"),
        (on_the_allow_list, "Use one of: {}"),
    ],
)
def test_only_an_ordinary_class_is_advised(scene, advice, name):
    objects, options = scene(name)
    findings = submit(priority_class(name, 1_000_000_000), *objects, **options).findings
    assert findings
    assert any(advice.format(name) in each.message for each in findings) == (name not in RESERVED)
