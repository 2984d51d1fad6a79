"""Puts together every kind, scheduler, rule and mutation that gangkeeper has."""

from collections.abc import Sequence
from functools import partial

from webhook.admission import records
from webhook.fit.devices.kinds import KINDS as DEVICE_KINDS
from webhook.fit.nodes.objects import NODE
from webhook.fit.pools.objects import KINDS as POOL_KINDS
from webhook.jobs import JOB_KINDS
from webhook.jobs.jobset_definition import DEFINITION
from webhook.jobs.pod import POD
from webhook.model.cluster import NAMESPACE, PRIORITY_CLASS, RESOURCE_QUOTA
from webhook.model.pod_admission import POD_ADMISSION_KINDS
from webhook.model.record import Kind
from webhook.mutations.defaults import DEFAULT_CLASS, default_queue
from webhook.mutations.groups import GROUP_NAME, SCHEDULER_NAME
from webhook.mutations.preemption import WHOLE_JOB_PREEMPTION
from webhook.mutations.priority import GROUP_CLASS, POD_CLASS
from webhook.mutations.scale_down import NO_SCALE_DOWN
from webhook.plan.catalog import Catalog
from webhook.plan.rule import Rule
from webhook.plan.scheduler import Scheduler
from webhook.rules import GENERAL_RULES
from webhook.schedulers import CONFIG_MAP, SCHEDULERS

__all__ = [
    "CATALOG",
    "CONFIG_MAP",
    "JOBS",
    "KINDS",
    "MUTATIONS",
    "POD",
    "POD_QUERIES",
    "RULES",
    "find_kind",
    "make_catalog",
    "read_record",
]


def make_catalog(
    job_kinds: Sequence[Kind] = JOB_KINDS,
    schedulers: Sequence[Scheduler] = SCHEDULERS,
    rules: Sequence[Rule] = GENERAL_RULES,
) -> Catalog:
    """Each scheduler brings its own kinds, rules and mutations."""
    their_own = [mutation for scheduler in schedulers for mutation in scheduler.mutations]
    return Catalog(
        pod=POD,
        config_map=CONFIG_MAP,
        kinds=(
            POD,
            NAMESPACE,
            PRIORITY_CLASS,
            RESOURCE_QUOTA,
            *POD_ADMISSION_KINDS,
            NODE,
            *DEVICE_KINDS,
            *POOL_KINDS,
            *(kind for scheduler in schedulers for kind in scheduler.kinds),
            CONFIG_MAP,
            *job_kinds,
            DEFINITION,
        ),
        job_kinds=job_kinds,
        schedulers=schedulers,
        rules=(*rules, *(rule for scheduler in schedulers for rule in scheduler.rules)),
        # A pod's group decides its scheduler, its queue and its class.
        mutations=(
            GROUP_NAME,
            *(mutation for mutation in their_own if mutation.chooses_group),
            SCHEDULER_NAME,
            *(mutation for mutation in their_own if not mutation.chooses_group),
            GROUP_CLASS,
            POD_CLASS,
            NO_SCALE_DOWN,
            WHOLE_JOB_PREEMPTION,
            default_queue(schedulers),
            DEFAULT_CLASS,
        ),
    )


CATALOG = make_catalog()
KINDS, JOBS, RULES, MUTATIONS = CATALOG.kinds, CATALOG.jobs, CATALOG.rules, CATALOG.mutations
POD_QUERIES = tuple(query for scheduler in SCHEDULERS for query in scheduler.pod_queries)
find_kind = CATALOG.find_kind
read_record = partial(records.read_record, CATALOG)
