"""The gang schedulers."""

from dataclasses import dataclass
from functools import partial

import yaml

from tests.conformance.documents import merged
from tests.conformance.programs.program import Program
from tests.conformance.programs.yunikorn_rest import applications, is_up
from tests.harness.api import ref
from tests.harness.processes import free_port, wait_until
from tests.harness.registration import ADMISSION


@dataclass(frozen=True)
class Volcano(Program):
    name = "volcano"
    namespace = "volcano-system"
    binaries = ("vc-scheduler", "vc-controller-manager", "vc-webhook-manager")
    kinds = ("Job.batch.volcano.sh", "CronJob.batch.volcano.sh")

    actions: str = ""
    """In place of the shipped ones."""
    plugins: tuple[tuple[str, dict | None], ...] = ()
    """A shipped plugin's name, and the entry that replaces it. None removes it."""
    request_rate: int | None = 200
    """What each of its programs may send a second. None leaves their own limits."""
    scheduler_flags: tuple[str, ...] = ()

    caches_refusals: bool = True

    def start(self, host):
        conf = self._configuration(
            host.shipped_config("volcano-scheduler-configmap", "volcano-scheduler.conf")
        )
        config_map = ref("v1", "ConfigMap", "volcano-scheduler-configmap", self.namespace)
        host.admin.create(config_map | {"data": {"volcano-scheduler.conf": conf}}).check()
        shipped = host.release.object("Deployment", "volcano-admission")["spec"]["template"]["spec"]
        rate = self.request_rate
        limits = (f"--kube-api-qps={rate}", f"--kube-api-burst={2 * rate}") if rate else ()
        common = (f"--kubeconfig={host.kubeconfig}", *limits)
        host.register_webhooks()
        host.run(
            "vc-webhook-manager",
            *common,
            *(flag for flag in shipped["containers"][0]["args"] if flag.startswith("--enabled-admission")),
            "--listen-address=127.0.0.1",
            f"--port={host.port}",
            f"--webhook-url=https://127.0.0.1:{host.port}",
            f"--tls-cert-file={host.certificates / 'tls.crt'}",
            f"--tls-private-key-file={host.certificates / 'tls.key'}",
            f"--ca-cert-file={host.certificates / 'ca.crt'}",
            serves=True,
        )
        host.run("vc-controller-manager", *common, "--leader-elect=false")
        host.run(
            "vc-scheduler",
            *common,
            "--leader-elect=false",
            "--listen-address=127.0.0.1:0",
            f"--scheduler-conf={host.write('volcano-scheduler.conf', conf)}",
            *self.scheduler_flags,
            env={"DEBUG_SOCKET_DIR": host.directory},
        )
        default = ref("scheduling.volcano.sh/v1beta1", "Queue", "default")
        wait_until(
            lambda: "state" in host.admin.get(default).body.get("status", {}), "Volcano's default queue"
        )

    def _configuration(self, conf):
        replacements = dict(self.plugins)
        for tier in conf["tiers"]:
            entries = (replacements.get(plugin["name"], plugin) for plugin in tier["plugins"])
            tier["plugins"] = [entry for entry in entries if entry]
        if not self.caches_refusals:
            conf["configurations"] = [{"name": "allocate", "arguments": {"predicateErrorCacheEnable": False}}]
        conf["actions"] = self.actions or conf["actions"]
        return yaml.safe_dump(conf, default_flow_style=True, width=1000)


@dataclass(frozen=True)
class OldVolcano(Volcano):
    """A release from before 1.11, which doesn't give a job's class to its pods."""

    name = "volcano-old"
    kinds = ("Job.batch.volcano.sh",)


@dataclass(frozen=True)
class Kueue(Program):
    name = "kueue"
    namespace = "kueue-system"
    binaries = ("kueue",)

    config: dict | None = None
    """Changes to the shipped Configuration."""
    gates: tuple[str, ...] = ()
    """Feature gates to switch on."""
    training: bool = True
    """Whether to add the integrations for the training operator's kinds."""

    def start(self, host):
        shipped = host.shipped_config("kueue-manager-config", "controller_manager_config.yaml")
        kubeflow = [f"kubeflow.org/{kind}job" for kind in ("pytorch", "tf", "xgboost", "paddle", "jax")]
        frameworks = sorted({*shipped["integrations"]["frameworks"], *kubeflow})
        settings = merged(shipped, {"integrations": {"frameworks": frameworks}}) if self.training else shipped
        # That server has no setting for its address.
        gates = {"VisibilityOnDemand": False} | dict.fromkeys(self.gates, True)
        settings = merged(merged(settings, self.config or {}), {"featureGates": gates})
        config = host.manager_config(settings)
        config_map = ref("v1", "ConfigMap", "kueue-manager-config", self.namespace)
        stored = yaml.safe_dump(settings, default_flow_style=True, width=1000)
        host.admin.create(config_map | {"data": {"controller_manager_config.yaml": stored}}).check()
        host.run("kueue", f"--config={config}", serves=True)
        host.register_webhooks()


