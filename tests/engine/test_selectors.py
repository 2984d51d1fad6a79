"""Device selectors give Kubernetes' answers, and no selector costs more than the bound."""

import subprocess
import sys
import time

import pytest

from tests.engine import jobs
from tests.engine.devices import (
    DRIVER,
    choice,
    claim_template,
    claiming,
    device,
    device_class,
    device_slice,
    machines,
)
from tests.engine.nodes import asking, node, nodes
from tests.engine.objects import changed
from tests.engine.world import World, kind_of, placed, request, submit
from tests.harness import ROOT
from webhook.config.catalog import read_record
from webhook.fit.devices.selector_cost import read_selector

OWN, SIZES = f"device.attributes['{DRIVER}']", f"device.capacity['{DRIVER}']"
A100 = device(
    "40Gi", product="NVIDIA A100", index=1, mig=False, cuda={"version": "8.0.0+b7"}, **{"other.io/rack": "7"}
)
UNEVALUATED = "device selector that can't be evaluated"


def judged(*cluster):
    """The rules that fire on the last, a template, and what isn't judged."""
    job = placed(jobs.volcano_job(2, claiming(cluster[-1]), minimum=1))
    decision = World(*cluster).decide(request("validate", job, None, "someone"))
    return sorted({each.rule for each in decision.findings}), list(decision.unjudged)


def selecting(selector):
    return judged(*machines([A100]), claim_template(choice(1, selector)))


@pytest.mark.parametrize(
    "true",
    [
        f"{OWN}.index == 1 && !{OWN}.mig && {OWN}['product'].contains('A100')",
        f"{OWN}.product.lowerAscii().matches('^.*a100\\\\b') // matches(anything)",
        f"{OWN}.product.split(' ')[1] == \"A100\"",
        f"{SIZES}.memory == quantity('40960Mi') && {SIZES}.memory.isLessThan(quantity('0.1Ti'))",
        f"{SIZES}.memory.sub(quantity('39Gi')).add(1).asInteger() == 1073741825",
        f"{SIZES}.memory.sign() == 1 && {SIZES}.memory.isInteger()",
        "quantity('1m').asApproximateFloat() < 0.01",
        f"{OWN}.cuda == semver('8.0.0') && {OWN}.cuda.isLessThan(semver('10.0.0'))",
        f"{OWN}.cuda.major() == 8 && {OWN}.cuda.isGreaterThan(semver('8.0.0-rc.1'))",
        "semver('1.0.0-2').compareTo(semver('1.0.0-10')) < 0",
        "device.attributes['other.io'].rack == '7' && 'other.io' in device.attributes",
        "!has(device.attributes['absent.io'].rack) && !('absent.io' in device.attributes)",
        f"{OWN}.?absent.orValue(3) == 3 && size({OWN}) == 4",
        f"cel.bind(gpu, {OWN}, gpu.index > 0 && ['H100', 'A100'].exists(each, gpu.product.endsWith(each)))",
        f"{OWN}.absent == 1 || !device.allowMultipleAllocations",
    ],
)
def test_a_selector_and_its_negation(true):
    assert selecting(true) == ([], [])
    assert selecting(f"!({true}\n)") == (["pod-fits-no-node"], [])


def _doubled(times):
    binds = "".join(f"cel.bind(v{at + 1}, v{at} + v{at} + v{at} + v{at}, " for at in range(times))
    return f"cel.bind(v0, device.driver, {binds}v{times} == ''{')' * (times + 1)}"


_TEN = str(list(range(10)))
COSTLY = [
    "".join(f"{_TEN}.all(v{at}, " for at in range(6)) + "true" + ")" * 6 + " && false",
    _doubled(14),
    "device.driver" + ".replace('', device.driver)" * 8 + " == ''",
    "device.driver.matches('(\\\\pL{900})(a{100}){10}')",
    "device.driver.matches('(a{999}){999}')",
    "cel.bind(pattern, '\\\\pL{900}', device.driver.matches(pattern))",
    "matches(device.driver, '\\\\pL{900}')",
    f"'{'a' * 900}'.split('').exists(a, '{'b' * 900}'.split('').exists(b, a == b))",
    " || ".join(["false"] * 400),
]


