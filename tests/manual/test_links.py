import re

import pytest

from tests.harness import ROOT
from tests.manual.pages import BESIDE_THE_CODE, MANUAL, PAGES, README, prose


def links(page):
    """Each as its file and its anchor."""
    targets = (target.partition("#") for target in re.findall(r"\]\((?!https:)([^)\s]+)\)", prose(page)))
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page_of_the_manual():
    assert set(MANUAL) - {file for file, _ in links(README)} == set()


def test_the_contributors_pages_lead_to_every_page_beside_the_code():
    starts = ROOT / "CONTRIBUTING.md", ROOT / "docs" / "architecture.md"
    assert set(BESIDE_THE_CODE) - {file for page in starts for file, _ in links(page)} == set()


def test_every_page_that_the_product_names_exists():
    """Messages, help texts and comments in the manifests send people to the manual."""
    files = [ROOT / "Makefile", *ROOT.glob("webhook/**/*.py"), *ROOT.glob("manifests/**/*.*")]
    named = {page for file in files for page in re.findall(r"\b(?:docs|tests)/[\w/-]+\.md", file.read_text())}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
