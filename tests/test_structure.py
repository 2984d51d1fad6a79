"""What the layers in pyproject.toml can't say of the source."""

import ast
import re
from collections import defaultdict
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


def _type_names(module):
    """Its classes, and its aliases, which are spelled as classes are."""
    tree = ast.parse(module.read_text())
    yield from (node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    targets = (target for node in tree.body if isinstance(node, ast.Assign) for target in node.targets)
    yield from (name for name in map(ast.unparse, targets) if re.fullmatch(r"_?[A-Z]\w*[a-z]\w*", name))


def test_no_type_name_is_defined_twice():
    modules = defaultdict(list)
    for module in SOURCE.rglob("*.py"):
        for name in _type_names(module):
            modules[name].append(str(module.relative_to(SOURCE)))
    assert {"Kind", "Key"} <= modules.keys()
    assert {name: found for name, found in modules.items() if len(found) > 1} == {}


def _compares_the_time(comparison):
    names = (getattr(node, "attr", getattr(node, "id", "")) for node in ast.walk(comparison))
    return "now" in names and any(
        isinstance(each, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for each in comparison.ops
    )


def test_an_answer_depends_on_the_time_only_through_has_come():
    """Otherwise `watch` wouldn't know when to ask again."""
    comparing = {
        function.name
        for package in ("diagnosis", "status", "schedulers")
        for module in (SOURCE / package).rglob("*.py")
        for function in ast.walk(ast.parse(module.read_text()))
        if isinstance(function, ast.FunctionDef)
        and any(_compares_the_time(node) for node in ast.walk(function) if isinstance(node, ast.Compare))
    }
    assert comparing == {"has_come", "standing_notice"}
