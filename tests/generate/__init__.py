"""The manifests and docs that derive from the registries. `make generate` rewrites them."""

from pathlib import Path

from tests.generate import docs, registration

ROOT = Path(__file__).parents[2]


def generated_files():
    """What each file should hold, by its path."""
    manifests = {"webhooks.yaml": registration.webhooks(), "role.yaml": registration.role()}
    # Helm can't read a file outside its chart.
    folders = ("manifests/base", "manifests/helm/files")
    files = {ROOT / folder / name: text for folder in folders for name, text in manifests.items()}
    return files | docs.pages(ROOT / "docs")
