"""Host ports, pod affinity, spread constraints and volumes."""

from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.filters import (
    APP,
    ZONE,
    bound,
    claim,
    driver,
    listening,
    mounting,
    near,
    spread,
    storage_class,
    uncached_volcano,
    volume,
    zones,
)
from tests.engine.nodes import FIXED, HOST, apart, flavor, node, nodes, queue_of, taint
from tests.engine.objects import LOCAL_QUEUE, container, template, volcano_config

POD, GANG, VOLUME = "pod-fits-no-node", "gang-exceeds-nodes", "volume-not-ready"
ONCE, ONE_POD = "ReadWriteOnce", "ReadWriteOncePod"
NFS = {"nfs": {"server": "files.example.com", "path": "/"}}
# Zone b has a node that no pod can use.
LOPSIDED = [*zones(3), node("b", labels={ZONE: "b"}, taints=[taint()])]


def gang(pods=3, labels=APP, **spec):
    return jobs.volcano_job(pods, minimum=pods, pod=template(labels=labels, **spec))


def alone(pods, minimum=None, **spec):
    return jobs.volcano_job(
        minimum=minimum or pods, tasks=[jobs.task("worker", pods, template(labels=APP, **spec))]
    )


def two_roles(first, second, pods=(1, 2)):
    tasks = [
        jobs.task(name, *each)
        for name, *each in zip(("master", "worker"), pods, (first, second), strict=True)
    ]
    return jobs.volcano_job(minimum=sum(pods), tasks=tasks)


@example(GANG, 3, 2, "have room for 2, given host port 29500. Do without that host port,", "deny", FIXED)
def one_port_on_each_node(pods):
    return [*nodes(2), gang(pods, **listening())]


@example(GANG, True, False, "given host port 80")
def the_hosts_network_makes_a_port_the_hosts(on_host):
    return [*nodes(2), gang(**listening(80, on_host=True) | {"hostNetwork": on_host})]


@example(GANG, "TCP", "UDP", "given host port 29500")
def two_roles_clash_on_one_protocol(protocol):
    return [*nodes(2), two_roles(template(**listening()), template(**listening(protocol=protocol)))]


@example(GANG, "0.0.0.0", "10.0.0.2", "given host port 29500")
def and_on_one_address(address):
    return [
        node(),
        two_roles(*(template(**listening(hostIP=each)) for each in ("10.0.0.1", address)), (1, 1)),
    ]


@example(GANG, "Always", None, "given host port 9090")
def a_sidecars_port_counts(restart):
    sidecar = container("metrics", ports=[{"containerPort": 9090, "hostPort": 9090}])
    return [*nodes(2), gang(initContainers=[sidecar | ({"restartPolicy": restart} if restart else {})])]


@example(
    GANG,
    3,
    2,
    'room for 2, given its pod affinity on "topology.kubernetes.io/zone". This assumes',
    "warn",
    FIXED,
)
def no_zone_holds_them(pods):
    return [*zones(2, 2), gang(pods, cpu="8", **near())]


@example(GANG, "job", "other", "given its pod affinity")
def by_the_label_that_the_operator_adds(name):
    return [*zones(2, 2), gang(labels=None, cpu="8", **near({"volcano.sh/job-name": name}))]


@example(GANG, "3", "2", f'given its pod affinity on "{HOST}"')
def no_node_holds_them(cpu):
    return [*nodes(3), gang(cpu=cpu, **near(key=HOST))]


@example(GANG, {}, {"namespaceSelector": {}}, "given its pod affinity")
def pods_of_other_namespaces_may_match(term):
    return [*zones(2, 2), gang(cpu="8", **near(**term))]


@example(GANG, 1, 2, "given its pod affinity")
def workers_follow_their_one_master(masters):
    master = template(cpu="8", labels={"role": "master"})
    return [*zones(2, 2), two_roles(master, template(cpu="8", **near({"role": "master"})), (masters, 2))]


