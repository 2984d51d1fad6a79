"""Work is counted in function calls, which unlike time is the same on every machine."""

import json
import subprocess
import sys
import tracemalloc

import pytest

from tests.harness import ROOT
from tests.offline.commands import EXAMPLE_CLUSTER, GOOD_JOB, pod, pod_group, run, volcano_job, write


def cost(*args, stdin=None):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    tracemalloc.start()
    sys.setprofile(count)
    try:
        outcome = run("check", *args, stdin=stdin)
    finally:
        sys.setprofile(None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return outcome, calls, peak


def gangs(count):
    for number in range(count):
        job = volcano_job(f"job-{number}", group=f"pg-{number}", queue="research", priorityClassName="high")
        yield job
        yield pod_group(f"pg-{number}", minMember=3, queue="research", priorityClassName="high")
        yield pod(f"pod-{number}", group=f"pg-{number}")


def test_ten_times_the_documents_cost_ten_times_as_much(tmp_path):
    few, many = (write(tmp_path / f"{count}.yaml", *gangs(count)) for count in (10, 100))
    run("check", few, "--objects", EXAMPLE_CLUSTER)  # imports and caches
    _, base_calls, _ = cost("-", "--objects", EXAMPLE_CLUSTER, stdin="")
    _, few_calls, few_peak = cost(few, "--objects", EXAMPLE_CLUSTER)
    outcome, many_calls, many_peak = cost(many, "--objects", EXAMPLE_CLUSTER)
    assert "Checked 300 objects" in outcome.stdout
    assert many_calls - base_calls < 10.5 * (few_calls - base_calls)
    assert many_peak < 10.5 * few_peak


def in_one_file(folder, objects):
    (folder / "all.json").write_text("\n".join(map(json.dumps, objects)))


def in_many_files(folder, objects):
    for number, obj in enumerate(objects):
        write(folder / f"{number}.yaml", obj)


def in_namespaces(count):
    for number in range(count):
        job = volcano_job("job", minAvailable=5)
        job["metadata"]["namespace"] = f"team-{number}"
        yield job


def given_twice(count):
    for number in range(count):
        yield from (pod_group(f"pg-{number}", minMember=minimum) for minimum in (1, 2))
        yield pod(f"pod-{number}", group=f"pg-{number}")


def with_owners(count):
    for number in range(count):
        yield (job := volcano_job(f"job-{number}", priorityClassName="high"))
        yield pod(f"pod-{number}", owner=job)


@pytest.mark.parametrize(
    ("make", "save", "output"),
    [
        (in_namespaces, in_many_files, "sarif"),
        (given_twice, in_one_file, "github"),
        (with_owners, in_one_file, "json"),
    ],
)
def test_other_layouts_and_formats_are_linear_too(tmp_path, make, save, output):
    calls = []
    for count in (1, 5, 50):
        (folder := tmp_path / str(count)).mkdir()
        save(folder, make(count))
        arguments = (folder, "--objects", EXAMPLE_CLUSTER, "--output", output)
        assert run("check", *arguments).exit_code != 2  # also imports and caches
        calls.append(cost(*arguments)[1])
    assert (calls[2] - calls[1]) / 45 < 1.1 * (calls[1] - calls[0]) / 4


def doubling(first, step):
    return f"a0: &a0 {first}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {step.replace('X', f'*a{n}')}\n" for n in range(60)
    )


@pytest.mark.parametrize(
    "bomb",
    [
        doubling("lol", "[X, X, X, X, X, X, X, X, X]"),
        doubling("{}", "{a: X, b: X}"),
        doubling("{a: 1}", "{<<: [X, X]}"),
        f"text: &text {'x' * 100_000}\ncopies: [{'*text, ' * 10_000}]\n",
        (doubling("[]", "[X, X]").split("a17:")[0] + "---\n") * 1000,
    ],
    ids=["lists", "maps", "merges", "long text", "spread over documents"],
)
def test_an_alias_bomb_is_refused_cheaply(bomb):
    run("check", GOOD_JOB)
    outcome, calls, peak = cost("-", stdin=GOOD_JOB.read_text() + bomb)
    assert outcome.exit_code == 2
    assert "aliases expand past the limit" in outcome.stderr
    assert calls < 100_000
    assert peak < 5 * 2**20


def test_without_a_cluster_no_http_client_is_imported():
    program = "import sys, webhook.cli; webhook.cli.main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", program, "check", GOOD_JOB, "--objects", EXAMPLE_CLUSTER, "--explain"]
    words = set(subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split())
    assert "webhook.admission.decide" in words
    assert not words & {"aiohttp", "kubernetes_asyncio", "asyncio", "cryptography"}
