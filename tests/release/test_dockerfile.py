"""The Dockerfile's steps, with no image. slow/test_image.py builds one, which needs root."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.harness import ROOT
from tests.harness.cluster import CLUSTER_OBJECTS
from tests.harness.webhook import Webhook
from tests.install.support import output_of


def assert_serves(program, directory):
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "worker", "annotations": {"scheduling.k8s.io/group-name": "pg"}},
        "spec": {"schedulerName": "volcano", "containers": [{"name": "main", "image": "busybox"}]},
    }
    group = {
        "apiVersion": "scheduling.volcano.sh/v1beta1",
        "kind": "PodGroup",
        "metadata": {"name": "pg", "namespace": "default"},
        "spec": {"minMember": 1, "priorityClassName": "high"},
    }
    request = {
        "uid": "1",
        "operation": "CREATE",
        "kind": {"group": "", "version": "v1", "kind": "Pod"},
        "namespace": "default",
        "object": pod,
    }
    objects = directory / "objects.yaml"
    objects.write_text(f"{CLUSTER_OBJECTS.read_text()}---\n{json.dumps(group)}\n")
    server = Webhook(objects=objects, args=["--drain-seconds=0"], env={"PYTHONPATH": ""})
    server.program, server.working_directory = [program], directory
    with server:
        review = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}
        patch = json.loads(base64.b64decode(server.review("/mutate", review).check()["response"]["patch"]))
        assert server.stop() == 0
    assert {edit["path"]: edit["value"] for edit in patch}["/spec/priority"] == 1000


def test_by_the_dockerfiles_steps(tmp_path):
    """No image is built: COPY and RUN happen in an empty folder, with /opt moved into it."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", " ").replace("/opt/", f"{tmp_path}/opt/")
    context = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    workdir = tmp_path / "src"
    workdir.mkdir()
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for instruction, rest in re.findall(r"^(COPY|RUN) (?!--from)(.*)", text, re.MULTILINE):
        if instruction == "RUN":
            output_of("sh", "-c", rest, cwd=workdir, env=env)
        else:
            *sources, target = rest.split()
            assert set(sources) <= set(context)
            subprocess.run(["cp", "-r", *(ROOT / each for each in sources), target], cwd=workdir, check=True)
    shutil.rmtree(workdir)

    [entrypoint] = json.loads(re.search(r"^ENTRYPOINT (.*)", text, re.MULTILINE)[1])
    # The build imports neither of these, so only the install can have compiled them.
    for module in ("click/__pycache__/testing", "webhook/commands/__pycache__/audit"):
        assert list(tmp_path.glob(f"opt/*/lib/*/site-packages/{module}.*.pyc"))
    assert_serves(entrypoint, tmp_path)
