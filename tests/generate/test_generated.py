import pytest

from tests.generate import ROOT, generated_files

FILES = generated_files()


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_it_agrees_with_the_registries(path):
    assert path.read_text(encoding="utf-8") == FILES[path], "run `make generate`"
