"""Whole-job preemption beside a JobSet's own FailJob rule, before and after JobSet is upgraded."""

from tests.engine.test_whole_job_preemption import ON_A_BUG, job_set, pod_rules
from tests.harness.crds import job_set_definition
from tests.harness.processes import wait_until
from tests.offline.commands import check

JOB = job_set(pod_rules(ON_A_BUG))


def test_the_rules_are_injected_only_while_the_cluster_keeps_their_pattern(new_cluster):
    cluster = new_cluster(controllers=False, minimal_crds=True)
    api, namespace = cluster.admin, cluster.plane.create_namespace()

    def answer_under(release, is_settled):
        definition = job_set_definition(release)
        api.patch(definition, {"spec": definition["spec"]}).check()
        wait_until(lambda: is_settled(api.create(JOB, namespace, dry_run=True)), release, timeout=20)
        flags = ["--namespace", namespace, "--cluster", "--kubeconfig", cluster.plane.admin_kubeconfig]
        [result] = check(JOB, args=flags)["results"]
        return api.create(JOB | {"metadata": JOB["metadata"] | {"name": release}}, namespace), result

    old, checked = answer_under("v0.9.1", lambda answer: answer.warnings)
    assert "failurePolicy" not in old.check()["spec"]
    assert old.warnings == [finding["message"] for finding in checked["findings"]]
    assert "[preemption-annotation-ignored]" in old.warnings[0]

    new, checked = answer_under("v0.10.0", lambda answer: "MessagePatterns" in str(answer.body["spec"]))
    [rule] = new.check()["spec"]["failurePolicy"]["rules"]
    assert rule["onJobFailureMessagePatterns"] == ["has condition DisruptionTarget matching"]
    assert (new.warnings, checked["findings"], bool(checked["patch"])) == ([], [], True)
