"""Spark's own arithmetic for its pods, and its operator's for what it reserves."""

import pytest

from tests.engine import jobs
from tests.engine.nodes import GPU, nodes
from tests.engine.objects import changed, container, resource
from tests.engine.test_readers import amounts, explained, roles
from tests.engine.world import submit

PYTHON = {"mainApplicationFile": "local:///job.py"}
OFF_HEAP = {"spark.memory.offHeap.enabled": "true", "spark.memory.offHeap.size": "2g"}
COSCHEDULED = {"batchScheduler": "scheduler-plugins-scheduler"}


def application(conf=None, driver=None, executor=None, **spec):
    """A driver and two executors, with only these fields."""
    job = jobs.spark_application(more={"sparkConf": conf or {}, **spec})
    job["spec"] |= {"driver": driver or {}, "executor": {"instances": 2} | (executor or {})}
    return job


def sizes(job):
    return [role.template.size for role in roles(job)]


@pytest.mark.parametrize(
    ("conf", "spec", "mebibytes"),
    [
        ({}, {}, [11000, 11000]),
        ({"spark.executor.memoryOverheadFactor": "0.0625"}, {}, [11000, 10625]),
        ({"spark.driver.memoryOverheadFactor": "0.2"}, {"memoryOverheadFactor": "0.5"}, [12000, 15000]),
        ({"spark.driver.memoryOverheadFactor": "0.2"}, {"sparkVersion": "3.2.4"}, [11000, 11000]),
        ({"spark.kubernetes.memoryOverheadFactor": "0.2"}, {"memoryOverheadFactor": "0.5"}, [12000, 12000]),
        ({"spark.executor.memoryOverheadFactor": "0.01"}, {}, [11000, 10384]),
        ({"spark.executor.memoryOverheadFactor": "nan"}, {}, [11000, 10384]),
        ({"spark.executor.minMemoryOverhead": "2g"}, {}, [11000, 12048]),
        ({"spark.executor.minMemoryOverhead": "2g"}, {"sparkVersion": "3.5.3"}, [11000, 11000]),
        (
            {"spark.executor.memoryOverhead": " 100 ", "spark.executor.minMemoryOverhead": "2g"},
            {},
            [11000, 10100],
        ),
        ({}, PYTHON, [14000, 14000]),
        ({}, {"mainApplicationFile": "local:///job.R"}, [14000, 14000]),
        ({}, PYTHON | {"memoryOverheadFactor": "0.1"}, [11000, 11000]),
        ({}, PYTHON | {"mode": "client"}, [11000]),
        ({"spark.executor.pyspark.memory": "500"}, PYTHON, [14000, 14500]),
        ({"spark.executor.pyspark.memory": "500"}, {}, [11000, 11000]),
        (OFF_HEAP, {}, [11000, 13048]),
        (OFF_HEAP | {"spark.memory.offHeap.size": "1048576"}, {}, [11000, 11001]),
        (OFF_HEAP | {"spark.memory.offHeap.enabled": "false"}, {}, [11000, 11000]),
    ],
)
def test_the_memory_of_each_role(conf, spec, mebibytes):
    job = application(conf, {"memory": "10000m"}, {"memory": "10000m"}, **spec)
    assert [amounts(size.requests)["memory"] for size in sizes(job)] == [f"{each}Mi" for each in mebibytes]


@pytest.mark.parametrize(("written", "limit"), [("16g", "16Gi"), ("1.5gb", "1536Mi"), ("16Gi", "16Gi")])
def test_a_memory_limit_leaves_the_request_alone(written, limit):
    driver, executor = sizes(application(executor={"memoryLimit": written}))
    assert [amounts(size.limits)["memory"] for size in (driver, executor)] == ["1408Mi", limit]
    assert executor.requests == driver.requests


def test_devices_in_the_configuration():
    conf = {"spark.executor.resource.gpu.amount": "2", "spark.executor.resource.gpu.vendor": "nvidia.com"}
    assert [amounts(size.requests).get(GPU) for size in sizes(application(conf))] == [None, "2"]
    own = application(conf, executor={"gpu": {"name": GPU, "quantity": 1}})
    assert amounts(sizes(own)[1].requests)[GPU] == "1"


def _container(name, cpu):
    return container(requests={"cpu": cpu}) | {"name": name}


