import subprocess
import sys

from tests.harness import ROOT

CHART = ROOT / "manifests" / "helm"
MONITORING_FILES = CHART / "files" / "monitoring"
WATCH = "gangkeeper-watch"
WATCH_ONLY = {"webhook": {"enabled": False}}
OWN_CERTS = {"tls": {"existingSecret": "gangkeeper-tls"}}


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    if result.returncode:
        raise RuntimeError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def certs(directory, *args):
    return output_of(sys.executable, "-m", "webhook", "certs", f"--dir={directory}", *args, cwd=ROOT)


def find(objects, kind, name="gangkeeper"):
    [found] = (obj for obj in objects if (obj["kind"], obj["metadata"]["name"]) == (kind, name))
    return found


def webhooks(objects):
    return [webhook for obj in objects for webhook in obj.get("webhooks", [])]


def pod_spec(objects, name="gangkeeper"):
    return find(objects, "Deployment", name)["spec"]["template"]["spec"]
