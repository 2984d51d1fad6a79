"""What `why` makes of host ports, pod affinity, spread constraints and volumes."""

import json
import random

import pytest

from tests.conformance.documents import merged
from tests.engine import filters, random_filters
from tests.engine.filters import APP, ZONE, listening, mounting, near, spread
from tests.engine.nodes import HOST
from tests.offline.commands import run_json
from tests.snapshot.corpus import as_snapshot, pared
from tests.why import scenes
from tests.why.scenes import NAMESPACE, NO_CPU, event, job, obj, pod, pods_of, template, volcano_group

PORTS = "0/2 nodes are available: 2 node(s) didn't have free ports for the requested pod ports."
AFFINITY = "0/2 nodes are available: 1 node(s) didn't match pod affinity rules."
SPREAD = "0/2 nodes are available: 2 node(s) didn't match pod topology spread constraints."
ONE_POD = "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use"
WAITS = ("nodes-full", "nodes-fragmented")


def node(name, cpu=4):
    """The first letter of its name is its zone."""
    return scenes.node(name, cpu, metadata={"labels": {ZONE: name[0], HOST: name}})


A, B = node("a1"), node("b1")


def gang(name="train", cpu=1, placed=(), waiting=2, said=NO_CPU, labels=APP, **spec):
    made, *rest = scenes.gang(name, cpu, placed, waiting, said, **spec)
    labelled = {"metadata": {"labels": labels}}
    return [
        merged(made, {"spec": {"template": labelled}}),
        rest[0],
        *(merged(each, labelled) for each in rest[1:]),
    ]


def running(*nodes, name="rival", labels=None, **options):
    return gang(name, placed=nodes, waiting=0, labels=labels or {"app": name}, **options)


def service(on, labels=None, **spec):
    deployment, replicas, its_pod = scenes.service("cache", 1, on)
    return [deployment, replicas, merged(its_pod, {"metadata": {"labels": labels}, "spec": spec})]


def stored(*objects):
    in_team = {"metadata": {"namespace": NAMESPACE}}
    return [merged(each, in_team) if each["kind"] == "PersistentVolumeClaim" else each for each in objects]


def ask(objects):
    [result] = run_json("why", "train", "-n", NAMESPACE, "--objects=-", stdin=as_snapshot(objects, "json"))[
        "results"
    ]
    return result | {"evidence": None}


def why(*objects):
    """It also requires the same answer of a snapshot."""
    result = ask(stored(*objects))
    assert ask(pared(stored(*objects))) == result
    return result


def blame(*objects):
    result = why(*objects)
    cause = "wait" if result["cause"] in WAITS else result["cause"]
    return result["state"], cause, [each["name"] for each in result["blockedBy"]]


WAITS_FOR_THE_RIVAL, UNKNOWN = ("waiting", "wait", ["rival"]), ("unknown", "unknown", [])


class TestHostPorts:
    def test_it_names_the_job_that_has_the_port_and_not_its_neighbour(self):
        others = [*running("a1", **listening()), *running("a1", "b1", name="bystander", **listening(80))]
        result = why(A, B, *others, *gang(said=PORTS, **listening(on_host=True)))
        assert (result["state"], result["cause"]) == ("waiting", "nodes-full")
        assert "given host port 29500. The room that it needs is held by Job rival." in result["message"]

    @pytest.mark.parametrize("port", [{"protocol": "UDP"}, {"hostIP": "10.0.0.2"}])
    def test_another_protocol_or_address_is_not_in_the_way(self, port):
        ours = gang(said=PORTS, **listening(hostIP="10.0.0.1"))
        assert blame(A, B, *running("a1", **listening(**port)), *ours) == UNKNOWN

    def test_a_service_never_gives_it_up(self):
        answer = blame(A, B, *service("a1", **listening()), *gang(said=PORTS, **listening()))
        assert answer == ("stuck", "room-never-freed", ["cache"])

    def test_nor_does_a_daemon_set(self):
        agent = pod("agent", obj("apps/v1", "DaemonSet", "agent"), template(**listening()), node="a1")
        result = why(A, agent, *gang(waiting=1, said=PORTS, **listening()))
        assert (result["state"], result["cause"]) == ("stuck", "pod-fits-no-node")
        assert "needs host port 29500, which is taken on every node" in result["message"]

    def test_its_own_pods_keep_theirs(self):
        result = why(A, B, *gang(placed=("a1", "b1"), waiting=1, said=PORTS, **listening()))
        assert (result["state"], result["cause"]) == ("stuck", "gang-exceeds-nodes")
        assert "host port 29500" in result["message"]


