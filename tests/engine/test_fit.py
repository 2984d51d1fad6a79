"""The node rules on every job kind, and what they must never do. examples/nodes.py has their many cases."""

import pytest

from tests.engine import jobs
from tests.engine.kinds import KINDS, name_of
from tests.engine.nodes import (
    AUTOSCALED,
    FIXED,
    HOST,
    RACK,
    REQUIRED,
    admission_check,
    affinity,
    apart,
    expression,
    flavor,
    node,
    nodes,
    queue_of,
    racks,
    taint,
    topology,
)
from tests.engine.objects import GROUP_NAME, LOCAL_QUEUE, changed, pod_group, quota, resource, template
from tests.engine.world import CONTROLLER, World, kind_of, namespace, placed, request, submit
from webhook.config.catalog import read_record
from webhook.config.policy_file import PolicyError, parse_policy
from webhook.fit.nodes import search

POD, GANG, TOPOLOGY = "pod-fits-no-node", "gang-exceeds-nodes", "topology-not-available"
POOL = {"pool": "a"}
QUEUED = {"labels": {LOCAL_QUEUE: "lq"}}
each_kind = pytest.mark.parametrize("kind", KINDS, ids=name_of)


def node_rules(outcome):
    return {rule: mode for rule, mode in outcome.modes.items() if rule in (POD, GANG, TOPOLOGY)}


@each_kind
@pytest.mark.parametrize(
    ("policy", "said"), [(None, {POD: "warn"}), (FIXED, {POD: "deny"}), (AUTOSCALED, {})]
)
def test_a_pod_that_is_too_large(kind, policy, said):
    cluster = nodes(9, cpu=8)
    assert node_rules(submit(*cluster, *kind.make(template(cpu="9")), policy=policy)) == said
    assert node_rules(submit(*cluster, *kind.make(template(cpu="8")), policy=policy)) == {}


@each_kind
def test_a_selector_and_a_taint(kind):
    cluster = nodes(3, labels=POOL, taints=[taint()])
    for wrong in ({"nodeSelector": {"pool": "b"}, "tolerations": [taint()]}, {"nodeSelector": POOL}):
        assert node_rules(submit(*cluster, *kind.make(template(**wrong)))) == {POD: "warn"}
    assert node_rules(submit(*cluster, *kind.make(template(nodeSelector=POOL, tolerations=[taint()])))) == {}


@each_kind
def test_a_gang_that_is_too_large(kind):
    job = kind.make(template(cpu="5"))
    assert node_rules(submit(node(), *job)) == {GANG: "warn"}
    assert node_rules(submit(*nodes(3), *job)) == {}


@pytest.mark.parametrize("kind", [each for each in KINDS if "Volcano" not in each.name], ids=name_of)
def test_flavors_and_racks(kind):
    cluster = [*racks(2, 1, labels=POOL), topology(RACK), flavor("f", POOL, "hall"), *queue_of({"f": 99})]

    def rules(**pod):
        return submit(*cluster, *kind.make(template(None, **pod), **QUEUED)).modes

    assert "no-matching-flavor" in rules(nodeSelector={"pool": "b"})
    assert TOPOLOGY in rules(annotations={REQUIRED: "shelf"})
    assert (
        not {"no-matching-flavor", TOPOLOGY} & rules(nodeSelector=POOL, annotations={REQUIRED: RACK}).keys()
    )


@each_kind
def test_what_a_job_creates_costs_no_matching_of_nodes(kind, monkeypatch):
    options = {"priority_class": "high"} if kind.has_class else {}
    *context, job = kind.make(template(cpu="9"), **options)
    *between, pod = kind.descendants(job, cpu="9")
    world = World(node(), *context, job, *between, policy=FIXED)
    monkeypatch.setattr(search, "NodeSearch", None)
    # The job that a wrapper starts is a job in its own right.
    for made in (*between[bool(kind.inner) :], pod, pod_group(owner=job)):
        assert node_rules(world.submit(made, CONTROLLER)) == {}
    with pytest.raises(TypeError):
        world.submit(job)


def _wrapped(job, **metadata):
    pod_set = {"path": "template.spec.template", "replicas": job["spec"]["parallelism"]}
    spec = {"components": [{"template": job, "podSets": [pod_set]}]}
    return resource("workload.codeflare.dev/v1beta2", "AppWrapper", "wrapper", spec, **metadata)


