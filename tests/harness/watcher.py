"""`gangkeeper watch` as a child process on loopback, and the Events that it has written.

with Watcher(install_watch_rbac(plane), "--settle=1") as watcher:
    watcher.wait_until_reporting()
    [event] = wait_until(lambda: notices(plane.admin, namespace, "train"), "an Event")
"""

from tests.harness import read_objects
from tests.harness.processes import wait_until
from tests.harness.registration import BASE, NAMESPACE
from tests.harness.service import Service
from webhook.diagnosis.notices import SELECTOR, read_notice
from webhook.registration import WATCH_NAME


def install_watch_rbac(plane):
    """Returns a kubeconfig for the shipped ServiceAccount of `watch`."""
    for file in ("namespace.yaml", "watch/role.yaml", "watch/service-account.yaml"):
        for obj in read_objects(BASE / file):
            plane.admin.apply(obj, NAMESPACE).check()
    token = plane.service_account_token(NAMESPACE, WATCH_NAME)
    api = plane.client(token)
    wait_until(lambda: api.request("GET", "/api/v1/nodes?limit=1").ok, "the ClusterRole to take effect")
    return plane.kubeconfig(token)


def notices(api, namespace=None, name=None):
    """As stored. A job's are in the order in which they were written."""
    path = f"{api.collection_path('v1', 'Event', namespace)}?labelSelector={SELECTOR}"
    events = api.request("GET", path).check()["items"]
    its_own = (each for each in events if name in (None, each["involvedObject"]["name"]))
    return sorted(its_own, key=lambda each: read_notice(each).number)


class Watcher(Service):
    def __init__(self, kubeconfig, *flags, env=None):
        super().__init__(env)
        self._flags = [f"--kubeconfig={kubeconfig}", *flags]

    def _arguments(self):
        return ["watch", *self._flags]

    def is_reporting(self):
        """Whether it leads, and has an answer for every gang."""
        return bool(self.metrics("gangkeeper_watch_lag_seconds"))

    def wait_until_reporting(self, timeout=120):
        wait_until(self.is_ready, "watch to be ready", timeout)
        wait_until(self.is_reporting, "watch to report", timeout)
