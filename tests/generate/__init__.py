"""The manifests and docs that derive from the registries. `make generate` rewrites them."""

from pathlib import Path

from tests.conformance import report
from tests.generate import docs
from tests.release.version import versioned_files
from webhook.registration.manifests import manifest_files, with_policy_schema

ROOT = Path(__file__).parents[2]


def generated_files():
    """What each file should hold, by its path."""
    manifests = {ROOT / "manifests" / path: text for path, text in manifest_files().items()}
    schema = ROOT / "manifests" / "helm" / "values.schema.json"
    manifests[schema] = with_policy_schema(schema.read_text(encoding="utf-8"))
    return manifests | versioned_files() | docs.pages(ROOT) | report.pages()
