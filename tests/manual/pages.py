"""Reads the README, the manual, and the pages beside the code."""

import re

from tests.harness import ROOT

README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
BESIDE_THE_CODE = sorted([*ROOT.glob("webhook/**/README.md"), *ROOT.glob("tests/*/README.md")])
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *BESIDE_THE_CODE]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
