"""A stage while it runs: the control plane, the stand-ins and the real programs."""

import itertools
from contextlib import ExitStack
from functools import cached_property

import urllib3

from tests.conformance.build.cluster import CLASSES, priority_class
from tests.conformance.documents import dig
from tests.conformance.live.kubelet import Kubelet
from tests.conformance.live.mirror import Mirror
from tests.conformance.live.pod_network import PodNetwork
from tests.conformance.live.tap import Tap
from tests.conformance.programs.kubernetes import SECOND_PROFILE, NewKubernetes
from tests.conformance.programs.program import Host, require_loopback
from tests.harness.api import ref
from tests.harness.control_plane import CONTROLLERS, ControlPlane
from tests.harness.kubernetes import Kubernetes
from tests.harness.processes import wait_until

BUILT_IN = {
    "v1": [
        "Namespace",
        "Node",
        "Pod",
        "ResourceQuota",
        "LimitRange",
        "ServiceAccount",
        "PersistentVolumeClaim",
        "PersistentVolume",
    ],
    "storage.k8s.io/v1": ["StorageClass", "CSIDriver"],
    "apps/v1": ["Deployment", "ReplicaSet", "StatefulSet"],
    "batch/v1": ["Job", "CronJob"],
    "node.k8s.io/v1": ["RuntimeClass"],
    "resource.k8s.io/v1": ["DeviceClass", "ResourceSlice", "ResourceClaimTemplate", "ResourceClaim"],
    "scheduling.k8s.io/v1": ["PriorityClass"],
}
_MORE_CONTROLLERS = (
    "cronjob",
    "resourcequota",
    "resourceclaim-controller",
    "root-ca-cert-publisher",
    "persistentvolume-binder",
)


def _with_two_profiles(host):
    """With this file, kube-scheduler ignores its flags for the connection."""
    config = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "clientConnection": {"kubeconfig": str(host.kubeconfig), "qps": 200, "burst": 400},
        "profiles": [{"schedulerName": name} for name in ("default-scheduler", SECOND_PROFILE)],
    }
    return host.write("scheduler.yaml", config)


class Plane(ControlPlane):
    def revision(self):
        """etcd's, which orders the resourceVersions of all kinds."""
        answer = urllib3.request("POST", f"{self._etcd_url}/v3/kv/range", json={"key": "AA=="})
        return int(answer.json()["header"]["revision"])


class Venue:
    def __init__(self, programs, releases, logs, patience):
        self.programs, self.releases, self.logs, self.patience = programs, releases, logs, patience
        self.cleanup = ExitStack()
        self.faults = []
        self.outside_status = []
        """Functions from a play's pods to what a program keeps outside the API server, as objects."""
        self._processes = []
        self._numbers = itertools.count(1)
        self._served = {}

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.cleanup.close()
            raise
        return self

    def __exit__(self, *_):
        self.cleanup.close()

    @cached_property
    def tap(self):
        return Tap(self)

    def new_play_id(self):
        return f"play-{next(self._numbers):04}"

    def adopt(self, process):
        self._processes.append(process)
        self.cleanup.callback(process.end)

    def dismiss(self, process):
        self._processes.remove(process)
        process.end()

    def process(self, name):
        """Such as `volcano.vc-scheduler`."""
        [found] = (each for each in self._processes if each.log_file.stem == name)
        return found

    def require_health(self):
        """What is seen beside a dead program proves nothing."""
        for process in self._processes:
            if process.poll() is not None:
                raise RuntimeError(f"{process.log_file.stem} exited: {process.log_file.read_text()[-1500:]}")
            require_loopback(process)
        if self.faults:
            raise RuntimeError(self.faults[0])

    def served(self, programs):
        """The kinds that a cluster with only these programs has, by API version."""
        served = {version: list(kinds) for version, kinds in BUILT_IN.items()}
        for version, kind in (each for program in programs for each in self._served[program.name]):
            served.setdefault(version, []).append(kind)
        return served

    def versions(self, programs):
        kubernetes = self.plane.admin.request("GET", "/version").check()["gitVersion"]
        own = {program.name: self.releases[program.name].version for program in programs}
        return {"kube-apiserver": kubernetes, "kube-scheduler": kubernetes} | own

    def patches(self, programs):
        return {each.name: patches for each in programs if (patches := self.releases[each.name].patches)}

    def _start(self):
        self.logs.mkdir(parents=True, exist_ok=True)
        newer = next((each for each in self.programs if isinstance(each, NewKubernetes)), None)
        kubernetes = newer.build(self.releases[newer.name]) if newer else Kubernetes()
        self.plane = self.cleanup.enter_context(Plane(crds=False, controllers=False, kubernetes=kubernetes))
        self.pod_network = PodNetwork()
        self.cleanup.callback(self.pod_network.close)
        # CRDs first: the garbage collector and several programs look for kinds only when they start.
        for program in self.programs:
            definitions = program.definitions(self.releases[program.name])
            self._served[program.name] = [self._install(crd) for crd in definitions]
        if newer:
            self._served[newer.name] = kubernetes.workload_kinds
        for version, kind in itertools.chain(*self._served.values()):
            wait_until(
                lambda found=(version, kind): self.plane.admin.resource(*found), f"{kind} to be served"
            )
        for name, value in CLASSES.items():
            self.plane.admin.create(priority_class(name, value)).check()
        self._start_kubernetes()
        self._start_stand_ins()
        for program in self.programs:
            program.start(Host(self, program.name, program.namespace, self.releases[program.name]))

    def _start_stand_ins(self):
        self.mirror = Mirror(self.plane)
        self.cleanup.callback(self.mirror.close)
        self.kubelet = Kubelet(self.plane.admin, self.mirror)
        for version, kinds in self.served(self.programs).items():
            for kind in [*kinds, *(["ConfigMap", "Event"] if version == "v1" else [])]:
                self.mirror.watch(version, kind)

    def _install(self, crd):
        spec = crd["spec"]
        [stored] = (version for version in spec["versions"] if version["storage"])
        if dig(spec, "conversion", "strategy") == "Webhook":
            spec["versions"] = [stored]
            del spec["conversion"]
        self.plane.admin.create(crd).check()
        return f"{spec['group']}/{stored['name']}", spec["names"]["kind"]

    def _start_kubernetes(self):
        host = Host(self, "kubernetes", "kube-system")
        common = (
            f"--kubeconfig={host.kubeconfig}",
            "--secure-port=0",
            "--leader-elect=false",
            "--kube-api-qps=200",
            "--kube-api-burst=400",
        )
        kubernetes = self.plane.kubernetes
        scheduler, manager = "kube-scheduler", "kube-controller-manager"
        profiles = [f"--config={_with_two_profiles(host)}"] if kubernetes.workload_kinds else []
        host.run(kubernetes.program(scheduler), *common, *kubernetes.flags(scheduler), *profiles)
        # YuniKorn trusts only kube-system's service accounts to pass on a job's user.
        host.run(
            kubernetes.program(manager),
            *common,
            *kubernetes.flags(manager),
            f"--controllers={','.join([CONTROLLERS, *_MORE_CONTROLLERS, *kubernetes.controllers])}",
            "--use-service-account-credentials",
        )
        made_by_a_controller = ref("v1", "ServiceAccount", "default", "kube-public")
        wait_until(lambda: self.plane.admin.get(made_by_a_controller).ok, "kube-controller-manager", 120)