def test_a_job_in_a_wrapper_is_judged_with_the_wrappers_queue():
    job = jobs.batch_job(1, template(None, cpu="9"))
    [finding] = submit(node(), _wrapped(job)).findings
    assert (finding.rule, finding.field) == (POD, "spec.components[0].template.spec.template.spec")

    ordered = [
        admission_check("kueue.x-k8s.io/provisioning-request"),
        *queue_of({"standard": 99}, {"check": None}),
    ]
    assert node_rules(submit(node(), *ordered, _wrapped(job, **QUEUED))) == {}
    tolerant = [node(cpu=9, taints=[taint()]), flavor("f", tolerations=[taint()]), *queue_of({"f": 99})]
    assert node_rules(submit(*tolerant, _wrapped(job, **QUEUED))) == {}
    larger = _wrapped(jobs.batch_job(2, template(None, cpu="9")), **QUEUED)
    assert node_rules(submit(*tolerant, larger)) == {GANG: "warn"}


@pytest.mark.parametrize("unknown", ["Node", "LocalQueue", "ClusterQueue", "AdmissionCheck"])
def test_what_is_unknown_proves_nothing(unknown):
    queue = [admission_check("example.com/budget"), *queue_of({"standard": 99}, {"check": None})]
    objects = node(), *queue, jobs.batch_job(1, template(None, cpu="9"), **QUEUED)
    assert submit(*objects, policy=FIXED).modes == {POD: "deny"}
    assert submit(*objects, policy=FIXED, unknown=[unknown]).modes == {}


def test_unknown_flavors_may_add_any_toleration():
    objects = node(taints=[taint()]), *queue_of({"gone": 1}), jobs.batch_job(1, template(None), **QUEUED)
    assert submit(*objects, unknown=["ResourceFlavor"]).modes == {}


def test_no_message_gives_a_nodes_name_or_values():
    labels = {"pool": "secret-pool", RACK: "secret-rack"}
    cluster = [
        node("secret-name", labels=labels),
        node("secret-2", 16, labels, [taint(value="secret-value")]),
    ]
    templates = [
        template(cpu="99"),
        template(cpu="12"),
        template(cpu="5"),
        template(nodeSelector={"pool": "secret-poo"}),
        template(affinity=affinity([expression(HOST, "In", "other")])),
        template(labels={"app": "job"}, affinity=apart({"app": "job"}, RACK)),
    ]
    for pod in templates:
        findings = submit(*cluster, jobs.volcano_job(pod=pod), policy=FIXED).findings
        assert findings
        assert not any("secret" in finding.message for finding in findings)


def test_an_update_is_denied_only_for_the_fault_that_it_adds():
    world, job = World(*nodes(3), policy=FIXED), jobs.batch_job(3, template(cpu="5"))
    larger = {"metadata": jobs.batch_job(4)["metadata"], "spec": {"parallelism": 4}}
    assert world.update(job, larger).modes == {GANG: "deny"}
    assert world.update(changed(job, larger), {"spec": {"parallelism": 5}}).modes == {GANG: "warn"}


def test_kueue_is_never_kept_from_resuming_a_job():
    flavors = [flavor("a", POOL), flavor("b", {"pool": "b"}), *queue_of({"b": 9, "a": 9})]
    world = World(node(labels=POOL), *flavors, policy=FIXED)
    job = jobs.batch_job(1, template(None), more={"suspend": True}, **QUEUED)
    assert world.submit(job).modes == {}
    resumed = {"suspend": False, "template": {"spec": {"nodeSelector": {"pool": "b"}}}}
    assert world.update(job, {"spec": resumed}, CONTROLLER).modes == {POD: "warn"}


def test_a_namespace_that_only_warns_is_not_denied():
    soft = namespace(**{"gangkeeper.io/mode": "warn"})
    assert submit(soft, node(), jobs.mpi_job(1, template(cpu="9")), policy=FIXED).modes == {POD: "warn"}


def test_the_nodes_are_indexed_again_only_when_a_lasting_fact_changes(monkeypatch):
    built = []
    make = search.NodeIndex.__init__
    monkeypatch.setattr(search.NodeIndex, "__init__", lambda *given: built.append(1) or make(*given))
    world, job = World(node()), jobs.mpi_job(1, template(cpu="9"))
    assert [world.submit(job).modes for _ in range(2)] == [{POD: "warn"}] * 2
    assert len(built) == 1

    kind, cordon = (
        kind_of(node()),
        {"unschedulable": True, "taints": [taint("node.kubernetes.io/unschedulable")]},
    )
    heartbeat = {"conditions": [{"type": "Ready", "status": "False"}], "images": [{"names": ["busybox"]}]}
    later = changed(node(), {"spec": cordon, "status": heartbeat})
    assert read_record(kind, later) == read_record(kind, node())

    store, large = world.store, read_record(kind, node("large", 9))
    store.put(large)
    assert world.submit(job).modes == {}
    store.remove(large.meta.key)
    assert world.submit(job).modes == {POD: "warn"}


