"""`why` on random busy nodes, against the rules and against a search of every placement."""

import random
from collections import Counter
from dataclasses import replace

from tests.conformance.documents import merged
from tests.engine.random_jobs import GPU, HOST, TAINT, can_be_placed, trial
from tests.engine.world import kind_of, submit
from tests.why.scenes import NAMESPACE, NO_CPU, in_volcano_group, node, obj, pod, volcano_group
from webhook.commands.why import ask_about
from webhook.config.catalog import CATALOG
from webhook.config.policy_file import DEFAULT_POLICY
from webhook.diagnosis.reads import read_with_status
from webhook.files.file_view import FileView

SEEDS = range(300)
NODE_RULES = ("pod-fits-no-node", "gang-exceeds-nodes")


def _holders(drawn, chance):
    """Each with its node, its share of that, and whether it ends."""
    for index, machine in enumerate(drawn.machines):
        for half in range(min(chance.choice((0, 1, 2, 2)), machine.pods)):
            size = machine.cpu // 2, machine.memory // 4, chance.choice((0, machine.gpus // 2))
            yield f"h{index}-{half}", index, size, chance.random() < 0.8


def _left(drawn, holders):
    machines = list(drawn.machines)
    for _, index, (cpu, memory, gpus), _ in holders:
        had = machines[index]
        machines[index] = replace(
            had, cpu=had.cpu - cpu, memory=had.memory - memory, gpus=had.gpus - gpus, pods=had.pods - 1
        )
    return machines


def _fits(drawn, holders):
    return can_be_placed(_left(drawn, holders), drawn.roles, drawn.minimum, drawn.apart_by)


def _template(role, index, drawn):
    metadata = {"labels": role.labels, "annotations": {"volcano.sh/task-spec": f"r{index}"}}
    spec = {"containers": [{"name": "main", "resources": role.resources}], **role.placing(drawn.apart_by)}
    return merged(in_volcano_group("train-pg"), {"metadata": metadata, "spec": spec})


def _job(drawn):
    tasks = [
        {
            "name": f"r{index}",
            "replicas": role.pods,
            "minAvailable": role.floor,
            "template": _template(role, index, drawn),
        }
        for index, role in enumerate(drawn.roles)
    ]
    spec = {"schedulerName": "volcano", "minAvailable": drawn.minimum, "tasks": tasks}
    return obj("batch.volcano.sh/v1alpha1", "Job", "train", spec=spec)


def _nodes(drawn):
    return [
        node(
            f"n{index}",
            metadata={"labels": {HOST: f"n{index}", **each.labels}},
            spec={"taints": [TAINT] if each.tainted else []},
            status={"capacity": each.resources, "allocatable": each.resources},
        )
        for index, each in enumerate(drawn.machines)
    ]


def _holding_pod(name, index, size, ends):
    requests = {"cpu": str(size[0]), "memory": f"{size[1]}Mi", GPU: str(size[2])}
    containers = [{"name": "main", "resources": {"requests": requests}}]
    return pod(
        name,
        node=f"n{index}",
        spec={"containers": containers, "restartPolicy": "Never" if ends else "Always"},
    )


def _cause(drawn, holders):
    job = _job(drawn)
    floors = {task["name"]: task["minAvailable"] for task in job["spec"]["tasks"]}
    pods = [
        pod(f"train-{task['name']}-{number}", job, task["template"], said=NO_CPU)
        for task in job["spec"]["tasks"]
        for number in range(task["replicas"])
    ]
    group = volcano_group("train-pg", drawn.minimum, owner=job, minTaskMember=floors)
    objects = [job, group, *pods, *_nodes(drawn), *(_holding_pod(*each) for each in holders)]
    source = FileView(read_with_status(CATALOG, kind_of(each), each) for each in objects)
    return ask_about("vcjob/train", source, NAMESPACE, DEFAULT_POLICY, None).diagnoses[0].cause


def test_each_state_has_its_proof():
    seen = Counter()
    for seed in SEEDS:
        drawn = trial(seed, whole=seed % 2 == 0)
        holders = list(_holders(drawn, random.Random(seed)))
        cause, staying = _cause(drawn, holders), [each for each in holders if not each[3]]
        blamed = {each.name for each in cause.blocked_by}
        others = [each for each in holders if each[0] not in blamed]
        if cause.state == "waiting":
            assert blamed and blamed.isdisjoint(each[0] for each in staying), seed
            assert _fits(drawn, others), seed
            if cause.id == "nodes-fragmented":
                needs = sum(role.floor * role.cpu for role in drawn.roles)
                assert needs <= sum(each.cpu for each in _left(drawn, holders)), seed
        elif cause.id in NODE_RULES:
            assert not set(NODE_RULES).isdisjoint(submit(*_nodes(drawn), _job(drawn)).modes), seed
            assert not _fits(drawn, []) or "holds it back" in cause.problem, seed
        elif cause.state == "stuck":
            assert not _fits(drawn, staying), seed
            assert _fits(drawn, [each for each in others if each in staying]), seed
        # No scheduler would have refused a job that fits today.
        seen["fits" if _fits(drawn, holders) else cause.id] += 1
    assert min(seen[each] for each in ("nodes-full", "room-never-freed", *NODE_RULES)) >= 5, seen
    assert seen["nodes-fragmented"], seen
    assert seen["unknown"] <= len(SEEDS) / 20, seen
