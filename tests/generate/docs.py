"""The rule reference, and the tables of mutations and kinds."""

import re

from webhook.config.catalog import CATALOG, KINDS, MUTATIONS, RULES
from webhook.diagnosis.blockers import BLOCKERS
from webhook.diagnosis.causes import causes_of
from webhook.status.reader import readers_of

CAUSES = causes_of(readers_of(CATALOG))
_RULES_INTRO = """\
# Rules

<!-- Generated from the registry by `make generate`. Don't edit. -->

`gangkeeper rules` prints the same. [The policy file](policy.md) changes a rule's mode, and
[How a request is judged](judging.md) says where a rule holds and when `deny` becomes `warn`.
"""


def _table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _rules():
    overview = _table(
        ["Rule", "Default", "Fires when"],
        [[f"[`{rule.id}`](#{rule.id})", rule.default, rule.summary] for rule in RULES.values()],
    )
    sections = [
        f"## {rule.id}\n\n- **Why it matters:** {rule.reason}\n"
        f"- **Example:** {rule.example}\n- **Fix:** {rule.fix}\n"
        for rule in RULES.values()
    ]
    return "\n".join([_RULES_INTRO, overview, *sections])


def _mutations():
    rows = [
        [f"`{each.id}`", "on" if each.on_by_default else "off", each.summary] for each in MUTATIONS.values()
    ]
    return _table(["Mutation", "Default", "What it does"], rows)


def _kinds():
    rows = [
        [
            kind.name,
            f"`{kind.group}`" if kind.group else "core",
            ", ".join(kind.versions),
            "yes" if kind.admitted else "no",
        ]
        for kind in KINDS
    ]
    return _table(["Kind", "API group", "Versions, best first", "Judged"], rows)


def _causes():
    rules = [RULES[blocker.rule] for blocker in BLOCKERS if blocker.rule in RULES]
    of_rules = [[f"[`{rule.id}`](rules.md#{rule.id})", rule.reason, rule.fix] for rule in rules]
    others = [[f"`{each.id}`", each.state, each.summary, each.fix] for each in CAUSES.values()]
    return "\n".join(
        [
            "### Causes that are rules\n",
            "The first that holds is the answer. The job is `stuck`, or `failed` if it was given up.\n",
            _table(["Cause", "What happens", "Fix"], of_rules),
            "### Other causes\n",
            _table(["Cause", "State", "Meaning", "Fix"], others),
        ]
    )


def _with_table(path, table):
    """The page, with what stands between its two markers replaced."""
    pattern = r"(?s)(<!-- generated -->\n).*(<!-- end generated -->)"
    page, replaced = re.subn(
        pattern, lambda match: match[1] + table + match[2], path.read_text(encoding="utf-8")
    )
    assert replaced == 1, f"{path} has lost its markers"
    return page


def pages(folder):
    tables = {
        folder / "mutations.md": _mutations(),
        folder / "job-kinds.md": _kinds(),
        folder / "pending.md": _causes(),
    }
    return {folder / "rules.md": _rules()} | {
        path: _with_table(path, table) for path, table in tables.items()
    }
