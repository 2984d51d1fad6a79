"""Reviews a second, sent straight to each server."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks import objects, peer
from tests.benchmarks.load import ALLOWED
from tests.benchmarks.results import alternate, comparison
from tests.benchmarks.stage import answers, cpu_seconds, in_parallel, require
from tests.harness.processes import answers as is_answered
from tests.harness.processes import wait_until
from tests.harness.webhook import Webhook
from tests.server.client import patched


def measure(stage):
    site, sizes = stage.small, stage.sizes
    admin = site.plane.admin
    kueue_jobs = in_parallel(admin.create, map(objects.kueue_job, range(len(site.jobs))))
    validations = {
        "PodGroup": [objects.group_review(job) for job in site.jobs],
        "Workload": [objects.workload_review(job) for job in kueue_jobs],
    }
    with ExitStack() as stack:
        servers = (Webhook(site.plane), site.baseline("bare"), site.baseline("kopf"))
        ours, bare, kopf = map(stack.enter_context, servers)
        _check_patches(ours, site.jobs)
        _check_patches(bare, site.jobs[:1])
        wait_until(
            lambda: is_answered(lambda: kopf.review("/mutate", objects.pod_review(site.jobs[0]))), "kopf"
        )
        _check_patches(kopf, site.jobs[:1])
        runs = {("Pod", "gangkeeper"): ours, ("Pod", "bare aiohttp"): bare, ("Pod", "kopf"): kopf}
        if peer.binary():
            runs["Pod", peer.NAME] = go = stack.enter_context(site.go_peer())
            # It may be ready a moment before its cache is.
            first_pod = [objects.pod_review(site.jobs[0])]
            wait_until(lambda: "patch" in answers(go, "/mutate", first_pod)[0], "the Go peer's cache")
            _check_same_patches(ours, go, site.jobs)
        runs["First pod", "gangkeeper"] = ours
        loads = {"Pod": site.pod_reviews, "First pod": site.reviews_of_pods(1)}
        for kind, reviews in validations.items():
            _check_validations(ours, reviews)
            loads[kind] = site.load(reviews, "/validate?timeout=5s", ALLOWED)
            runs |= {(kind, "gangkeeper"): ours, (kind, "bare aiohttp"): bare}

        reads = _cold_reads(ours)
        contenders = {
            run: partial(_run, loads[run[0]], server, sizes.seconds) for run, server in runs.items()
        }
        outcomes = alternate(sizes.rounds, contenders)
        require(_cold_reads(ours) == reads, "the cache was not warm")
    admin.request("DELETE", "/apis/batch/v1/namespaces/default/jobs?propagationPolicy=Background").check()

    def rates(kind, figure="rate"):
        return {name: [each[figure] for each in outcomes[of, name]] for of, name in outcomes if of == kind}

    def cpu(kind, other):
        ours, theirs = (rates(kind, "cpu")[name] for name in ("gangkeeper", other))
        return comparison(f"CPU for one {kind}'s review", ours, other, theirs, unit=" µs")

    def row(what, kind, other, target, chart=True, headline=""):
        ours, theirs, bars = rates(kind)["gangkeeper"], rates(kind)[other], chart and rates(kind)
        return comparison(what, ours, other, theirs, at_least=target, bars=bars, headline=headline)

    pods, go = "Pod reviews a second, direct", [peer.NAME] if peer.binary() else []
    first, other = "The same, if each is its job's first pod", (*go, "bare aiohttp")[0]
    return [
        row(pods, "Pod", "bare aiohttp", None),
        *(row("The same", "Pod", name, 1.5, chart=False, headline=pods) for name in go),
        row("The same", "Pod", "kopf", 6, chart=False, headline=pods),
        comparison(
            first, rates("First pod")["gangkeeper"], other, rates("Pod")[other], at_least=0.75 if go else None
        ),
        row("PodGroup validations a second, direct", "PodGroup", "bare aiohttp", 0.45),
        row("Workload validations a second, direct", "Workload", "bare aiohttp", 0.45),
        *(cpu("Pod", name) for name in go),
        *(cpu(kind, "bare aiohttp") for kind in ("Pod", *validations)),
    ]


def _run(load, server, seconds):
    busy = cpu_seconds(server.process)
    outcome = load.run(server.port, seconds)
    return {"rate": outcome.rate, "cpu": (cpu_seconds(server.process) - busy) * 1e6 / outcome.requests}


def _cold_reads(server):
    """A class is also read when the machine stalls for so long that its watch misses a heartbeat."""
    samples = (each for each in server.metrics() if each.name == "gangkeeper_live_reads_total")
    return sum(each.value for each in samples if each.labels["kind"] != "priorityclasses.scheduling.k8s.io")


def _check_patches(server, jobs):
    reviews = [objects.pod_review(job) for job in jobs]
    for job, review, response in zip(jobs, reviews, answers(server, "/mutate", reviews), strict=True):
        spec, wanted = (
            patched(review["request"]["object"], response)["spec"],
            job["spec"]["priorityClassName"],
        )
        given = (spec.get("priorityClassName"), spec["priority"])
        require(given == (wanted, objects.CLASSES[wanted]), f"a pod of class {wanted} was given {given}")


def _check_same_patches(ours, theirs, jobs):
    """Ours also has the stamp, which shows that the pod was judged."""
    reviews = [objects.pod_review(job) for job in jobs]
    both = (answers(server, "/mutate", reviews) for server in (ours, theirs))
    for review, *responses in zip(reviews, *both, strict=True):
        mine, other = (patched(review["request"]["object"], response) for response in responses)
        require(mine["metadata"].pop("selfLink", ""), "a sound pod was not stamped")
        require(mine == other, f"the Go peer made {other}, and gangkeeper {mine}")


def _check_validations(server, reviews):
    for response in answers(server, "/validate", reviews):
        require(response["allowed"] and "warnings" not in response, f"a sound object got {response}")
    request = reviews[0]["request"]
    lost = request["object"] | {"spec": request["object"]["spec"] | {"queue": "none", "queueName": "none"}}
    (response,) = answers(server, "/validate", [reviews[0] | {"request": request | {"object": lost}}])
    require("queue-not-found" in str(response), f"an object in no queue got {response}")
