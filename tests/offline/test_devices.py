"""What `check` shows of a job's device claims."""

import json

from tests.engine import jobs
from tests.engine.devices import DRIVER, choice, claim_template, claiming, device_claim, machines
from tests.offline.commands import run, run_json

OWN = claim_template(choice(2), [choice(None, of="nic"), choice(1, of="slow-nic")])
SHARED = device_claim(choice(3))


def listed(*objects):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})


def test_explain_counts_own_claims_for_each_pod_and_a_shared_one_once():
    manifests = listed(OWN, SHARED, jobs.volcano_job(4, claiming(OWN, SHARED), minimum=4))
    *_, result = run_json("check", "-", "--explain", stdin=manifests)["results"]
    assert result["explanation"]["group"]["devices"] == {DRIVER: 11}
    said = run("check", "-", "--explain", stdin=manifests).stdout
    assert f"resources cpu=4, devices {DRIVER}=11, class" in said
    assert f'devices 2 {DRIVER} and all nic or 1 slow-nic from claim template "gpus"; ' in said
    assert f'; 3 {DRIVER} shared through claim "ours"' in said


def test_files_without_slices_prove_nothing_of_the_devices(tmp_path):
    template = claim_template(choice(3))
    device_class, node, its_slice = machines(2)
    for cluster, rules in ((node, device_class), []), ((node, device_class, its_slice), ["pod-fits-no-node"]):
        (path := tmp_path / "cluster.json").write_text(listed(*cluster))
        manifests = listed(template, jobs.volcano_job(tasks=[jobs.task("w", 1, claiming(template))]))
        *_, result = run_json("check", "-", f"--objects={path}", stdin=manifests)["results"]
        assert [each["rule"] for each in result["findings"]] == rules
        assert ("ResourceSlice" in result["notChecked"]) == (not rules)
