"""What the server tells whoever sends `doctor`'s probe."""

from webhook.config.policy_file import DEFAULT_POLICY
from webhook.server.status import server_status


def test_a_refused_policy_is_not_quoted_to_a_tenant():
    refusals = {"policy": 'unknown queue "secret-project"', "certificate": "it has expired"}
    status = server_status("/validate", DEFAULT_POLICY, 0, refusals, None)
    assert status.refused_files == {"policy": "Its log says why.", "certificate": "it has expired"}
