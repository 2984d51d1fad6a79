"""What each value of a namespace's `gangkeeper.io/mode` does, by what the API server stores."""

import pytest

from tests.faults import gangs


@pytest.mark.parametrize(
    ("mode", "stored", "warned", "priority", "recorded"),
    [
        ("enforce", False, False, 1000, "deny"),
        ("warn", True, True, 1000, "warn"),
        ("audit", True, False, 0, "audit"),
        ("ignore", True, False, 0, None),
    ],
)
def test_mode(cluster, namespace, mode, stored, warned, priority, recorded):
    def counts():
        samples = [s for s in cluster.webhook.metrics() if s.labels.get("rule") == "queue-not-found"]
        return {sample.labels["mode"]: sample.value for sample in samples}

    cluster.set_mode(namespace, mode)
    before = counts()
    lost = gangs.group("lost", namespace, queue="nowhere")
    response = cluster.admin.create(lost)
    assert cluster.admin.get(lost).ok == stored
    assert any("[queue-not-found]" in warning for warning in response.warnings) == warned
    assert [name for name, count in counts().items() if count != before.get(name)] == [recorded] * bool(
        recorded
    )

    cluster.admin.create(gangs.group("hello", namespace)).check()
    pod = cluster.admin.create(gangs.pod("worker", namespace, group="hello")).check()
    assert cluster.admin.get(pod).check()["spec"]["priority"] == priority
