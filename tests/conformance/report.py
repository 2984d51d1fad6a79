"""The figures of the observations: the totals in the manual, and the tables in README.md here."""

from collections import Counter, defaultdict

from tests.conformance import certificates, observations, random_fit
from tests.conformance.demands import ALLOW_LISTS, NOT_WHOLE, known, ran_as_asked
from tests.conformance.documents import kind_of
from tests.conformance.drain import page as drain_page
from tests.conformance.drain import playing as drain
from tests.conformance.scenario import all_scenarios
from tests.conformance.watching import recorded as watched
from tests.harness import ROOT
from tests.manual.blocks import filled, save, table

PAGES = ROOT / "README.md", ROOT / "docs" / "compatibility.md", ROOT / "tests" / "conformance" / "README.md"

PROGRAMS = {
    "kube-apiserver": "kube-apiserver",
    "kube-scheduler": "kube-scheduler",
    "kubernetes-1.35": "Kubernetes 1.35",
    "kubernetes-1.36": "Kubernetes 1.36",
    "volcano": "Volcano",
    "volcano-old": "Volcano, before 1.11",
    "kueue": "Kueue",
    "kueue-old": "Kueue, without detailed reasons",
    "yunikorn": "YuniKorn",
    "coscheduling": "Coscheduling",
    "kai": "KAI Scheduler",
    "karpenter": "Karpenter",
    "cluster-autoscaler": "Cluster Autoscaler",
    "mpi-operator": "mpi-operator",
    "training-operator": "Training operator",
    "trainer": "Trainer",
    "jobset": "JobSet",
    "lws": "LeaderWorkerSet",
    "kuberay": "KubeRay",
    "spark-operator": "Spark operator",
    "appwrapper": "AppWrapper",
    "cert-manager": "cert-manager",
}


class Played:
    def __init__(self, name):
        self.scenario, self.observation = all_scenarios()[name], observations.load(name)
        self.without, self.outcome = (self.observation["outcome"][side] for side in ("without", "with"))
        said = self.observation.get("with", {})
        self.denials = said.get("denials", []) if self.outcome == "denied" else []
        self.warnings = [] if self.denials else said.get("warnings", [])

    def as_asked(self, side):
        return ran_as_asked(self.observation, side, self.scenario.asks)

    @property
    def is_mended(self):
        return not self.as_asked("without") and self.as_asked("with")


def pages():
    names = observations.names()
    plays = [Played(name) for name in names if name != certificates.ID]
    issuance = [observations.load(certificates.ID)] if certificates.ID in names else []
    everything = [play.observation for play in plays] + issuance
    found = {name: random_fit.results(name) for name in random_fit.observed()}
    # Each section's first paragraph has its totals, and the rest has the detail.
    summed_up = {
        "scenarios": [*_verdicts(plays), *_advice(plays)],
        "random-jobs": _random_jobs(found),
        "drain": drain_page.section(PROGRAMS, table),
    }
    blocks = {f"{name}-totals": section[:1] for name, section in summed_up.items()}
    blocks |= {name: section[1:] for name, section in summed_up.items()}
    blocks |= {
        "summary": [_summary(found)],
        "versions": [_versions(everything)],
        "not-run": [_not_run(names, everything)],
        "programs": _programs(plays, everything),
        "kinds": _kinds(plays),
        "rules": _rules(plays),
        "certificates": [_certificates(each) for each in issuance],
        "known": _known(),
        "watch": _watched(),
    }
    return filled(PAGES, "conformance", {name: "\n\n".join(parts) for name, parts in blocks.items()})


def write():
    save(pages())


