"""`make dist`: the wheel, the sdist, the packaged chart and the install file."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tests.harness import ROOT
from tests.harness.tools import tool
from tests.release.version import VERSION, with_value
from webhook.cli.certs import APPLY

INSTALL_FILE = "install.yaml"
# A registry's host may have a port. Nothing else may have a colon, which would start a tag.
_IMAGE_NAME = re.compile(r"([a-z0-9.-]+:\d+/)?[a-z0-9][a-z0-9._/-]*")
_INSTALL_STEPS = f"""\
# gangkeeper {VERSION}: the webhook and watch, in the namespace gangkeeper-system.
#
#   kubectl apply --server-side -f {INSTALL_FILE}
#   gangkeeper certs | {APPLY}
#   gangkeeper doctor
#
# watch starts at once. The webhook's pods wait for the certificate that the second command supplies. Until
# then every request is admitted unchecked. To have cert-manager issue it instead, install the chart.
# To set a policy, edit the ConfigMap gangkeeper-policy below.
"""


def _image_name(_context, _flag, name):
    if not _IMAGE_NAME.fullmatch(name):
        raise click.BadParameter(f"give a name in lower case and with no tag. The tag is always {VERSION}.")
    return name


@click.command()
@click.option("--image", required=True, callback=_image_name, help="What the chart and the install file run.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(image, folder):
    # The wheel is built from the sdist, and with the hatchling that the lock files pin.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", f"--outdir={folder}", ROOT], check=True)
    with tempfile.TemporaryDirectory() as temporary:
        manifests = shutil.copytree(ROOT / "manifests", Path(temporary) / "manifests")
        _package_chart(manifests / "helm", image, folder)
        (folder / INSTALL_FILE).write_text(_INSTALL_STEPS + _objects(manifests, image), encoding="utf-8")
    click.echo(f"Wrote {folder / INSTALL_FILE}. It and the chart name the image {image}:{VERSION}.")


def _package_chart(chart, image, folder):
    values = chart / "values.yaml"
    values.write_text(with_value(values, "^  repository: ", image), encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", chart)
    subprocess.run([tool("helm"), "package", chart, f"--destination={folder}"], check=True)


def _objects(manifests, image):
    """From the overlay that needs no CRD, so that the file applies on any cluster."""
    kustomization = {
        "resources": ["overlays/own-certs"],
        "images": [{"name": "gangkeeper", "newName": image}],
    }
    (manifests / "kustomization.yaml").write_text(json.dumps(kustomization))
    return subprocess.check_output([tool("kustomize"), "build", manifests], encoding="utf-8")


if __name__ == "__main__":
    main()
