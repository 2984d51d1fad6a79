"""The releases of Kubernetes that have a gang API of their own. One takes the place of the harness's."""

from dataclasses import dataclass

from tests.conformance.programs.program import Program
from tests.harness.kubernetes import Kubernetes

SECOND_PROFILE = "second-profile"
"""Their kube-scheduler answers to this name too."""


@dataclass(frozen=True)
class NewKubernetes(Program):
    namespace = "kube-system"
    binaries = ("kube-apiserver", "kube-scheduler", "kube-controller-manager")

    only_gates: tuple[str, ...] | None = None

    def build(self, release):
        return Kubernetes(release.folder.absolute(), self.only_gates)

    def start(self, host):
        """The venue has started it, as its control plane."""


@dataclass(frozen=True)
class Kubernetes135(NewKubernetes):
    name = "kubernetes-1.35"


@dataclass(frozen=True)
class Kubernetes136(NewKubernetes):
    name = "kubernetes-1.36"