@example(GANG, {"app": "other"}, APP, "given its pod affinity")
def a_role_without_the_affinity_may_open_another_zone(labels):
    return [*zones(2, 2), two_roles(template(labels=labels), template(cpu="7", labels=APP, **near()), (1, 3))]


@example(
    POD, "rack", ZONE, 'affinity has the topologyKey "rack", but no usable node … spec.affinity.podAffinity'
)
def an_affinitys_key(key):
    return [*zones(3), gang(**near({"app": "cache"}, key))]


@example(POD, "DoNotSchedule", "ScheduleAnyway", 'spread constraint has the topologyKey "rack"')
def a_spreads_key(otherwise):
    return [*zones(3), gang(**spread(key="rack", whenUnsatisfiable=otherwise))]


@example(
    GANG, 2, 3, 'room for 2, given its spread constraint on "topology.kubernetes.io/zone"', "warn", FIXED
)
def an_empty_zone_holds_back_the_others(skew):
    return [*LOPSIDED, gang(**spread(maxSkew=skew))]


@example(GANG, 4, 3, "room for 3, given that Volcano spreads in one pass. … predicateErrorCacheEnable")
def volcano_comes_back_to_no_zone(pods):
    return [volcano_config(), *zones(2, 2), alone(pods, **spread())]


@example(GANG, [volcano_config()], [uncached_volcano()], "that Volcano spreads in one pass")
def unless_its_cache_is_off(config):
    return [*config, *zones(2, 2), alone(6, **spread())]


@example(GANG, [volcano_config()], [], "that Volcano spreads in one pass")
def or_its_configuration_is_unread(config):
    return [*config, *zones(2, 2), alone(6, **spread())]


@example(GANG, 6, 2, "that Volcano spreads in one pass")
def or_the_rest_may_follow_later(minimum):
    return [volcano_config(), *zones(2, 2), alone(6, minimum, **spread())]


@example(GANG, 50, 51, "that Volcano spreads in one pass")
def or_it_has_too_many_nodes_to_try_them_all(size):
    return [volcano_config(), *zones(50, size), alone(6, **spread())]


@example(GANG, "Ignore", "Honor", "given its spread")
def unless_the_selector_leaves_it_out(policy):
    return [*LOPSIDED, gang(nodeSelector={ZONE: "a"}, **spread(nodeAffinityPolicy=policy))]


@example(GANG, 3, 2, "room for 2, given its spread")
def too_few_domains_count_as_an_empty_one(domains):
    return [*zones(2, 2), gang(**spread(minDomains=domains))]


@example(GANG, ["volcano.sh/job-name"], ["volcano.sh/task-index"], "given its spread")
def a_key_that_may_differ_for_each_pod(keys):
    return [*LOPSIDED, gang(**spread(matchLabelKeys=keys))]


@example(GANG, 4, 3, "room for 3, given its spread")
def with_one_pod_to_a_node(pods):
    return [*zones(4, 1), gang(pods, affinity=apart(APP), **spread())]


@example(GANG, {"app": "other"}, APP, "given its spread")
def another_role_may_fill_the_empty_zone(labels):
    master = template(labels=labels, tolerations=[taint()])
    return [*LOPSIDED, two_roles(master, template(labels=APP, **spread()))]


@example(GANG, ("f",), ("f", "g"), "given its spread")
def a_flavor_that_is_yet_to_be_chosen_may_narrow_the_domains(names):
    flavors = [flavor("f"), flavor("g", {ZONE: "a"}), *queue_of(dict.fromkeys(names, 99))]
    pods = template(None, labels=APP, **spread())
    return [*LOPSIDED, *flavors, jobs.batch_job(3, pods, labels={LOCAL_QUEUE: "lq"})]


@example(POD, "volcano", "kai-scheduler", "spread constraint has the topologyKey")
def kai_enforces_no_spread(scheduler):
    return [*zones(3), jobs.batch_job(3, template(scheduler, **spread(key="rack")))]