def _verdicts(plays):
    def row(verdict, group, side):
        outcomes = Counter(play.observation["outcome"][side] for play in group)
        as_asked = sum(play.as_asked(side) for play in group)
        not_whole = sum(outcomes[each] for each in NOT_WHOLE)
        return verdict, len(group), not_whole, outcomes["refused"], outcomes["ran"] - as_asked, as_asked

    denied = [play for play in plays if play.denials]
    listed = [play for play in denied if ALLOW_LISTS & set(play.denials)]
    faulty = [play for play in denied if play not in listed]
    warned = [play for play in plays if play.warnings]
    silent = [play for play in plays if not play.denials and not play.warnings]
    heading = (
        "Verdict",
        "Jobs",
        "Hung, failed or ran in part",
        "Refused by another program",
        "Ran, not as asked",
        "Ran as asked",
    )
    rows = [row("Denied", faulty, "without"), row("Denied by an allow-list", listed, "without")]
    rows += [row("Warned", warned, "with"), row("Admitted without a word", silent, "with")]
    right_denials = sum(not play.as_asked("without") for play in faulty)
    right_warnings = sum(not play.as_asked("with") for play in warned)
    harmed = sum(play.without == "ran" and play.outcome not in ("ran", "denied") for play in plays)
    return [
        f"In {len(plays)} scenarios, {right_denials} of {len(faulty)} denied jobs and {right_warnings} of "
        f"{len(warned)} warned jobs did not run as their authors asked.",
        "A denied job's row shows what became of it without gangkeeper.",
        table(heading, rows),
        "The warned jobs that ran as asked include those that are told of an injection which was withheld, "
        "or of a rule that only warns in their setting: "
        + ", ".join(f"`{play.scenario.id}`" for play in warned if play.as_asked("with"))
        + ".",
        f"Injections made {sum(play.is_mended for play in plays)} jobs run as asked that otherwise did not, "
        f"and stopped {harmed} that otherwise ran.",
    ]


def _advice(plays):
    advised = [
        play for play in plays if "advised" in play.observation["outcome"] and play.denials + play.warnings
    ]
    ran = sum(ran_as_asked(play.observation, "advised", play.scenario.fixed.asks) for play in advised)
    return [f"A message's advice was followed in {len(advised)} scenarios, and the job then ran in {ran}."]


def _random_run(name):
    family, stage = random_fit.RUNS[name]
    return family.title, _schedulers_of(stage)


def _random_totals(found):
    """Only a family that has set its development seeds apart is known to have seeds that nobody mended on."""
    fresh = (results for name, results in found.items() if random_fit.RUNS[name][0].development)
    return random_fit.counts([each for results in fresh for each in results])


def _summary(found):
    _, _, false_alarms, stuck, told, *_ = _random_totals(found)
    drained = drain_page.totals()
    if not (stuck and drained.answers):
        return ""
    return (
        f"On [random clusters](docs/compatibility.md) it warned about {told / stuck:.0%} of the jobs that "
        f"never started, with {false_alarms} false alarms. `why` was wrong about "
        f"{drained.wrong / drained.answers:.1%} of gangs, and couldn't tell for "
        f"{drained.unknown / drained.answers:.1%}."
    )


def _random_jobs(found):
    if not found:
        return []
    rows = [(*_random_run(name), *random_fit.counts(results)) for name, results in found.items()]
    jobs, started, false_alarms, stuck, told, missed, placeable = _random_totals(found)
    heading = (
        "What varies",
        "Beside",
        "Jobs",
        "Started",
        "False alarms",
        "Never started",
        "Told so",
        "Missed: no placement exists",
        "Missed: the scheduler found none",
    )
    return [
        f"Of {jobs} random jobs, {started} started, and gangkeeper had wrongly told {false_alarms} of those "
        f"that they can't fit. Of the {stuck} that never started, it had warned {told}. It missed {missed} "
        f"that no placement could start. The other {placeable} had a placement that the scheduler didn't "
        "find.",
        table(heading, rows),
    ]


def _versions(everything):
    versions = defaultdict(set)
    for observation in everything:
        for name, version in observation["programs"].items():
            is_kubernetes = name.startswith(("kube-", "kubernetes-"))
            versions["Kubernetes" if is_kubernetes else PROGRAMS[name.removesuffix("-old")]].add(version)
    titles = ("Kubernetes", *PROGRAMS.values())
    ran = (f"{each} {', '.join(sorted(versions[each]))}" for each in titles if each in versions)
    return f"{'; '.join(ran)}."


