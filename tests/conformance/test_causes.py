"""Every cause that `why` can give has been seen beside the real programs, or there is a reason why not."""

from tests.conformance import observations
from tests.conformance.demands import known
from tests.conformance.scenario import all_scenarios
from webhook.config.catalog import CATALOG
from webhook.diagnosis.causes import causes_of
from webhook.status.reader import readers_of

OUT_OF_REACH = dict.fromkeys(
    ("nodes-scaling-up", "nodes-out-of-stock"), "It takes an autoscaler and a cloud, and no scheduler."
)
"""By cause: why no real scheduler can bring it about."""


def causes_seen():
    """The replay holds `why` to the cause of each of these scenarios."""
    played = (all_scenarios()[name] for name in observations.names() if name in all_scenarios())
    held = (each for each in played if "why" not in known().get(each.id, {}))
    return {(each.answer or "").partition(" ")[2] or each.waits_for or each.cause for each in held}


def test_each_cause_has_a_scenario_that_was_played_or_a_reason():
    causes = causes_of(readers_of(CATALOG)).keys()
    assert causes - causes_seen() - OUT_OF_REACH.keys() == set()
    assert OUT_OF_REACH.keys() <= causes