class TestAffinity:
    def test_it_waits_for_a_zone_to_clear(self):
        others = [*running("a1", cpu=1), *running("b1", name="larger", cpu=2)]
        assert blame(A, B, *others, *gang(cpu=2, **near())) == WAITS_FOR_THE_RIVAL

    def test_the_first_pod_may_go_to_a_zone_that_is_too_small(self):
        result = why(A, node("b1", 2), *running("a1"), *running("b1", name="more"), *gang(cpu=2, **near()))
        assert result["state"] == "unknown"
        assert "first pod's choice" in result["message"]

    def test_once_it_has_the_gang_is_stuck(self):
        result = why(A, node("b1", 2), *gang(cpu=2, placed=("b1",), waiting=1, said=AFFINITY, **near()))
        assert result["state"] == "stuck"
        assert "affinity" in result["message"]

    def test_beside_a_service_only_that_zone_counts(self):
        cache, ours = service("a1", {"app": "cache"}), near({"app": "cache"})
        assert blame(A, B, *cache, *running("a1", cpu=2), *gang(**ours)) == WAITS_FOR_THE_RIVAL
        assert blame(A, B, *cache, *gang(cpu=3, **ours))[:2] == ("stuck", "gang-exceeds-nodes")

    def test_beside_a_job_that_will_end_nothing_is_proved(self):
        assert blame(A, B, *running("a1", cpu=3), *gang(**near({"app": "rival"}))) == UNKNOWN

    def test_a_job_with_the_same_label_draws_it_to_a_full_zone(self):
        rival = running("a1", cpu=4, labels=APP)
        assert blame(A, B, *rival, *gang(said=AFFINITY, **near())) == WAITS_FOR_THE_RIVAL

    def test_it_may_span_the_zones_in_which_that_job_is(self):
        assert blame(A, B, *running("a1", "b1", labels=APP), *gang(cpu=3, **near())) == UNKNOWN

    def test_a_selector_that_matches_nothing(self):
        ours = gang(said=AFFINITY, **near({"app": "cahce"}))
        result = why(A, *service("a1", {"app": "cache"}), *ours)
        assert (result["state"], result["cause"]) == ("stuck", "pod-fits-no-node")
        assert "selects no pod in its namespace" in result["message"]
        assert blame(A, job("later", spec={"suspend": True}), *ours) == UNKNOWN


