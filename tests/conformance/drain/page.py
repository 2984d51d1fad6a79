"""The drain test's figures: its totals for docs/compatibility.md, and the rest for the README."""

from collections import Counter, defaultdict

from tests.conformance.drain import blame, recordings, scoring
from tests.conformance.drain.scoring import Tally
from tests.conformance.drain.setups import MAIN_SCHEDULERS, SETUPS


def _main_counts():
    return sum(
        (scoring.published(each) for each in SETUPS if each.program.name in MAIN_SCHEDULERS), Counter()
    )


def totals():
    """Beside Volcano, Kueue and KAI."""
    return Tally.of(_main_counts())


def section(titles, table):
    """`titles` has the programs' names, and `table` lays rows out."""
    setups = [each for each in SETUPS if recordings.exists(each.name)]
    if not setups:
        return []
    counts, total = _main_counts(), totals()
    meets_the_aim = total.wrong <= 0.01 * total.answers and total.unknown <= 0.05 * total.answers
    heading = ("Scheduler", "Configuration", "Clusters", "Gangs that weren't whole", "Started later")
    rows = [_row(titles, setup) for setup in setups]
    return [
        f"In the drain test, `why` was asked about {total.answers} gangs "
        f"that weren't whole on random busy clusters, beside Volcano, Kueue and KAI. It gave a wrong state "
        f"for {total.part(total.wrong)}, and `unknown` for {total.part(total.unknown)}. It said `running` of "
        f"{total.whole - total.whole_missed} of the {total.whole} gangs that were whole. These figures come "
        "from seeds on which no fault was mended. The aim is at most 1% wrong and 5% `unknown`, and `why` "
        f"{'meets' if meets_the_aim else 'does not meet'} it.",
        table((*heading, "Wrong state", "`unknown`"), rows),
        *_restless(setups),
        "The answers beside Volcano, Kueue and KAI had these states.",
        table(("Answer", "Was whole", "Started later", "Never started"), _by_state(counts)),
        *_blame(titles, table),
    ]


def _seeds(setup, listed):
    return [seed for seed in listed if seed in setup.seeds.measuring]


def _row(titles, setup):
    summary, tally = recordings.summary(setup.name), Tally.of(scoring.published(setup))
    scheduler = f"{titles[setup.program.name]} {summary['programs'][setup.program.name]}"
    clusters = len(_seeds(setup, (run["seed"] for run in summary["runs"])))
    counts = clusters, tally.answers, tally.started, tally.part(tally.wrong), tally.part(tally.unknown)
    return scheduler, setup.about, *counts


def _restless(setups):
    counts = {each.name: len(_seeds(each, recordings.summary(each.name)["restless"])) for each in setups}
    if listed := ", ".join(f"{count} of stage `{name}`" for name, count in counts.items() if count):
        yield f"The clusters on which the scheduler never stopped evicting are left out: {listed}."


def _by_state(counts):
    truths = scoring.WHOLE, scoring.STARTED, scoring.NEVER
    states = sorted({state for state, _ in counts})
    return [(f"`{state}`", *(counts[state, truth] for truth in truths)) for state in states]


def _blame(titles, table):
    outcomes = defaultdict(Counter)
    for setup in (each for each in SETUPS if blame.exists(each.name)):
        outcomes[titles[setup.program.name]].update(each["outcome"] for each in blame.load(setup.name))
    if not outcomes:
        return
    total = sum(outcomes.values(), Counter())
    yield (
        f"For {total.total()} waits on other clusters, only the jobs that the answer blamed were ended. The "
        f"gang then started at once in {total[blame.AT_ONCE]}. In {total[blame.IN_ITS_TURN]} it started in "
        "its turn, once other gangs that had been waiting had run, or a timeout had passed. These runs can't "
        "be replayed, so their figures are those of the `why` that played them."
    )
    yield table(
        ("Scheduler", "Waits", *(each.capitalize() for each in blame.OUTCOMES)),
        [(title, own.total(), *(own[each] for each in blame.OUTCOMES)) for title, own in outcomes.items()],
    )
