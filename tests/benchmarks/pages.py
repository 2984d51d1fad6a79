"""Writes a run's figures: every table in README.md here, and the headlines in the manual."""

from tests.benchmarks import chart
from tests.benchmarks.results import markdown
from tests.harness import ROOT
from tests.manual.blocks import filled, save, table

PAGES = ROOT / "tests/benchmarks/README.md", ROOT / "docs/performance.md"
CHART = ROOT / "docs/performance.svg"
RATES = ("api-server", "direct")
"""The parts that the chart and the headlines come from."""


def headlines(results):
    rows = (row for name in RATES for row in results.get(name, ()) if row.headline)
    return table(("What", "Compared with", "Ratio"), [row.headline for row in rows])


def write(results, machine):
    """A part that wasn't run keeps its table, so each table names its own machine."""
    tables = {name: markdown(rows) for name, rows in results.items() if rows}
    if all(name in results for name in RATES):
        tables["headlines"] = headlines(results)
        CHART.write_text(draw(results))
    save(filled(PAGES, "bench", {name: f"{text}\n\n{machine}" for name, text in tables.items()}))


def draw(results):
    return chart.draw([row for name in RATES for row in results.get(name, ()) if row.bars])