@dataclass(frozen=True)
class OldKueue(Kueue):
    """A release that has no detailed reasons, and so calls every Workload that it holds back Pending."""

    name = "kueue-old"


@dataclass(frozen=True)
class YuniKorn(Program):
    name = "yunikorn"
    namespace = "yunikorn"
    binaries = ("yunikorn-scheduler", "yunikorn-admission-controller")

    queues: dict | None = None
    """In place of the shipped queues.yaml, which makes a queue for each namespace."""

    def start(self, host):
        rest_port = free_port()
        shipped = host.shipped_config("yunikorn-configs", "queues.yaml")
        data = {
            "queues.yaml": yaml.safe_dump(self.queues or shipped, default_flow_style=True, width=1000),
            "admissionController.webHook.schedulerServiceAddress": f"127.0.0.1:{rest_port}",
        }
        host.admin.create(ref("v1", "ConfigMap", "yunikorn-configs", self.namespace) | {"data": data}).check()
        host.admin.create(ref("v1", "Secret", "admission-controller-secrets", self.namespace)).check()
        host.alias("yunikorn-admission-controller-service")
        host.run("yunikorn-scheduler", env={"REST_PORT": rest_port})
        wait_until(lambda: is_up(rest_port), "YuniKorn's REST API")
        host.venue.outside_status.append(partial(applications, rest_port))
        host.run("yunikorn-admission-controller", serves=True)
        registered = ref(ADMISSION, "MutatingWebhookConfiguration", "yunikorn-admission-controller-mutations")
        wait_until(lambda: host.admin.get(registered).ok, "YuniKorn to register its webhook")


@dataclass(frozen=True)
class Coscheduling(Program):
    name = "coscheduling"
    namespace = "scheduler-plugins"
    binaries = ("kube-scheduler", "controller")

    def start(self, host):
        shipped = host.shipped_config("scheduler-config", "scheduler-config.yaml")
        connection = {"clientConnection": {"kubeconfig": str(host.kubeconfig)}}
        config = host.write("config.yaml", shipped | connection)
        host.run("kube-scheduler", f"--config={config}", "--secure-port=0")
        host.run("controller", "--metricsAddr=0", "--probeAddr=127.0.0.1:0", "--qps=100", "--burst=200")


@dataclass(frozen=True)
class Kai(Program):
    name = "kai"
    namespace = "kai-scheduler"
    binaries = ("scheduler", "binder", "podgrouper", "admission")

    scheduler_flags: tuple[str, ...] = ()

    def start(self, host):
        for obj in host.release.objects("PriorityClass", "Queue"):
            obj["metadata"].pop("annotations", None)
            host.admin.create(obj).check()
        # Its webhook gives this to pods that share a GPU. NVIDIA's operator would have made it.
        host.admin.create(ref("node.k8s.io/v1", "RuntimeClass", "nvidia") | {"handler": "nvidia"}).check()
        self._stand_in_for_reservations(host)
        quiet = ("--metrics-bind-address=0", "--health-probe-bind-address=127.0.0.1:0")
        host.run("admission", *quiet, f"--webhook-addr={host.port}", "--gpu-sharing-enabled", serves=True)
        host.register_webhooks()
        host.run("binder", *quiet)
        # It groups by the highest owner that it may read, so its shipped role is part of its behaviour.
        host.admin.create(host.release.object("ClusterRole", "kai-podgrouper")).check()
        grouper = host.venue.plane.kubeconfig(host.account("pod-grouper", "kai-podgrouper"))
        host.run("podgrouper", *quiet, env={"KUBECONFIG": grouper})
        host.run("scheduler", "--listen-address=127.0.0.1:0", "--plugin-server-port=0", *self.scheduler_flags)

    def _stand_in_for_reservations(self, host):
        """Its binder keeps each shared GPU with a pod, and waits until that pod says which GPU it got."""
        name, key = "kai-resource-reservation", "run.ai/reserve_for_gpu_index"
        host.admin.create(ref("v1", "Namespace", name)).check()
        host.admin.create(ref("v1", "ServiceAccount", name, name)).check()

        def report(pod, gone):
            metadata = pod["metadata"]
            if not gone and metadata["namespace"] == name and key not in metadata["annotations"]:
                host.admin.patch(pod, {"metadata": {"annotations": {key: f"GPU-{metadata['uid']}"}}})

        host.venue.mirror.listen("Pod", report)
