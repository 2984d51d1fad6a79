"""`python -m tests.conformance.drain`"""

from pathlib import Path

import click

from tests.conformance import report
from tests.conformance.drain import recordings, scoring
from tests.conformance.drain.setups import SETUPS

RECORDED = [each for each in SETUPS if recordings.exists(each.name)]


@click.group()
def main():
    """Asks today's `why` about the drain test's recorded clusters."""


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def misses(folder):
    """Print the misses on the development seeds, and save those clusters in FOLDER."""
    for setup in RECORDED:
        everything = []
        for recording in recordings.load(setup.name, setup.seeds.development):
            file = folder / setup.name / f"{recording.seed}.json"
            everything += (answers := scoring.answers(recording))
            if missed := [each for each in answers if each.score != scoring.RIGHT]:
                recording.write_cluster(file)
                click.echo("\n".join(scoring.describe(each, file) for each in missed))
        click.echo(f"{setup.name}: {scoring.Tally.of(scoring.counted(everything))}")


@main.command()
def measure():
    """Print the totals on the measuring seeds, and put them into the pages that show them."""
    for setup in RECORDED:
        click.echo(f"{setup.name}: {scoring.Tally.of(scoring.publish(setup))}")
    report.write()


main()