class TestSpread:
    def test_it_blames_the_holder_in_the_zone_that_it_needs(self):
        others = [*running("b1", cpu=4), *running("a1", name="bystander")]
        assert blame(A, B, *others, *gang(said=SPREAD, **spread())) == WAITS_FOR_THE_RIVAL

    def test_volcano_may_not_come_back_to_a_zone(self):
        cluster = A, B, *running("b1", cpu=4), *gang(waiting=4, said=SPREAD, **spread())
        assert blame(*cluster) == UNKNOWN
        assert blame(filters.uncached_volcano(), *cluster) == WAITS_FOR_THE_RIVAL

    def test_a_zone_that_is_too_small(self):
        nodes = node("a1", 16), node("b1", 1)
        assert blame(*nodes, *gang(cpu=2, said=SPREAD, **spread()))[:2] == ("stuck", "gang-exceeds-nodes")

    def test_unless_another_jobs_pod_counts_there(self):
        others = running("b1", labels=APP), running("a1", name="full", cpu=4)
        assert blame(A, node("b1", 1), *others[0], *others[1], *gang(cpu=2, **spread())) == UNKNOWN

    def test_or_a_services(self):
        others = filters.uncached_volcano(), *service("b1", APP), *running("a1", cpu=4)
        assert blame(A, node("b1", 1), *others, *gang(cpu=2, **spread())) == WAITS_FOR_THE_RIVAL

    def test_it_waits_for_the_pods_that_the_constraint_counts(self):
        rival, ours = running("a1", labels=APP), gang(cpu=2, waiting=1, said=SPREAD, **spread())
        assert blame(A, node("b1", 1), *rival, *ours) == WAITS_FOR_THE_RIVAL

    def test_pods_that_take_turns_wait_for_their_own(self):
        made = job(pod=template(metadata={"labels": APP}, **spread()))
        pods = [*pods_of(made, 1, node="a1"), *pods_of(made, 1, start=1, said=SPREAD)]
        assert blame(A, node("b1", 0), made, *pods) == ("waiting", "wait", [])

    def test_a_job_that_a_queue_holds_is_judged_by_its_template(self):
        made, group, *_ = gang(cpu=2, **spread())
        held = merged(group, {"status": {"phase": "Pending"}})
        assert blame(node("a1", 16), node("b1", 1), made, held)[:2] == ("stuck", "gang-exceeds-nodes")


class TestVolumes:
    def test_it_waits_for_the_volumes_zone(self):
        others = [*running("a1", cpu=4), *filters.bound(zone="a")]
        assert blame(A, B, *others, *gang(**mounting())) == WAITS_FOR_THE_RIVAL

    def test_each_pod_may_have_a_claim_of_its_own(self):
        made, group, *pods = gang(cpu=3, volumes=[{"name": "own", "ephemeral": {"volumeClaimTemplate": {}}}])

        def claims(*zones):
            named = zip(("train-0-own", "train-1-own"), zones, strict=True)
            return [each for name, zone in named for each in filters.bound(name, "ReadWriteOnce", zone=zone)]

        assert (
            blame(A, B, *running("a1", cpu=4), *claims("a", "b"), made, group, *pods) == WAITS_FOR_THE_RIVAL
        )
        assert blame(A, B, *claims("a", "a"), made, group, *pods)[:2] == ("stuck", "gang-exceeds-nodes")

    def test_pods_that_share_a_disk_may_be_sent_to_two_nodes(self):
        assert (
            blame(A, *running("a1", cpu=4), *filters.bound(mode="ReadWriteOnce"), *gang(**mounting()))
            == UNKNOWN
        )

    def test_a_claim_for_one_pod(self):
        claim, ours = filters.bound(mode="ReadWriteOncePod"), gang(waiting=1, said=ONE_POD, **mounting())
        assert blame(A, *claim, *running("a1", **mounting()), *ours) == WAITS_FOR_THE_RIVAL
        assert blame(A, *claim, *service("a1", **mounting()), *ours) == (
            "stuck",
            "room-never-freed",
            ["cache"],
        )

    @pytest.mark.parametrize(
        ("others", "expected"),
        [
            ([], ("stuck", "volume-not-ready", [])),
            (running("b1", **mounting()), ("waiting", "pods-starting", ["rival"])),
            (service("b1", **mounting()), ("stuck", "room-never-freed", ["cache"])),
        ],
    )
    def test_a_disk_that_is_attached_to_another_node(self, others, expected):
        *ours, last = gang(placed=("a1",) if others else ("b1", "a1"), waiting=0, **mounting())
        last["status"]["phase"] = "Pending"
        refused = event(last, "FailedAttachVolume", 'Multi-Attach error for volume "pv-data"')
        cluster = A, B, *filters.bound(mode="ReadWriteOnce"), *others, *ours, last
        assert blame(*cluster, refused) == expected
        assert blame(*cluster) == ("waiting", "pods-starting", [])

    @pytest.mark.parametrize(
        ("since", "answer", "state"),
        [
            ("17:49", None, "stuck"),
            ("17:51", None, "unknown"),
            ("17:00", "Provisioning", "unknown"),
            ("17:00", "ProvisioningFailed", "unknown"),
        ],
    )
    def test_a_provisioner_that_says_nothing(self, since, answer, state):
        claim = merged(filters.claim(storageClassName="fast"), {"metadata": {"uid": "claim"}})
        asked = merged(
            event(claim, "ExternalProvisioning", ""),
            {"metadata": {"creationTimestamp": f"2026-12-25T{since}:00Z"}},
        )
        events = [asked, *([event(claim, answer, "")] if answer else [])]
        result = why(A, filters.storage_class(), claim, *events, *gang(said="binding volumes", **mounting()))
        assert result["state"] == state
        assert 'Claim "data"' in result["message"]