@pytest.mark.parametrize(
    "selector", [*COSTLY, "false &&", "1", "url('a').getHost() == ''", f"{OWN}.product > 1"]
)
def test_one_that_cannot_be_evaluated_matches_every_device_and_is_listed(selector):
    assert selecting(selector) == ([], [UNEVALUATED])
    assert judged(*machines([A100]), claim_template(choice(2, selector)))[0] == ["pod-fits-no-node"]


def test_the_costliest_job_takes_a_small_part_of_a_second():
    """Each selector is cheap enough by itself, and new, so that no result is kept."""
    listed = [
        device_slice(f"node-{at}", *(device(serial=8 * at + each) for each in range(8))) for at in range(60)
    ]
    templates = [
        claim_template(
            *(
                choice(1, f"device.driver.matches('(.|a){{9}}b{{9}}') || {OWN}.serial > {at}{each}")
                for each in range(32)
            ),
            name=f"t{at}",
        )
        for at in range(64)
    ]
    world = World(device_class(), *nodes(60), *listed, *templates)
    tasks = [jobs.task(f"r{at}", 1, claiming(*templates[at % 32 :][:32])) for at in range(100)]
    began = time.process_time()
    outcome = world.submit(jobs.volcano_job(tasks=tasks))
    assert outcome.allowed
    assert time.process_time() - began < 1


def test_a_trait_that_differs_on_every_device_of_a_large_cluster_is_left_unread():
    def cluster(count):
        listed = (
            device_slice(f"node-{at}", *(device(uuid=f"{at}-{each}", numa=each) for each in range(8)))
            for at in range(count)
        )
        return [device_class(), *nodes(count), *listed]

    by_uuid, by_numa = (claim_template(choice(1, f"{OWN}.{test}")) for test in ("uuid == 'x'", "numa == 8"))
    assert judged(*cluster(8), by_uuid) == (["pod-fits-no-node"], [])
    assert judged(*cluster(80), by_uuid) == ([], [UNEVALUATED])
    assert judged(*cluster(80), by_numa) == (["pod-fits-no-node"], [])


def test_the_rewritten_selector_differs_only_in_its_domains():
    written = "device.attributes['a.b'].x=='device.attributes[\\'c\\']'&&1.5e3>=0x1F"
    assert read_selector(written).source.strip() == written.replace("['a.b']", "[?'a.b'].orValue({})")


def test_the_first_beta_reads_like_the_release():
    listed, template = device_slice("node", A100), claim_template(choice(2, "true"))
    [one], [asked] = listed["spec"]["devices"], template["spec"]["spec"]["devices"]["requests"]
    older = [
        changed(listed, {"spec": {"devices": [{"name": one["name"], "basic": A100}]}}),
        changed(
            template, {"spec": {"spec": {"devices": {"requests": [{"name": "r0", **asked["exactly"]}]}}}}
        ),
    ]
    for new, old in zip((listed, template), older, strict=True):
        assert read_record(kind_of(new), placed(new)) == read_record(kind_of(old), placed(old))


@pytest.mark.parametrize(
    ("asked", "listed", "unjudged"),
    [
        (choice(adminAccess=True), device(), "admin access to devices"),
        (choice(capacity={"requests": {"memory": "1Gi"}}), device("8Gi"), "requests for a device's capacity"),
        (choice(), device(more={"taints": [{"key": "ill", "effect": "NoSchedule"}]}), "device taints"),
        (choice(), device(more={"consumesCounters": [{"counterSet": "gpu"}]}), "partitions of a device"),
    ],
)
def test_what_is_not_judged_is_listed(asked, listed, unjudged):
    assert judged(*machines([listed]), claim_template(asked)) == ([], [unjudged])


def test_shares_of_cards_that_no_node_registers_are_listed():
    job = placed(jobs.volcano_job(2, asking({"hygon.com/dcumem": 1})))
    assert World(node()).decide(request("validate", job, None, "someone")).unjudged == ("shared GPUs",)
    assert submit(node(), job).findings == []


def test_the_library_is_loaded_only_for_a_claim():
    script = """
import sys
from tests.engine import devices, jobs, world
import webhook.cli.serve, webhook.server.lifecycle
cluster = [*devices.machines(2), devices.claim_template()]
for pod in (None, devices.claiming(cluster[-1])):
    world.submit(*cluster, jobs.volcano_job(2, pod))
    print("cel_expr_python" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["False", "True"]