@example(
    POD,
    "b",
    "a",
    'claim "data" can\'t be mounted on any node that the pod may use. … claimName',
    "deny",
    FIXED,
)
def a_volume_in_another_zone(zone):
    return [*zones(3), *bound(zone=zone), gang(**mounting())]


@example(POD, "b", "a", "can't be mounted")
def two_volumes_in_two_zones(zone):
    return [*zones(3, 3), *bound(zone="a"), *bound("more", zone=zone), gang(**mounting("data", "more"))]


@example(POD, "b__c", "b__a", "can't be mounted")
def by_the_volumes_older_label(listed):
    return [*zones(3), *bound(labels={"failure-domain.beta.kubernetes.io/zone": listed}), gang(**mounting())]


@example(GANG, "b", "a", 'room for 1, given where claim "data" can be mounted')
def the_volumes_zone_is_too_small(zone):
    job = two_roles(template(cpu="8"), template(cpu="8"))
    job["spec"]["volumes"] = [{"mountPath": "/data", "volumeClaimName": "data"}]
    return [*zones(3, 1), *bound(zone=zone), job]


@example(POD, "Bound", "Available", "can't be mounted")
def a_class_makes_volumes_elsewhere_and_has_none_free(phase):
    made = [
        storage_class(zone="b"),
        volume(phase=phase, storageClassName="fast"),
        claim(storageClassName="fast"),
    ]
    return [*zones(3), *made, gang(**mounting())]


@example(
    GANG,
    "3",
    "2",
    'room for 2, given that volume claim "data" attaches to one node. This assumes',
    "warn",
    FIXED,
)
def one_node_has_to_hold_all_that_mount_it(cpu):
    return [*nodes(3), *bound(mode=ONCE), gang(cpu=cpu, **mounting())]


@example(GANG, True, False, "attaches to one node")
def unless_its_driver_attaches_nothing(attaches):
    return [*nodes(3), driver(attaches), *bound(mode=ONCE), gang(cpu="8", **mounting())]


@example(GANG, {}, NFS, "attaches to one node")
def or_it_is_a_file_share(source):
    return [*nodes(3), *bound(mode=ONCE, **source), gang(cpu="8", **mounting())]


@example(VOLUME, 2, 1, 'Claim "data" is ReadWriteOncePod, and 2 pods need it at once.')
def a_claim_for_one_pod(pods):
    return [*bound(mode=ONE_POD), gang(pods, **mounting())]


@example(VOLUME, {}, NFS, "is ReadWriteOncePod")
def which_volcano_doesnt_check(source):
    return [*bound(mode=ONE_POD, **source), gang(**mounting())]


@example(VOLUME, "fsat", "fast", 'Claim "data" names StorageClass "fsat", which doesn\'t exist, so the pods')
def a_class_that_is_missing(name):
    return [storage_class(), claim(storageClassName=name), gang(**mounting())]


@example(VOLUME, "other", "local", "which has no provisioner and no volumes")
def a_class_without_a_provisioner(name):
    made = [storage_class("local", "kubernetes.io/no-provisioner"), volume(storageClassName=name)]
    return [*made, claim(storageClassName="local"), gang(**mounting())]


@example(VOLUME, "other", "data", "which doesn't exist")
def a_volume_may_be_reserved_for_it(name):
    reserved = volume(phase="Available", claimRef={"namespace": "team", "name": name})
    return [reserved, claim(storageClassName="manual"), gang(**mounting())]


@example(VOLUME, "", None, "has no StorageClass, and every volume has one")
def no_class_at_all(name):
    return [claim(storageClassName=name), gang(**mounting())]


@example(VOLUME, "gone", "pv", "names a volume that doesn't exist")
def a_volume_that_is_missing(name):
    return [volume(), claim(volumeName=name), gang(**mounting())]
