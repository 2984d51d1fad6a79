"""Quantities, a pod's size and selectors, as Kubernetes works them out."""

import pytest

from tests.engine.objects import container
from webhook.model.quantity import ONE, parse_quantity
from webhook.model.selector import read_selector
from webhook.model.size import read_size
from webhook.wording import format_quantity


@pytest.mark.parametrize(
    "spellings",
    [
        ("1", 1, 1.0, "1000m", "+1", "1.", "1e0", "0.001k", "1000000u", "1000000000n", "10E-1"),
        ("500m", 0.5, ".5", "5e-1"),
        ("1Gi", "1024Mi", "1073741824", 2**30, "1048576Ki", "0.0009765625Ti"),
        ("1E", "1e18", "1000P", 1e18),
        ("0.3", "300m", 0.3),
        ("1n", "0.1n", "1e-99999"),
    ],
)
def test_spellings_of_one_amount(spellings):
    (amount,) = {parse_quantity(spelling) for spelling in spellings}
    assert parse_quantity(format_quantity("memory", amount)) == amount


def test_arithmetic_is_exact():
    assert 3 * parse_quantity("0.1") == parse_quantity("0.3")
    assert parse_quantity("9007199254740993") == (2**53 + 1) * ONE


@pytest.mark.parametrize(
    "value", ["", "Gi", "1K", "1gi", "1e", "1Gi3", "1 Gi", "0x10", "\u0661", True, None, [1]]
)
def test_what_is_no_quantity(value):
    assert parse_quantity(value) is None


def _cpu(amount, **fields):
    return container(requests={"cpu": amount}, **fields)


@pytest.mark.parametrize(
    ("spec", "cpu"),
    [
        ({"containers": [_cpu(1), _cpu(2)]}, 3),
        ({"containers": [container(limits={"cpu": 2})]}, 2),
        ({"containers": [_cpu(0, limits={"cpu": 2})]}, 0),
        ({"containers": [_cpu(1)], "initContainers": [_cpu(3), _cpu(2)]}, 3),
        ({"containers": [_cpu(1)], "initContainers": [_cpu(2, restartPolicy="Always")]}, 3),
        ({"containers": [_cpu(1)], "initContainers": [_cpu(2, restartPolicy="Always"), _cpu(4)]}, 6),
        ({"containers": [_cpu(1)], "initContainers": [_cpu(4), _cpu(2, restartPolicy="Always")]}, 4),
        ({"containers": [_cpu(1)], "overhead": {"cpu": 1}}, 2),
        ({"containers": [_cpu(1)], "resources": {"requests": {"cpu": 4}}, "overhead": {"cpu": 1}}, 5),
        ({"containers": [_cpu(1)], "resources": {"limits": {"cpu": 4}}}, 1),
        ({"containers": [container()], "resources": {"limits": {"cpu": 4}}}, 4),
    ],
)
def test_a_pods_requests(spec, cpu):
    assert read_size(spec).requests == {"cpu": cpu * ONE}


@pytest.mark.parametrize(
    ("key", "charge"),
    [
        *[("pods", 1), ("count/pods", 1), ("services", 0)],
        *[("cpu", 2), ("requests.cpu", 2), ("limits.cpu", 3)],
        *[("requests.nvidia.com/gpu", 4), ("nvidia.com/gpu", 0), ("limits.nvidia.com/gpu", 0)],
    ],
)
def test_what_a_quota_counts(key, charge):
    size = read_size({"containers": [_cpu(2, limits={"cpu": 3, "nvidia.com/gpu": 4})]})
    assert size.charge(key) == charge * ONE


@pytest.mark.parametrize(
    ("operator", "selected"),
    [("In", ["a"]), ("NotIn", ["b", None]), ("Exists", ["a", "b"]), ("DoesNotExist", [None])],
)
def test_selector_operators(operator, selected):
    selector = read_selector({"matchExpressions": [{"key": "team", "operator": operator, "values": ["a"]}]})
    assert [team for team in ("a", "b", None) if selector.matches({"team": team} if team else {})] == selected
