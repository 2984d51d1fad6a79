"""The flags of `gangkeeper watch`."""

import pytest
from click.testing import CliRunner

from webhook.cli import watch


@pytest.mark.parametrize(
    ("flag", "said"),
    [
        ("--settle=-1", "not in the range"),
        ("--settle=nan", "not a number of seconds"),
        ("--settle=1m", "not a valid"),
        ("--lease-namespace=Team_A", "not a namespace's name"),
        ("--namespace-selector=team=research", "Give a label selector as JSON"),
        ('--namespace-selector={"team": "research"}', "unknown field `team`"),
        (
            '--namespace-selector={"matchExpressions": [{"key": "a", "operator": "in"}]}',
            "not one of In, NotIn",
        ),
    ],
)
def test_a_wrong_flag_is_named(flag, said):
    result = CliRunner().invoke(watch.command, [flag])
    assert result.exit_code == 2
    assert said in result.output and flag.partition("=")[0] in result.output