@pytest.mark.parametrize(
    "as_saved",
    [
        {
            "hostNetwork": True,
            "containers": [template(2)["spec"]["containers"][0] | {"ports": [{"hostPort": 80}]}],
        },
        {"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{}]}}},
        {"topologySpreadConstraints": [{"whenUnsatisfiable": "DoNotSchedule"}]},
        {"volumes": [{"persistentVolumeClaim": {}}]},
        mounting(),
    ],
)
def test_what_an_older_snapshot_left_out_proves_no_wait(as_saved):
    cluster = A, *running("a1", cpu=4), obj("v1", "PersistentVolumeClaim", "data")
    assert blame(*cluster, *gang(cpu=2)) == WAITS_FOR_THE_RIVAL
    assert blame(*cluster, *gang(cpu=2, **as_saved)) == UNKNOWN


def test_a_snapshot_keeps_only_the_labels_that_are_selected():
    rival = running("a1", labels={"app": "cache", "customer": "acme"})
    saved = json.dumps(pared([*rival, *gang(**near({"app": "cache"}))]))
    assert '"cache"' in saved
    assert "acme" not in saved
    assert '"cache"' not in json.dumps(pared([*rival, *gang()]))


def _drawn_cluster(seed):
    """A random gang, and rivals that each fill a node or have the port on it."""
    chance, drawn = random.Random(seed), random_filters.trial(f"why-{seed}")
    nodes, rivals, held = [], [], {}
    for index, each in enumerate(drawn.machines):
        labels = each.labels("example.com/zone") | {HOST: f"n{index}"}
        nodes.append(
            scenes.node(
                f"n{index}",
                each.cpu,
                metadata={"labels": labels},
                spec={"taints": random_filters.taints(each)},
            )
        )
        if chance.random() < 0.7:
            port = chance.choice((None, (29500, "TCP", "")))
            role = random_filters.Role(1, chance.randint(1, each.cpu), "", port, False, False, "", None, "")
            held[f"rival-{index}"] = role, index
            rivals += running(f"n{index}", name=f"rival-{index}", **role.spec(""))
    group, pods = volcano_group("train", drawn.pods), []
    for number, role in enumerate(drawn.roles):
        of = merged(
            scenes.in_volcano_group("train"),
            {"metadata": {"labels": role.labels}, "spec": role.spec("example.com/zone")},
        )
        pods += [pod(f"train-{number}-{each}", of=of, said=NO_CPU) for each in range(role.pods)]
    return drawn, held, stored(*nodes, *rivals, *random_filters.volumes(drawn, "pv"), group, *pods)


def test_each_answer_holds_against_a_search_of_every_placement():
    states = []
    for seed in range(150):
        drawn, held, objects = _drawn_cluster(seed)
        # With its cache of refusals on, fewer waits can be proved on Volcano.
        result = ask([*objects, filters.uncached_volcano()] if seed % 3 else objects)
        states.append(result["state"])
        if result["state"] == "stuck":
            assert not random_filters.can_be_placed(drawn, ("one-pod",)), seed
        elif result["state"] == "waiting":
            blamed = {each["name"] for each in result["blockedBy"]}
            staying = [its for name, its in held.items() if name not in blamed]
            assert random_filters.can_be_placed(drawn, ("one-pod",), staying), seed
    assert states.count("stuck") > 50
    assert states.count("waiting") > 15
