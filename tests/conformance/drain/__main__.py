"""`python -m tests.conformance.drain FOLDER`"""

from pathlib import Path

import click

from tests.conformance.drain import recordings, scoring
from tests.conformance.drain.setups import SETUPS


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder):
    """Prints what today's `why` gets wrong on the development seeds, and saves those clusters in FOLDER."""
    for setup in (each for each in SETUPS if recordings.exists(each.name)):
        everything = []
        for recording in recordings.load(setup.name, setup.development_seeds):
            file = folder / setup.name / f"{recording.seed}.json"
            everything += (answers := scoring.answers(recording))
            if misses := [each for each in answers if each.score != scoring.RIGHT]:
                recording.write_cluster(file)
                click.echo("\n".join(scoring.describe(each, file) for each in misses))
        click.echo(f"{setup.name}: {scoring.Tally.of(everything)}")


main()
