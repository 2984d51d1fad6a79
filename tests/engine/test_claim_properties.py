"""Random jobs with device claims, beside a search of every allocation."""

from tests.engine import jobs
from tests.engine.nodes import nodes
from tests.engine.objects import template
from tests.engine.random_claims import CPUS, can_be_placed, objects_of, trial
from tests.engine.world import submit


def is_warned(drawn):
    machines = nodes(len(drawn.machines), cpu=CPUS)
    cluster, claims = objects_of(drawn, [each["metadata"]["name"] for each in machines], "example.com")
    tasks = [
        jobs.task(f"r{at}", role.pods, template(cpu=str(role.cpu), resourceClaims=its))
        for at, (role, its) in enumerate(zip(drawn.roles, claims, strict=True))
    ]
    return bool(submit(*machines, *cluster, jobs.volcano_job(tasks=tasks, minimum=drawn.pods)).findings)


def test_no_job_that_can_be_placed_is_warned_and_nearly_all_others_are():
    outcomes = {seed: (can_be_placed(trial(seed)), is_warned(trial(seed))) for seed in range(300)}
    assert [seed for seed, (fits, warned) in outcomes.items() if fits and warned] == []
    hopeless = [warned for fits, warned in outcomes.values() if not fits]
    assert len(hopeless) > 75
    assert sum(hopeless) >= 0.95 * len(hopeless)
