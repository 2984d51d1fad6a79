from tests.generate import ROOT, generated_files


def test_each_file_agrees_with_the_registries(subtests):
    # Not parametrized, since every worker would then generate the files just to collect the tests.
    for path, text in generated_files().items():
        with subtests.test(str(path.relative_to(ROOT))):
            assert path.read_text(encoding="utf-8") == text, "run `make generate`"
