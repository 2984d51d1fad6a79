import json
import shutil

import pytest

from tests.harness import ROOT, parse_objects
from tests.install.support import CHART, output_of


@pytest.fixture
def overlay(tool, tmp_path_factory):
    """An overlay's objects, with the named components uncommented as a user would."""

    def build(name, *components):
        copy = tmp_path_factory.mktemp("checkout")
        for folder in ("manifests", "certs"):
            shutil.copytree(ROOT / folder, copy / folder)
        file = copy / "manifests" / "overlays" / name / "kustomization.yaml"
        text = file.read_text()
        for line in ["components:", *(f"- ../../components/{each}" for each in components)]:
            text = text.replace(f"# {line}", line)
        file.write_text(text)
        return parse_objects(output_of(tool("kustomize"), "build", file.parent))

    return build


@pytest.fixture
def chart(tool):
    def render(values=None, namespace="gangkeeper-system"):
        command = (tool("helm"), "template", "gangkeeper", CHART, f"--namespace={namespace}", "--values=-")
        return parse_objects(output_of(*command, input=json.dumps(values or {})))

    return render
