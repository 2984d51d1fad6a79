"""Free text is cut down to the parts that bear on an answer."""

import pytest

from webhook.config.catalog import CATALOG
from webhook.diagnosis.phrases import recognised, refusal_in
from webhook.status.reader import readers_of

VOLCANO_REFUSAL = (
    r'[failed to create pod train-w-1, err: &errors.StatusError{Message:"pods \"train-w-1\" '
    r'is forbidden: error looking up service account team/trainer: serviceaccount \"trainer\" not found"}]'
)


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("0/4 nodes are unavailable: 4 Insufficient cpu.", "0/4 nodes are unavailable; 4 Insufficient cpu"),
        ("failed to run spark-submit: --conf password=hunter2", "failed to run spark-submit"),
        ("token=hunter2", ""),
        (
            "couldn't assign flavors: insufficient unused quota for cpu in flavor std, 1500m more needed",
            "insufficient unused quota for cpu in flavor std, 1500m more needed",
        ),
    ],
)
def test_only_known_phrases_are_kept_and_a_second_cut_changes_nothing(message, kept):
    assert recognised(message, readers_of(CATALOG)) == kept
    assert recognised(kept, readers_of(CATALOG)) == kept


def test_the_most_telling_part_of_a_refusal_survives_the_cut():
    assert refusal_in(VOLCANO_REFUSAL) == 'serviceaccount "trainer" not found'
    assert (
        refusal_in(recognised(VOLCANO_REFUSAL, readers_of(CATALOG))) == 'serviceaccount "trainer" not found'
    )
