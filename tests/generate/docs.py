"""The manual's reference pages, and the table of kinds."""

from tests.generate import commands, metrics, policy_keys
from tests.manual.blocks import filled, table
from webhook.cli.rules import CAUSES
from webhook.config.catalog import KINDS, MUTATIONS, RULES

_NOTICE = "<!-- Generated from the code by `make generate`. Don't edit. -->"


def _rules():
    rules = [(f"`{each.id}`", each.default, each.summary, each.fix) for each in RULES.values()]
    causes = [(f"`{each.id}`", each.state, each.summary, each.fix) for each in CAUSES.values()]
    mutations = [
        (f"`{each.id}`", "on" if each.on_by_default else "off", each.summary) for each in MUTATIONS.values()
    ]
    return [
        "# Rules, causes and mutations",
        "`gangkeeper rules ID` also says why a rule matters, and gives an example.",
        "## Rules",
        "A rule's mode is `deny`, `warn`, `audit` or `ignore`, and the [policy](../policy.md) can change it. "
        "A finding in `audit` mode is only logged and counted.",
        table(("Rule", "Default", "Fires when", "Fix"), rules),
        "## Causes",
        "When a rule's fault stops a job, `why` gives that rule as the cause. These are the other causes.",
        table(("Cause", "State", "Meaning", "Fix"), causes),
        "## Mutations",
        table(("Mutation", "Default", "What it does"), mutations),
    ]


def _kinds():
    rows = [
        (
            kind.name,
            f"`{kind.group}`" if kind.group else "core",
            ", ".join(kind.versions),
            "yes" if kind.admitted else "no",
        )
        for kind in KINDS
    ]
    return table(("Kind", "API group", "Versions, best first", "Judged"), rows)


def pages(root):
    reference = {
        "rules": _rules(),
        "commands": commands.paragraphs(),
        "policy": policy_keys.paragraphs(),
        "metrics": metrics.paragraphs(),
    }
    whole = {
        root / "docs" / "reference" / f"{name}.md": "\n\n".join([title, _NOTICE, *body]) + "\n"
        for name, (title, *body) in reference.items()
    }
    return whole | filled([root / "webhook" / "jobs" / "README.md"], "generated", {"kinds": _kinds()})
