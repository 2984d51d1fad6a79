"""The server follows Kueue's ConfigMap, and the policy's name for it."""

from tests.engine import jobs
from tests.engine.objects import LOCAL_QUEUE, kueue_config, template
from tests.harness.processes import wait_until

JOB = jobs.pytorch_job(pod=template(None), labels={LOCAL_QUEUE: "absent"})
ON, OFF = kueue_config("kubeflow.org/pytorchjob"), kueue_config("batch/job")


def test_a_missing_queue_denies_only_while_the_integration_is_known_to_be_on(cluster, namespace):
    def wait_for(stored, words):
        def holds():
            response = cluster.admin.create(JOB, namespace, dry_run=True)
            said = " ".join(response.warnings) if response.ok else response.message
            return response.ok is stored and words in said

        wait_until(holds, words, timeout=20)

    wait_for(True, "assumes Kueue manages PyTorchJobs")
    with cluster.holding([OFF]):
        wait_for(True, "[scheduling-key-ignored]")
        # The role grants the ConfigMap by its name, in any namespace. Kueue ignores jobs in its own.
        name, elsewhere = ON["metadata"]["name"], cluster.plane.create_namespace()
        cluster.admin.create(ON | {"metadata": {"name": name}}, elsewhere).check()
        with cluster.with_policy({"kueueConfigMap": f"{elsewhere}/{name}"}):
            wait_for(False, "[queue-not-found]")
        wait_for(True, "[scheduling-key-ignored]")
        cluster.admin.patch(OFF, {"data": ON["data"]}).check()
        wait_for(False, "[queue-not-found]")
