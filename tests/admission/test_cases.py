"""The acceptance cases, through a real API server with the shipped registration and RBAC."""

import pytest

from tests.harness.cases import case_names, load_case, run_case, unmet_expectations


@pytest.mark.parametrize("name", case_names())
def test_case(cluster, name):
    case = load_case(name)
    assert unmet_expectations(case, run_case(cluster, case)) == []
