"""`gangkeeper rules`"""

import click

from webhook.config.catalog import CATALOG, MUTATIONS, RULES
from webhook.diagnosis.causes import causes_of
from webhook.files.problem import UnusableInput
from webhook.status.reader import readers_of
from webhook.wording import did_you_mean, quoted

CAUSES = causes_of(readers_of(CATALOG))
_IDS = (*RULES, *MUTATIONS, *CAUSES)


def _complete(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    return [each for each in _IDS if each.startswith(incomplete)]


@click.command("rules", short_help="List the rules and causes, or explain one of them.")
@click.argument("rule_id", metavar="[ID]", required=False, shell_complete=_complete)
def command(rule_id: str | None) -> None:
    """List the rules and the other causes that why gives, or explain one of them."""
    if rule_id is None:
        _show_table()
        return
    # People paste the ID from a message, brackets included.
    rule_id = rule_id.strip("[]")
    if rule := RULES.get(rule_id):
        click.echo(f"{rule.id} (default: {rule.default})\n{click.wrap_text(rule.summary)}")
        for heading, said in (("Why", rule.reason), ("Example", rule.example), ("Fix", rule.fix)):
            click.echo(f"\n{heading}\n{_indented(said)}")
    elif mutation := MUTATIONS.get(rule_id):
        click.echo(f"{mutation.id} (a mutation)\n{click.wrap_text(mutation.summary)}")
    elif cause := CAUSES.get(rule_id):
        click.echo(f"{cause.id} (a cause that why gives: {cause.state})\n{click.wrap_text(cause.summary)}")
        click.echo(f"\nFix\n{_indented(cause.fix)}")
    else:
        hint = did_you_mean(rule_id, _IDS) or " Run gangkeeper rules to list them."
        raise UnusableInput(f"there is no rule {quoted(rule_id)}.{hint}")


def _show_table() -> None:
    width = max(map(len, RULES))
    click.echo(f"{'RULE':{width}}  DEFAULT  FIRES WHEN")
    for rule in RULES.values():
        click.echo(f"{rule.id:{width}}  {rule.default:7}  {rule.summary}")
    click.echo(f"\n{'OTHER CAUSE THAT WHY GIVES':{width}}  STATE    MEANS")
    for cause in CAUSES.values():
        click.echo(f"{cause.id:{width}}  {cause.state:7}  {cause.summary}")


def _indented(said: str) -> str:
    return click.wrap_text(said, initial_indent="  ", subsequent_indent="  ")