@pytest.mark.parametrize(
    ("executor", "cpu"),
    [
        ({"sidecars": [_container("proxy", "2")]}, "3"),
        ({"initContainers": [_container("fetch", "4")]}, "4"),
        ({"template": {"spec": {"containers": [_container("main", "8"), _container("proxy", "2")]}}}, "3"),
        (
            {
                "template": {
                    "spec": {
                        "containers": [_container("a", "2"), _container("spark-kubernetes-executor", "8")]
                    }
                }
            },
            "3",
        ),
    ],
)
def test_other_containers_count(executor, cpu):
    assert amounts(sizes(application(executor=executor))[1].requests)["cpu"] == cpu


@pytest.mark.parametrize(
    ("executor", "is_refused"),
    [
        ({"memoryLimit": "9g"}, True),
        ({"memoryLimit": "9g", "sidecars": [_container("proxy", "1")]}, True),
        ({"coreLimit": "5"}, True),
        ({"memoryLimit": "8g", "coreLimit": "4"}, False),
    ],
)
def test_limits_are_held_against_a_limit_range(executor, is_refused):
    most = {"type": "Container", "max": {"memory": "8Gi", "cpu": "4"}}
    outcome = submit(
        resource("v1", "LimitRange", "sizes", {"limits": [most]}), application(executor=executor)
    )
    assert outcome.modes == ({"pods-refused": "warn"} if is_refused else {})


@pytest.mark.parametrize(
    ("conf", "driver", "executor", "cpu"),
    [
        ({}, {}, {}, "3"),
        ({"spark.executor.cores": "4"}, {}, {}, "1"),
        ({"spark.driver.cores": "4"}, {}, {}, "2"),
        ({"spark.executor.cores": "4"}, {}, {"coreLimit": "5"}, "11"),
        ({"spark.driver.cores": "4"}, {"coreLimit": "5"}, {}, "7"),
        ({}, {"coreLimit": "5"}, {"coreLimit": "5"}, "3"),
        ({"spark.executor.cores": "4"}, {}, {"cores": 2}, "5"),
        ({"spark.kubernetes.executor.request.cores": "4"}, {"coreRequest": "4"}, {}, "3"),
        ({"spark.dynamicAllocation.enabled": "true"}, {}, {"instances": None}, "2"),
        ({"spark.dynamicallocation.enabled": "true"}, {}, {"instances": None}, "3"),
    ],
)
def test_the_cpus_that_the_operator_reserves(conf, driver, executor, cpu):
    assert explained(application(conf, driver, executor))[2] == {"cpu": cpu}


def test_fields_of_a_dynamic_allocation_that_is_not_enabled_are_not_passed_on():
    conf = {"spark.dynamicAllocation.enabled": "true", "spark.dynamicAllocation.maxExecutors": "4"}
    executor = roles(application(conf, dynamicAllocation={"minExecutors": 9}))[1]
    assert (executor.count, executor.most) == (2, 4)


@pytest.mark.parametrize("more", [{"batchSchedulerOptions": {"resources": {"cpu": "9"}}}, {"mode": "client"}])
def test_on_coscheduling_the_operator_reserves_for_every_role(more):
    assert explained(application(**COSCHEDULED, **more))[2] == {"cpu": "3"}


@pytest.mark.parametrize(
    ("conf", "executor", "is_one_gang"),
    [
        ({}, {"instances": 4, "cores": 5}, True),
        ({"spark.executor.instances": "4"}, {"instances": None, "cores": 5}, False),
        ({"spark.executor.cores": "5"}, {"instances": 4}, False),
    ],
)
def test_yunikorn_holds_no_room_for_what_only_the_configuration_asks(conf, executor, is_one_gang):
    job = changed(application(conf, executor=executor), {"spec": {"batchScheduler": "yunikorn"}})
    assert ("gang-exceeds-nodes" in submit(*nodes(3), job).modes) is is_one_gang


@pytest.mark.parametrize(
    ("executor", "says"),
    [
        ({"cores": 2, "coreLimit": "1200m"}, "A container requests 2 cpu, above its limit of 1200m"),
        ({"memory": "2g", "memoryLimit": "2g"}, "A container requests 2432Mi"),
        (
            {"cores": 2, "coreRequest": "1", "coreLimit": "1200m", "memory": "2g", "memoryLimit": "2432m"},
            None,
        ),
    ],
)
def test_a_limit_below_the_request_gets_the_pods_refused(executor, says):
    findings = submit(application(executor=executor)).findings
    assert [(each.rule, says in each.message) for each in findings] == (
        [("pods-refused", True)] if says else []
    )
