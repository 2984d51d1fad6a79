"""Pod creations through a real API server, under the shipped registration."""

from functools import partial

from tests.benchmarks import objects
from tests.benchmarks.results import Row, alternate, comparison, spread
from tests.benchmarks.stage import live_reads
from tests.harness.registration import register, unregister
from tests.harness.webhook import Webhook

# A dry run does all of admission and writes nothing, so storage neither dilutes the ratio nor grows.
CREATE = "/api/v1/namespaces/default/pods?dryRun=All"
INJECTED, UNTOUCHED = '"priorityClassName":"', '"priority":0'
SAMPLE = 100


def measure(stage):
    site, sizes = stage.small, stage.sizes
    plane = site.plane
    pods = [objects.to_create(objects.pod_review(job)) for job in site.jobs]
    injected = site.load(pods, CREATE, INJECTED, plane.controller.token)
    untouched = site.load(pods, CREATE, UNTOUCHED, plane.controller.token)
    ordinary = site.load([objects.ordinary_pod()], CREATE, UNTOUCHED, plane.controller.token)

    cpu_ms = []

    def rates(server, *loads):
        if server:
            register(plane, server.port, server.ca)
        # The API server first compiles the conditions and opens its connections.
        loads[0].run(plane.port, 1)
        measured = []
        for load in loads:
            busy = ours.metric("process_cpu_seconds_total")
            outcome = load.run(plane.port, 3 * sizes.seconds)
            measured.append(outcome.rate)
            if server is ours and load is injected:
                cpu_ms.append((ours.metric("process_cpu_seconds_total") - busy) * 1000 / outcome.requests)
        if server:
            unregister(plane)
        return measured

    with Webhook(plane) as ours, site.baseline("bare") as bare:
        contenders = {
            "gangkeeper": partial(rates, ours, injected, ordinary),
            "bare aiohttp": partial(rates, bare, injected),
            "no webhook": partial(rates, None, untouched, ordinary),
        }
        rounds = alternate(sizes.rounds, contenders)
        register(plane, ours.port, ours.ca)
        calls = _count_calls(site, ours, pods)
        unregister(plane)

    gang = {name: [each[0] for each in results] for name, results in rounds.items()}
    plain = {name: [each[1] for each in rounds[name]] for name in ("gangkeeper", "no webhook")}
    what = "pod creations a second through the API server (dry run)"
    return [
        comparison(
            f"Gang {what}", gang["gangkeeper"], "bare aiohttp", gang["bare aiohttp"], at_least=0.9, bars=gang
        ),
        comparison("The same", gang["gangkeeper"], "no webhook", gang["no webhook"]),
        Row("CPU for one of those pods, both calls", spread(cpu_ms, 2, " ms")),
        comparison(f"Ordinary {what}", plain["gangkeeper"], "no webhook", plain["no webhook"], bars=plain),
        *calls,
    ]


def _count_calls(site, server, pods):
    api = site.plane.controller

    def calls_each(act, items):
        def counts():
            routes = [
                server.metric("gangkeeper_requests_total", route=route) for route in ("mutate", "validate")
            ]
            return [*routes, live_reads(server)]

        before = counts()
        for item in items:
            act(item).check()
        return [(now - then) / len(items) for now, then in zip(counts(), before, strict=True)]

    mutating, validating, reads = calls_each(api.create, pods[:SAMPLE])
    held = [
        pod | {"metadata": pod["metadata"] | {"finalizers": ["example.com/held"]}} for pod in pods[:SAMPLE]
    ]
    held = [api.create(pod).check() for pod in held]
    spared = [
        calls_each(api.create, [objects.ordinary_pod()] * SAMPLE),
        calls_each(partial(api.patch, changes={"status": {"phase": "Running"}}), site.groups[:SAMPLE]),
        calls_each(partial(api.patch, changes={"metadata": {"finalizers": None}}), held),
    ]
    totals = [sum(each[:2]) for each in spared]
    return [
        Row(
            "Calls for one gang pod",
            f"{mutating:g} mutating, {validating:g} validating, {reads:g} live reads",
            target="1, at most 1, and 0",
            holds=mutating == 1 and validating <= 1 and reads == 0,
        ),
        Row(
            "Calls for an ordinary pod, a status write, a finalizer removal",
            ", ".join(f"{total:g}" for total in totals),
            target="None",
            holds=not any(totals),
        ),
    ]
