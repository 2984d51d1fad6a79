"""An upgrade from the last release under a stream of pods, in either order, and the way back."""

from contextlib import ExitStack

import pytest
import trustme

from tests.engine import jobs
from tests.engine.nodes import autoscaler_status, node, queue_of
from tests.engine.objects import LOCAL_QUEUE, template
from tests.faults import gangs
from tests.faults.proxy import Proxy
from tests.faults.stream import unharmed_stream
from tests.harness import ROOT, read_objects
from tests.harness.processes import wait_until
from tests.harness.registration import install_rbac, register
from tests.harness.released import extract_release
from tests.harness.webhook import Webhook

POLICY = "namespaces: [{selector: {}, allowedPriorityClasses: [high]}]"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The release's source and manifests, out of the repository's history."""
    return extract_release(tmp_path_factory.mktemp("released"), "webhook", "manifests/base")


class Install:
    """A replica of each release, of which the Service's stand-in reaches those that are in service."""

    def __init__(self, plane, released, stack):
        self.plane, self._ca = plane, trustme.CA()
        self._trees = {"old": released, "new": ROOT}
        (config := plane.directory / "policy.yaml").write_text(POLICY)
        kubeconfig = install_rbac(plane)
        self.replicas = {}
        for release, tree in self._trees.items():
            replica = Webhook(config=config, kubeconfig=kubeconfig, ca=self._ca, args=["--drain-seconds=1"])
            # `python -m` looks in the working directory first.
            replica.working_directory = tree
            stack.callback(replica.close)
            self.replicas[release] = replica
        self._service = stack.enter_context(Proxy())

    def apply_manifests(self, release):
        base = self._trees[release] / "manifests" / "base"
        self.plane.admin.apply(read_objects(base / "role.yaml")[0]).check()
        register(self.plane, self._service.port, self._ca, read_objects(base / "webhooks.yaml"))

    def add_replica(self, release):
        self.replicas[release].start()
        self._service.ports = [*self._service.ports, self.replicas[release].port]

    def remove_replica(self, release):
        self._service.ports = [port for port in self._service.ports if port != self.replicas[release].port]
        assert self.replicas[release].stop() == 0

    def validations_of_a_pod(self, job):
        """Also shows that the allow-list holds."""
        namespace = job["metadata"]["namespace"]
        forbidden = gangs.pod(gangs.unique("pod"), namespace, owner=job, priorityClassName="low")
        assert "[priority-class-not-allowed]" in self.plane.controller.create(forbidden).message
        [replica] = (each for each in self.replicas.values() if each.port in self._service.ports)
        before = replica.metric("gangkeeper_requests_total", route="validate", kind="pods")
        self.plane.controller.create(gangs.pod(gangs.unique("pod"), namespace, owner=job)).check()
        return replica.metric("gangkeeper_requests_total", route="validate", kind="pods") - before


@pytest.fixture(scope="module")
def install(released, new_control_plane):
    plane = new_control_plane(crds=False, controllers=False)
    plane.install_crds(gangs.GROUPS, gangs.QUEUES, "mpijobs.kubeflow.org")
    for name, value in (("high", 1000), ("low", 10)):
        plane.admin.create(gangs.priority_class(name, value)).check()
    with ExitStack() as stack:
        install = Install(plane, released, stack)
        install.add_replica("old")
        install.apply_manifests("old")
        yield install


@pytest.mark.parametrize("first", ["registration", "replicas"])
def test_no_injection_is_missed_and_nothing_is_wrongly_denied(install, first):
    job = install.plane.admin.create(gangs.mpi_job("probe", install.plane.create_namespace())).check()

    def change_registration(_old, new):
        with unharmed_stream(install.plane):
            install.apply_manifests(new)

    def change_replicas(old, new):
        with unharmed_stream(install.plane) as stream:
            install.add_replica(new)
            stream.flow()
            install.remove_replica(old)

    one, other = (change_registration, change_replicas)[:: 1 if first == "registration" else -1]
    validations = []
    for step, releases in [
        (one, ("old", "new")),
        (other, ("old", "new")),
        (one, ("new", "old")),
        (other, ("new", "old")),
    ]:
        step(*releases)
        validations.append(install.validations_of_a_pod(job))
    # The second call is saved whenever both are of one release.
    assert validations[1::2] == [0, 0]


def test_under_a_role_that_lacks_kinds_a_replica_is_ready_and_takes_them_as_unknown(new_control_plane):
    plane = new_control_plane(crds=False, controllers=False)
    kueue = ("clusterqueues", "localqueues", "resourceflavors", "topologies", "admissionchecks")
    others = ("mpijobs.kubeflow.org", "nodepools.karpenter.sh", "hypernodes.topology.volcano.sh")
    plane.install_crds(*others, *(f"{plural}.kueue.x-k8s.io" for plural in kueue))
    namespace = plane.create_namespace()
    for obj in (node(), *queue_of({"gone": 99})):
        plane.admin.create(obj, namespace).check()
    kubeconfig, too_large = install_rbac(plane), template(None, cpu="9")
    faulty = [jobs.mpi_job(1, too_large), jobs.batch_job(1, template(None), labels={LOCAL_QUEUE: "lq"})]

    new_kinds = ("nodes", *others[1:], "resourceflavors.kueue.x-k8s.io", "topologies.kueue.x-k8s.io")

    def apply_role(without=()):
        role = read_objects(ROOT / "manifests" / "base" / "role.yaml")[0]
        plurals = {kind.partition(".")[0] for kind in without}
        for rule in role["rules"]:
            rule["resources"] = [each for each in rule["resources"] if each not in plurals]
        plane.admin.apply(role | {"rules": [rule for rule in role["rules"] if rule["resources"]]}).check()

    def warnings():
        return "".join(
            each for job in faulty for each in plane.admin.create(job, namespace, dry_run=True).warnings
        )

    def is_refused():
        return (
            plane.client(plane.service_account_token("gangkeeper-system", "gangkeeper")).get(node()).status
            == 403
        )

    apply_role(without=new_kinds)
    wait_until(is_refused, "the smaller role to take effect")
    with Webhook(kubeconfig=kubeconfig) as replica:
        register(plane, replica.port, replica.ca)
        assert replica.is_ready()
        for kind in new_kinds:
            assert replica.metric("gangkeeper_cache_state", kind=kind, state="forbidden") == 1, kind
        assert warnings() == ""
        assert replica.metric("gangkeeper_requests_total", route="validate") >= len(faulty)

        # The same replica learns them once the new role is applied.
        apply_role()
        wait_until(
            lambda: "[pod-fits-no-node]" in (said := warnings()) and "[queue-inactive]" in said, "both rules"
        )

        # Under that role it can also read the autoscaler's ConfigMap, and then says nothing of nodes.
        plane.admin.create(autoscaler_status()).check()
        replica.kill()
        replica.start()
        wait_until(lambda: "[queue-inactive]" in warnings(), "the new replica to be called")
        assert "[pod-fits-no-node]" not in warnings()
