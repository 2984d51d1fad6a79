"""What `why` is held to: the answers that a play recorded, and today's answer from the recorded snapshot."""

import json
import tempfile
from datetime import datetime
from pathlib import Path

from tests.conformance import PLAY
from webhook.commands.why import ask_about, load_files
from webhook.config.policy_file import parse_policy
from webhook.diagnosis.blockers import BLOCKERS

STOPPING_RULES = {blocker.rule for blocker in BLOCKERS}


def policy_of(written):
    return parse_policy(json.dumps(written or {}).encode())


def _cause(name, source, namespace, policy, now):
    [diagnosis] = ask_about(name, source, namespace, policy, now).diagnoses
    return diagnosis.cause


def _in_short(cause):
    """Such as `waiting queue-full`."""
    return f"{cause.state} {cause.id or ''}".strip()


def answer(name, source, namespace, policy, now=None):
    try:
        return _in_short(_cause(name, source, namespace, policy, now))
    except Exception as error:  # It is a breach of this demand, and no reason to lose the rest of a play.
        return f"error {error!r}"


def as_source(objects, namespace):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "snapshot.json"
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
        return load_files([str(path)], namespace)


def _right_answers(scenario, outcome):
    """None where any will do that doesn't say that all is well."""
    # With a cause and no `stuck`, pods do run, but not those that were asked for.
    if outcome == "ran" and (scenario.stuck or not scenario.cause):
        return {"running", "finished"}
    cause = scenario.cause or (scenario.rule if scenario.rule in STOPPING_RULES else None)
    return cause and {f"stuck {cause}", f"failed {cause}"}


def _faults(asked, right, blamed, policy, when, says=()):
    if asked["live"] != asked["snapshot"]:
        yield f"{when}, the cluster gave {asked['live']!r} and its snapshot {asked['snapshot']!r}"
    if "objects" not in asked:
        return
    now = datetime.fromisoformat(asked["at"]) if "at" in asked else None
    cause = _cause(asked["name"], as_source(asked["objects"], PLAY), PLAY, policy, now)
    today = _in_short(cause)
    if today not in right if right else not today.startswith(("stuck", "failed")):
        yield f"{when}, the answer is {today!r}, and not {' or '.join(sorted(right or ['stuck']))}"
    elif (names := sorted(each.name for each in cause.blocked_by)) != sorted(blamed):
        yield f"{when}, the answer blames {names}, and not {sorted(blamed)}"
    elif unsaid := [each for each in says if each not in f"{cause.problem} {cause.fix}"]:
        yield f"{when}, the answer doesn't mention {unsaid}: {cause.problem} {cause.fix}"


def faults(scenario, observation):
    """An observation that is older than this demand has no answers, and passes."""
    policy = policy_of(observation.get("policy"))
    if scenario.answer and "objects" not in observation["with"].get("whyWaiting", {}):
        yield "no step asked while the job was held up"
    for side, outcome in observation["outcome"].items():
        record = observation.get(side, {})
        if asked := record.get("why"):
            blamed = scenario.blames if scenario.cause and outcome != "ran" else ()
            yield from _faults(asked, _right_answers(scenario, outcome), blamed, policy, f"{side} gangkeeper")
        if asked := record.get("whyWaiting"):
            right = {scenario.answer or f"waiting {scenario.waits_for}"}
            yield from _faults(
                asked, right, scenario.blames, policy, f"{side} it, in the wait", scenario.says
            )
