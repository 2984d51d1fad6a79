"""Pod creations through a real API server, under the shipped registration."""

from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial

from tests.benchmarks import in_process, objects, peer
from tests.benchmarks.results import Row, alternate, comparison, spread
from tests.benchmarks.stage import cpu_seconds, live_reads
from tests.harness.registration import register, shipped_configurations, unregister
from tests.harness.webhook import Webhook

# A dry run does all of admission and writes nothing, so storage neither dilutes the ratio nor grows.
CREATE = "/api/v1/namespaces/default/pods?dryRun=All"
INJECTED, UNTOUCHED = '"priorityClassName":"', '"priority":0'
SAMPLE = 100
OURS, BARE, NONE = "gangkeeper", "bare aiohttp, two calls", "no webhook"
NEVER = "conditions of `false`"


def measure(stage):
    site, sizes = stage.small, stage.sizes
    plane = site.plane
    pods = [objects.to_create(objects.pod_review(job)) for job in site.jobs]
    classed = [
        pod | {"spec": pod["spec"] | {"priorityClassName": job["spec"]["priorityClassName"]}}
        for pod, job in zip(pods, site.jobs, strict=True)
    ]
    load = partial(site.load, path=CREATE, token=plane.controller.token, repeats=objects.PODS_IN_A_JOB)
    injected = {"job": load(pods, expected=INJECTED)}
    others = {
        "classed": load(classed, expected=INJECTED),
        "ordinary": load([objects.ordinary_pod()], expected=UNTOUCHED),
    }

    @contextmanager
    def registered(server, configurations=None):
        register(plane, server.port, server.ca, configurations)
        try:
            yield
        finally:
            unregister(plane)

    def one_round(admission, loads, server=None):
        """For each load: its rate, and the milliseconds of CPU that a pod took in each process."""
        processes = {"API server": plane.api_server} | ({"webhook": server.process} if server else {})
        figures = {}
        with admission():
            # The API server first compiles the conditions and opens its connections.
            next(iter(loads.values())).run(plane.port, 1)
            for name, each in loads.items():
                before = {part: cpu_seconds(process) for part, process in processes.items()}
                outcome = each.run(plane.port, 2 * sizes.seconds)
                figures[name, "rate"] = outcome.rate
                for part, process in processes.items():
                    figures[name, part] = (cpu_seconds(process) - before[part]) * 1000 / outcome.requests
        return figures

    with ExitStack() as stack:
        ours, bare = stack.enter_context(Webhook(plane)), stack.enter_context(site.baseline("bare"))
        contenders = {
            NONE: partial(one_round, nullcontext, {"job": load(pods, expected=UNTOUCHED)} | others),
            in_process.NAME: partial(one_round, partial(in_process.fixed_patch, site), injected),
            BARE: partial(one_round, partial(registered, bare), injected, bare),
            OURS: partial(one_round, partial(registered, ours), injected | others, ours),
        }
        only_ordinary = {"ordinary": others["ordinary"]}
        contenders[NEVER] = partial(one_round, partial(registered, ours, _never_called()), only_ordinary)
        if peer.binary():
            go = stack.enter_context(site.go_peer())
            contenders[peer.NAME] = partial(one_round, partial(registered, go, _one_call()), injected, go)
        rounds = alternate(sizes.rounds, contenders)
        with registered(ours):
            calls = _count_calls(site, ours, pods)
    return [*_rows(rounds), *calls]


def _one_call():
    """Only our mutating webhook for pods, with its condition."""
    mutating, validating = shipped_configurations()
    return [mutating | {"webhooks": mutating["webhooks"][:1]}, validating | {"webhooks": []}]


def _never_called():
    """The cheapest conditions that there are. The API server still converts each pod for them, twice."""
    never = {"matchConditions": [{"name": "never", "expression": "false"}]}
    return [each | {"webhooks": [each["webhooks"][0] | never]} for each in shipped_configurations()]


def _rows(rounds):
    def figures(name, load="job", figure="rate"):
        return [each[load, figure] for each in rounds[name]]

    def beside(what, other, load="job", figure="rate", **options):
        return comparison(what, figures(OURS, load, figure), other, figures(other, load, figure), **options)

    def rates(load):
        return {name: figures(name, load) for name in rounds if (load, "rate") in rounds[name][0]}

    job, ordinary = (f"{whose} pods a second through the API server" for whose in ("A job's", "Ordinary"))
    go = [peer.NAME] if peer.NAME in rounds else []
    cpu = {"digits": 2, "unit": " ms"}

    def limit(name, load):
        shares = [its / most for its, most in zip(figures(name, load), figures(NONE, load), strict=True)]
        return Row(f"The limit: {name}, as a share of no webhook", "", f"**{spread(shares, 2)}**")

    return [
        beside(job, NONE, at_least=0.4, bars=rates("job"), headline=job),
        *(beside("The same", other, at_least=1, headline=job) for other in go),
        beside("The same", BARE, at_least=0.9),
        beside("The same", in_process.NAME),
        limit(in_process.NAME, "job"),
        beside("A job's pods that have their class already, a second", NONE, "classed"),
        beside(ordinary, NEVER, "ordinary", at_least=0.9, bars=rates("ordinary"), headline=ordinary),
        beside("The same", NONE, "ordinary", headline=ordinary),
        limit(NEVER, "ordinary"),
        beside("The webhook's CPU for one of a job's pods", (*go, BARE)[0], figure="webhook", **cpu),
        *(
            beside("The API server's CPU for one of a job's pods", other, figure="API server", **cpu)
            for other in (NONE, *go, BARE)
        ),
        beside("The API server's CPU for an ordinary pod", NONE, "ordinary", "API server", **cpu),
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

    # What is absent, such as Volcano's ConfigMap, is read once.
    api.create(pods[0]).check()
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
            "Calls for one of a job's pods",
            f"{mutating:g} mutating, {validating:g} validating, {reads:g} live reads",
            target="1, 0 and 0",
            holds=mutating == 1 and validating == reads == 0,
        ),
        Row(
            "Calls for an ordinary pod, a status write, a finalizer removal",
            ", ".join(f"{total:g}" for total in totals),
            target="None",
            holds=not any(totals),
        ),
    ]
