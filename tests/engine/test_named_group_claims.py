"""Which of two marked jobs has a named group, in the states that are slow to reach on a cluster."""

import pytest

from tests.engine import jobs
from tests.engine.objects import GROUP_NAME, NAMED_GROUP, changed, pod, pod_group, template
from tests.engine.world import CONTROLLER, submit

IN_PG = template(annotations={GROUP_NAME: "pg"})


def claimant(name, second, phase="Running"):
    job = jobs.volcano_job(pod=IN_PG, name=name, annotations={NAMED_GROUP: "pg"})
    stored = {"metadata": {"creationTimestamp": f"2026-01-01T00:00:0{second}Z"}}
    return changed(job, stored | {"status": {"state": {"phase": phase}}})


def pod_in(group, owner, phase="Pending", name="old", **spec):
    made = pod(f"{owner['metadata']['name']}-{name}", owner, annotations={GROUP_NAME: group}, **spec)
    return made | {"status": {"phase": phase}}


OWN, EARLIER, LATER, DONE = (
    claimant("m", 2),
    claimant("z", 1),
    claimant("a", 3),
    claimant("z", 1, "Completed"),
)


@pytest.mark.parametrize(
    ("others", "group"),
    [
        ([EARLIER], "generated"),
        ([LATER], "pg"),
        ([claimant("a", 2)], "generated"),
        ([claimant("z", 2)], "pg"),
        ([EARLIER, pod_in("its-own", EARLIER)], "pg"),
        ([EARLIER, pod_in("pg", OWN)], "pg"),
        ([LATER, pod_in("pg", LATER)], "generated"),
        ([DONE], "pg"),
        ([DONE, pod_in("pg", DONE, "Succeeded")], "generated"),
        ([DONE, pod_in("pg", DONE, "Failed")], "pg"),
        ([pod_in("generated", OWN)], "generated"),
        ([pod_in("generated", OWN), pod_in("generated", OWN, name="2"), pod_in("pg", OWN, name="3")], "pg"),
        ([pod_in("generated", OWN, nodeName="node"), pod_in("pg", OWN, name="2")], "generated"),
    ],
)
def test_the_group_of_a_new_pod(others, group):
    new = pod("new", OWN, annotations={GROUP_NAME: "generated"})
    assert submit(pod_group(), OWN, *others, new, user=CONTROLLER).annotation(GROUP_NAME) == group


@pytest.mark.parametrize(("succeeded", "mark"), [(1, None), (0, "pg")])
def test_the_groups_status_shows_leftover_pods_that_cant_be_listed(succeeded, mark):
    outcome = submit(pod_group() | {"status": {"succeeded": succeeded}}, jobs.volcano_job(pod=IN_PG))
    assert outcome.annotation(NAMED_GROUP) == mark
    assert outcome.modes == ({} if mark else {"group-name-overwritten": "warn"})
