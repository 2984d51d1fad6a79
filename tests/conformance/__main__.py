"""`make conformance`"""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from itertools import groupby
from pathlib import Path

import click

from tests.conformance import certificates, observations, random_fit, report
from tests.conformance.demands import surprises
from tests.conformance.drain import playing as drain
from tests.conformance.live.observe import observe
from tests.conformance.live.play import Inconclusive
from tests.conformance.live.venue import Venue
from tests.conformance.programs.cert_manager import CertManager
from tests.conformance.programs.program import Release
from tests.conformance.scenario import all_scenarios
from tests.conformance.watching import playing as watching

OUTPUT = threading.Lock()
"""Judging runs `check` in this process, which takes over standard output."""


@click.command()
@click.argument("patterns", nargs=-1)
@click.option(
    "--programs",
    required=True,
    envvar="PROGRAMS",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of real programs. tests/conformance/README.md gives its layout.",
)
@click.option("--new", is_flag=True, help="Only the scenarios that have no observation.")
@click.option("--at-once", default=3 * (os.cpu_count() or 1), help="Scenarios to play at the same time.")
@click.option(
    "--patience", default=120, help="Seconds to wait for a step. Running out is an error, never an outcome."
)
def main(patterns, programs, new, at_once, patience):
    """Plays the scenarios whose IDs, STAGE--NAME, match a shell pattern; by default, all."""
    # Unwind as on Ctrl-C, so that a terminated run leaves no program behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    needs = {name: scenario.programs for name, scenario in all_scenarios().items()}
    needs[certificates.ID] = [CertManager()]
    needs |= {name: random_fit.programs(name) for name in random_fit.RUNS}
    needs |= {name: [setup.program] for name, setup in (drain.RUNS | watching.RUNS).items()}
    chosen = [name for name in needs if any(fnmatch(name, pattern) for pattern in patterns or ["*"])]
    if not chosen:
        raise click.UsageError("No scenario's ID matches.")
    done = (
        {*observations.names(), *random_fit.observed(), *drain.observed(), *watching.observed()}
        if new
        else set()
    )
    releases = {each.name: Release(programs / each.name) for wanted in needs.values() for each in wanted}
    playable, skipped = [], 0
    for name in (name for name in chosen if name not in done):
        if lacking := [path for each in needs[name] for path in releases[each.name].lacks(each)]:
            print(f"skipped  {name}: no {lacking[0]}")
            skipped += 1
        else:
            playable.append(name)

    held = []
    for stage, names in groupby(playable, key=_venue_of):
        names = list(names)
        wanted = list({each.name: each for name in names for each in needs[name]}.values())
        logs = Path(tempfile.mkdtemp(prefix=f"conformance-{stage}-"))
        held += (results := play_stage(Venue(wanted, releases, logs, patience), names, at_once))
        if all(results):
            shutil.rmtree(logs)
        else:
            print(f"The programs' logs are in {logs}", flush=True)
    if held:
        report.write()
    print(f"{sum(held)} held, {len(held) - sum(held)} did not, {skipped} skipped")
    sys.exit(not all(held))


def _venue_of(name):
    """Random jobs add a node of vast size, and a drain fills the cluster, so each gets a control plane."""
    return name if name in (*random_fit.RUNS, *drain.RUNS, *watching.RUNS) else name.partition("--")[0]


def play_stage(venue, names, at_once):
    """Returns whether each held."""
    threads = ThreadPoolExecutor(at_once)
    try:
        with venue:
            if names == [certificates.ID]:
                return [attempt(certificates.ID, lambda: certificates.observe(venue), certificates.faults)]
            if names[0] in random_fit.RUNS:
                return [play_random_jobs(venue, names[0])]
            if names[0] in drain.RUNS:
                print(f"played   {names[0]}\n    {drain.observe(venue, names[0])}", flush=True)
                return [True]
            if names[0] in watching.RUNS:
                figures, faults = watching.observe(venue, names[0])
                print("\n    ".join([f"{'DIFFERS' if faults else 'held':8} {names[0]}", figures, *faults]))
                return [not faults]
            scenarios = [all_scenarios()[name] for name in names]
            venue.tap.gangkeeper(None)

            def play(scenario):
                return attempt(
                    scenario.id, lambda: observe(venue, scenario), lambda seen: surprises(scenario, seen)
                )

            held = [play(scenario) for scenario in scenarios if scenario.alone]
            return held + list(threads.map(play, [scenario for scenario in scenarios if not scenario.alone]))
    except Exception:
        print(f"ERROR    the stage of {', '.join(names)}\n{traceback.format_exc()}", flush=True)
        return [False] * len(names)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def play_random_jobs(venue, name):
    venue.tap.gangkeeper(None)
    random_fit.observe(venue, name)
    faults = random_fit.faults(name)
    print("\n    ".join([f"{'DIFFERS' if faults else 'held':8} {name}", *faults]), flush=True)
    return not faults


def attempt(name, play, judge):
    started = time.monotonic()
    try:
        observations.save(name, play())
        observation = observations.load(name)
        with OUTPUT:
            faults = judge(observation)
        outcomes = ", ".join(f"{side}: {outcome}" for side, outcome in observation["outcome"].items())
        heading = (
            f"{'DIFFERS' if faults else 'held':8} {name} ({outcomes}) {time.monotonic() - started:.0f} s"
        )
    except Exception as error:
        heading = f"ERROR    {name}"
        faults = [str(error) if isinstance(error, Inconclusive) else traceback.format_exc()]
    with OUTPUT:
        print("\n    ".join([heading, *faults]), flush=True)
    return not faults


main()