@pytest.mark.parametrize(("workers_pool", "wrong_tasks"), [("b", [0, 1]), ("a", [0])])
def test_roles_that_ask_for_the_same_are_each_told_of_their_own_field(workers_pool, wrong_tasks):
    pools = {"master": "b", "worker": workers_pool}
    tasks = [jobs.task(name, 1, template(nodeSelector={"pool": pool})) for name, pool in pools.items()]
    outcome = submit(node(labels={"pool": "a"}), jobs.volcano_job(tasks=tasks))
    assert [each.field.partition(".nodeSelector")[0] for each in outcome.findings] == [
        f"spec.tasks[{index}].template.spec" for index in wrong_tasks
    ]


def test_the_autoscalers_config_map_is_read_only_when_there_is_something_to_report():
    class Watching(World):
        def get(self, key):
            asked.append(key[2])
            return super().get(key)

    for cpu, is_read in (("8", False), ("9", True)):
        asked = []
        Watching(node()).decide(request("validate", placed(jobs.mpi_job(1, template(cpu=cpu)))))
        assert ("cluster-autoscaler-status" in asked) == is_read


def test_a_job_with_more_sizes_than_can_be_matched_is_not_said_not_to_fit():
    tasks = [jobs.task(f"t{size}", 1, template(cpu=f"{size}m")) for size in range(1, 250)]
    cluster = nodes(1000, cpu=1, more={"pods": "1"})
    assert submit(*cluster, jobs.volcano_job(tasks=tasks), policy=FIXED).modes == {}
    first = jobs.task("large", 1, template(cpu="2"))
    assert submit(*cluster, jobs.volcano_job(tasks=[first, *tasks]), policy=FIXED).modes == {POD: "deny"}


def test_a_group_that_other_jobs_help_to_fill_is_not_judged_as_one_jobs():
    member = template(cpu="5", annotations={GROUP_NAME: "pg"})
    job, group = jobs.batch_job(3, member), pod_group(queue="default")
    assert submit(*nodes(2), group, job).modes == {GANG: "warn"}
    helper = jobs.batch_job(2, template(annotations={GROUP_NAME: "pg"}), name="small")
    assert submit(*nodes(2), group, helper, job).modes == {}


def test_a_mistyped_value_of_nodes_is_named():
    with pytest.raises(PolicyError, match=r'nodes has an unknown value, "fixd"\. Did you mean "fixed"'):
        parse_policy(b"nodes: fixd")


def test_each_role_that_rules_out_every_flavor_is_reported():
    elsewhere = template(None, nodeSelector={"pool": "b"})
    job = jobs.job_set(children=[jobs.replicated_job(name, 1, elsewhere) for name in ("a", "b")], **QUEUED)
    findings = submit(flavor("gpu", POOL), *queue_of({"gpu": 8}), job).findings
    assert [each.rule for each in findings] == ["no-matching-flavor"] * 2


def test_a_quota_that_two_waves_of_pods_exceed_is_reported_once():
    after = [{"name": "first", "status": "Complete"}]
    steps = [jobs.replicated_job("first", 3), jobs.replicated_job("second", 3, dependsOn=after)]
    findings = submit(quota({"pods": 2}), jobs.job_set(children=steps)).findings
    assert [each.rule for each in findings] == ["replicas-exceed-resource-quota"]


@pytest.mark.parametrize(("pool", "rules"), [("a", {}), ("b", {POD: "deny"})])
def test_sparks_selector_in_its_configuration_adds_to_the_one_in_its_spec(pool, rules):
    more = {"sparkConf": {"spark.kubernetes.node.selector.disk": "ssd"}, "nodeSelector": {"pool": pool}}
    cluster = node(labels=POOL | {"disk": "ssd"}), node("other", labels={"pool": "b", "disk": "hdd"})
    assert node_rules(submit(*cluster, jobs.spark_application(more=more), policy=FIXED)) == rules