def _watched():
    for stage in filter(watched.exists, watched.SEEDS):
        yield f"Beside {PROGRAMS[stage]}, {watched.tally(watched.load(stage)['gangs'])}"


def _programs(plays, everything):
    versions, patches = defaultdict(Counter), defaultdict(dict)
    for observation in everything:
        for name, version in observation["programs"].items():
            versions[name][version] += 1
            patches[name] |= dict.fromkeys(observation.get("patches", {}).get(name, []))
    rows = []
    for name in (name for name in PROGRAMS if name in versions):
        own = [play for play in plays if name in play.observation["programs"]]
        seen = [
            sum(play.without in NOT_WHOLE for play in own),
            sum(bool(play.denials) for play in own),
            sum(bool(play.warnings) for play in own),
            sum(play.is_mended for play in own),
        ]
        rows.append((PROGRAMS[name], ", ".join(sorted(versions[name])), versions[name].total(), *seen))
    stages = Counter((play.scenario.on.name, play.scenario.on.about) for play in plays)
    heading = (
        "Program",
        "Version",
        "Scenarios",
        "Not whole without gangkeeper",
        "Denied",
        "Warned",
        "Mended",
    )
    return [
        table(heading, rows),
        "They ran in these configurations.",
        table(
            ("Stage", "Configuration", "Scenarios"),
            [(f"`{name}`", about, n) for (name, about), n in sorted(stages.items())],
        ),
        "These builds differ from their releases, so that they could be built and kept on loopback.",
        table(
            ("Program", "Difference"),
            [(PROGRAMS[name], " ".join(patches[name])) for name in PROGRAMS if patches[name]],
        ),
    ]


def _not_run(names, everything):
    ran = {name for observation in everything for name in observation["programs"]}
    lines = [f"- {title} was not run." for name, title in PROGRAMS.items() if name not in ran]
    lines += [f"- The scenario `{name}` was not played." for name in all_scenarios() if name not in names]
    unplayed = [name for name in random_fit.RUNS if name not in random_fit.observed()]
    lines += [f"- The random jobs `{name}` were not played." for name in unplayed]
    lines += [
        f"- The drain test `{name}` was not played." for name in drain.RUNS if name not in drain.observed()
    ]
    return "\n".join(lines)


def _schedulers_of(stage):
    return " with ".join(PROGRAMS[each.name] for each in stage.schedulers) or "kube-scheduler"


def _scheduler(play):
    return _schedulers_of(play.scenario.on)


def _kinds(plays):
    schedulers = defaultdict(set)
    for play in (play for play in plays if play.as_asked("with")):
        schedulers[kind_of(play.observation["job"][-1])].add(_scheduler(play))
    rows = [(f"`{kind}`", "; ".join(sorted(names))) for kind, names in sorted(schedulers.items())]
    return [table(("Kind", "Ran as asked, with gangkeeper, on"), rows)]


def _rules(plays):
    fired = defaultdict(list)
    for play in plays:
        for rule in play.denials + play.warnings:
            fired[rule].append(play)
    rows = [
        (
            f"`{rule}`",
            len(group),
            sum(not play.as_asked("without" if play.denials else "with") for play in group),
            "; ".join(sorted(set(map(_scheduler, group)))),
        )
        for rule, group in sorted(fired.items())
    ]
    return [table(("Rule", "Fired", "The job did not run as asked", "On"), rows)]


def _certificates(observation):
    said = (
        "cert-manager issued the chain in `certs/`, and injected its CA into both webhook configurations. "
        "It then renewed the serving certificate, the CA, and the serving certificate again. Each time, "
        "gangkeeper served the current certificate without a restart, and the API server reached it."
    )
    trusted = all(step.get("earlierStillTrusted", True) for step in observation["steps"].values())
    return f"{said} The earlier certificate {'stayed' if trusted else 'did not stay'} trusted meanwhile."


def _known():
    rows = [
        (f"`{name}`", demand, why)
        for name, listed in sorted(known().items())
        for demand, why in listed.items()
    ]
    return [table(("Scenario", "[Demand](#what-is-demanded)", "Reason"), rows) if rows else "None."]
