"""Objects that are used the moment they exist, through a real API server."""

from concurrent.futures import ThreadPoolExecutor

from tests.faults import gangs


def stored_priorities(cluster, namespace):
    return [pod["spec"]["priority"] for pod in cluster.admin.list("v1", "Pod", namespace)]


def test_200_groups_and_their_pods_give_200_injections(cluster, namespace):
    for number in range(200):
        cluster.admin.create(gangs.group(f"gang-{number}", namespace)).check()
        cluster.admin.create(gangs.pod(f"gang-{number}", namespace, group=f"gang-{number}")).check()
    assert stored_priorities(cluster, namespace) == [1000] * 200


def test_a_queue_and_a_group_in_it_give_no_denial(cluster, namespace):
    for _ in range(50):
        queue = gangs.queue(name := gangs.unique("queue"))
        group = gangs.group(name, namespace, queue=name)
        assert "[queue-not-found]" in cluster.admin.create(group).message
        cluster.admin.create(queue).check()
        try:
            assert cluster.admin.create(group).message == ""
        finally:
            cluster.admin.delete(queue).check()


def test_a_burst_of_placeholders_costs_one_read_of_their_originator(cluster, namespace):
    def reads():
        return cluster.webhook.metric("gangkeeper_live_reads_total", kind="pods")

    driver = cluster.admin.create(gangs.originator("driver", namespace)).check()
    before = reads()
    placeholders = [gangs.placeholder(f"placeholder-{number}", namespace, driver) for number in range(200)]
    with ThreadPoolExecutor(20) as clients:
        assert all(response.ok for response in clients.map(cluster.controller.create, placeholders))
    assert stored_priorities(cluster, namespace) == [1000] * 201
    assert reads() - before == 1
