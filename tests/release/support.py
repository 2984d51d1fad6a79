import json
import os
import subprocess
import sys

from tests.harness import ROOT
from tests.harness.cluster import FAULTY_GROUP
from tests.harness.registration import NAMESPACE
from tests.install.support import WATCH
from tests.observer.live import Team

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
PUBLISHED_IMAGE = "registry.example.com:5000/team/gang-keeper"
RUNTIME_LOCK, BUILD_LOCK = ROOT / "requirements.lock", ROOT / "requirements-build.lock"


def make(*arguments, env=None, program="make"):
    """As a user runs it, except that it never reinstalls the environment that the tests run in."""
    # The variables of the make that started the tests, such as ARGS, would otherwise reach this one.
    own = {
        name: value for name, value in os.environ.items() if not name.startswith("MAKE") and name != "ARGS"
    }
    command = [program, "--old-file=.venv/.installed", *arguments]
    return subprocess.run(command, cwd=ROOT, env=own | (env or {}), capture_output=True, text=True)


def make_dist(folder):
    made = make("dist", f"DIST={folder}", f"IMAGE={PUBLISHED_IMAGE}")
    assert made.returncode == 0, made.stdout + made.stderr
    return folder


def assert_denies_a_faulty_group(plane):
    assert "[priority-class-not-found]" in plane.admin.create(FAULTY_GROUP, dry_run=True).message


def settle_at_once(plane):
    """Spares a test the minute for which `watch` would otherwise wait."""
    flag = [{"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": "--settle=1"}]
    patch = ("patch", "deployment", WATCH, "--type=json", f"--patch={json.dumps(flag)}")
    plane.kubectl(f"--namespace={NAMESPACE}", *patch).check_returncode()


def team_with_a_stuck_gang(plane):
    """Its job is called train. The webhook must not be running, as it might refuse such a job."""
    team = Team(plane)
    team.add_stuck_gang()
    return team
