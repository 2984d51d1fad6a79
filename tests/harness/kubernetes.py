"""Which build of Kubernetes a control plane runs, and with which feature gates.

`TEST_KUBERNETES=FOLDER make test ARGS=tests/admission` runs those tests on another build, with the gates of
its own gang API on. The folder has a VERSION file, such as v1.36.3, and the three programs in bin/.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from tests.harness.tools import tool

GANG_GATES = ("GenericWorkload", "GangScheduling")
GATES_OF_1_36 = (*GANG_GATES, "WorkloadAwarePreemption", "WorkloadWithJob", "TopologyAwareWorkloadScheduling")
WORKLOAD_APIS = {
    "1.35": ("scheduling.k8s.io/v1alpha1", ("Workload",), GANG_GATES),
    "1.36": ("scheduling.k8s.io/v1alpha2", ("Workload", "PodGroup"), GATES_OF_1_36),
}
"""By release: the version of Kubernetes' own Workload API, its kinds and all of its gates."""


@dataclass(frozen=True)
class Kubernetes:
    folder: Path | None = None
    """None stands for the build in `tools`."""
    only_gates: tuple[str, ...] | None = None
    """Otherwise every gate of the Workload API is on."""

    @classmethod
    def chosen(cls):
        """The folder that TEST_KUBERNETES names, if any."""
        folder = os.environ.get("TEST_KUBERNETES")
        return cls(Path(folder).absolute() if folder else None)

    @property
    def _workload_api(self):
        version = (self.folder / "VERSION").read_text() if self.folder else ""
        return WORKLOAD_APIS.get(".".join(version.removeprefix("v").split(".")[:2]), ("", (), ()))

    @property
    def workload_kinds(self):
        """Pairs of an API version and a kind."""
        version, kinds, _ = self._workload_api
        return [(version, kind) for kind in kinds]

    @property
    def controllers(self):
        """Those that the Workload API needs."""
        return ["podgroup-protection-controller"] if "PodGroup" in self._workload_api[1] else []

    def program(self, name):
        return self.folder / "bin" / name if self.folder else tool("kube-apiserver").with_name(name)

    def flags(self, program):
        version, _, every_gate = self._workload_api
        if not version:
            return []
        gates = ",".join(f"{gate}=true" for gate in self.only_gates or every_gate)
        served = [f"--runtime-config={version}=true"] if program == "kube-apiserver" else []
        return [f"--feature-gates={gates}", *served]
