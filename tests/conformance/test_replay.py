"""Holds today's engine to everything that was seen beside the real programs. It needs none of them."""

import pytest

from tests.conformance import certificates, observations, random_fit
from tests.conformance.demands import DEMANDS, NOT_WHOLE, known, surprises
from tests.conformance.replay import replay
from tests.conformance.scenario import all_scenarios
from webhook.config.catalog import MUTATIONS, RULES

OBSERVED = [name for name in observations.names() if name != certificates.ID]


@pytest.mark.parametrize("name", OBSERVED)
def test_the_engine_agrees_with_what_was_seen(name):
    observation = observations.load(name)
    assert surprises(all_scenarios()[name], observation) == []
    for side, outcome in observation["outcome"].items():
        if outcome in NOT_WHOLE:
            assert observation[side]["status"]
            assert observation[side]["twin"] == "ran"


@pytest.mark.parametrize("name", random_fit.observed())
def test_no_random_job_that_started_is_told_that_it_can_not_fit(name):
    assert random_fit.faults(name) == []
    # Otherwise the search, by which the misses are counted, would be wrong.
    assert all(each.fits for each in random_fit.results(name) if each.started)


def test_cert_manager_ran_the_shipped_certificates():
    assert certificates.faults(observations.load(certificates.ID)) == []


def test_each_known_breach_was_observed_and_has_a_reason():
    for name, listed in known().items():
        assert name in OBSERVED
        assert listed.keys() <= DEMANDS.keys()
        assert all(reason.endswith(".") for reason in listed.values())


def test_each_rule_that_denies_and_each_mutation_was_seen_beside_a_real_program():
    unseen = {*MUTATIONS, *(rule.id for rule in RULES.values() if rule.default == "deny")}
    # Volcano has the most mutations, so starting with it saves most of the replays.
    for observation in map(observations.load, sorted(OBSERVED, key=lambda name: "volcano" not in name)):
        seen = observation.get("with", {})
        unseen -= set(seen.get("denials", ()))
        if "timeline" in seen and unseen & MUTATIONS.keys():
            unseen -= replay(observation, "with").mutations
    assert unseen == set()
