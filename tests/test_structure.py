"""What the layers in pyproject.toml can't say of the source."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import webhook

SOURCE = Path(webhook.__file__).parent


def test_the_model_has_no_import_cycle():
    """The graph has the imports under TYPE_CHECKING too."""
    graph = grimp.build_graph("webhook", cache_dir=None)
    modules = graph.find_descendants("webhook.model")
    imports = {each: graph.find_modules_directly_imported_by(each) & modules for each in modules}
    assert any(imports.values())
    TopologicalSorter(imports).prepare()
