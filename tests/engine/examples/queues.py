from tests.engine import jobs
from tests.engine.examples.example import example
from tests.engine.objects import (
    GROUP_NAME,
    LOCAL_QUEUE,
    QUEUE_NAME,
    cluster_queue,
    kueue_config,
    local_queue,
    pod,
    pod_group,
    queue,
    template,
    volcano_config,
    workload,
)

NOT_FOUND, MISMATCH, NOT_SELECTED = "queue-not-found", "queue-mismatch", "queue-namespace-not-selected"
ONLY_SMALL = {"namespaces": [{"selector": {}, "allowedQueues": ["small"]}]}


@example(NOT_FOUND, "smal", "small", '"smal", but there is no such Volcano Queue. Did you mean "small"?')
def a_volcano_queue(name):
    return [pod_group(queue=name)]


@example(NOT_FOUND, "small", "lq", "no such LocalQueue in this namespace")
def a_volcano_queue_is_no_local_queue(name):
    return [local_queue(), workload(queue=name)]


@example(NOT_FOUND, "sharde", "shared", 'whose ClusterQueue "sharde" doesn\'t exist. Did you mean "shared"?')
def behind_the_local_queue(name):
    return [local_queue(name), workload()]


@example(NOT_FOUND, "volcano", None, 'queue "nowhere"')
def only_on_volcano(scheduler):
    return [pod(scheduler=scheduler, annotations={QUEUE_NAME: "nowhere"})]


@example("queue-closed", "Closed", "Open", "that queue is Closed")
@example("queue-closed", "Closing", None, "that queue is Closing")
def by_its_state(state):
    return [queue("evening", state=state), jobs.volcano_job(queue="evening")]


@example("queue-closed", "retired", "small", 'joins group "pg", in queue "retired"')
def through_a_group(name):
    return [pod_group(queue=name), pod(annotations={GROUP_NAME: "pg"})]


@example("queue-not-leaf", "division", "squad", 'such as "squad"')
def a_parent(name):
    return [jobs.mpi_job(queue=name)]


@example("queue-not-leaf", "division", "squad", "it has child queues", mode="warn")
def without_hierarchical_capacity(name):
    return [volcano_config(), jobs.mpi_job(queue=name)]


@example("queue-stopped", "Hold", "None", 'LocalQueue "lq" has stopPolicy "Hold"')
def a_local_queue(policy):
    return [local_queue(stopPolicy=policy), workload()]


@example("queue-stopped", "HoldAndDrain", None, 'ClusterQueue "held"')
def a_cluster_queue(policy):
    return [cluster_queue("held", 4, stopPolicy=policy), local_queue("held"), workload()]


@example(MISMATCH, "default", "small", 'but its MPIJob "job" is in queue "small"')
def a_group_and_its_job(name):
    return [job := jobs.mpi_job(queue="small"), pod_group("job", owner=job, queue=name)]


@example(MISMATCH, "small", None, "change the job's queue")
def a_job_that_names_nothing(name):
    return [job := jobs.mpi_job(queue=name), pod_group("job", owner=job, queue="squad")]


@example(MISMATCH, {"labels": {LOCAL_QUEUE: "other"}}, {"queue": "small"}, 'is in queue "other"')
def within_one_system(options):
    return [local_queue(), job := jobs.mpi_job(**options), workload(owner=job)]


@example(MISMATCH, "squad", "small", 'its group "pg" is in queue "small". Name the same queue, or remove it.')
def a_job_and_the_group_that_it_joins(name):
    job = jobs.batch_job(pod=template(annotations={GROUP_NAME: "pg", QUEUE_NAME: name}))
    return [pod_group(queue="small"), job]


@example(MISMATCH, "other", "team", 'this Job is in queue "team"', mode="warn")
def a_kueue_job_and_its_template(name):
    job = jobs.batch_job(labels={LOCAL_QUEUE: "team"}, pod=template(labels={LOCAL_QUEUE: name}))
    return [local_queue("team"), job]


@example(MISMATCH, "squad", "small", 'its Volcano Job "job"')
def a_pod_and_its_job(name):
    return [job := jobs.volcano_job(queue="small"), pod(owner=job, annotations={QUEUE_NAME: name})]


@example(NOT_SELECTED, "finance", "shared", "excludes namespace")
def by_label(name):
    return [local_queue(name), workload()]


@example(NOT_SELECTED, None, {}, "has no namespaceSelector")
def no_selector_selects_none(selector):
    return [cluster_queue("picky", 4, namespaceSelector=selector), local_queue("picky"), workload()]


@example("queue-not-allowed", "squad", "small", "Use one of: small.", policy=ONLY_SMALL)
@example("queue-not-allowed", None, "small", 'defaults to queue "default"', policy=ONLY_SMALL)
def named_or_default(name):
    return [jobs.mpi_job(queue=name)]


@example("queue-not-allowed", "squad", "small", 'in queue "squad"', policy=ONLY_SMALL)
def inherited(name):
    return [pod_group(queue=name), pod(annotations={GROUP_NAME: "pg"})]


@example("queue-not-allowed", "root.big", "root.Small", 'queue "root.big"', policy=ONLY_SMALL)
def in_yunikorns_spellings(name):
    return [pod(scheduler="yunikorn", labels={"queue": name})]


@example("queue-label-missing", True, False, "Kueue suspends it")
def where_kueue_takes_every_job(takes):
    return [kueue_config(manageJobsWithoutQueueName=takes), jobs.batch_job(pod=template(None))]
