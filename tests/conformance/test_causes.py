"""Every cause that `why` can give has been seen beside the real programs."""

from tests.conformance import observations
from tests.conformance.demands import known
from tests.conformance.scenario import all_scenarios
from webhook.config.catalog import CATALOG
from webhook.diagnosis.causes import causes_of
from webhook.status.reader import readers_of


def causes_seen():
    """The replay holds `why` to the cause of each of these scenarios."""
    played = (all_scenarios()[name] for name in observations.names() if name in all_scenarios())
    held = (each for each in played if "why" not in known().get(each.id, {}))
    return {(each.answer or "").partition(" ")[2] or each.waits_for or each.cause for each in held}


def test_each_cause_has_a_scenario_that_was_played():
    assert causes_of(readers_of(CATALOG)).keys() - causes_seen() == set()
