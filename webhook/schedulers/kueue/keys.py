"""The labels and annotations that Kueue reads."""

from webhook.model.fields import annotation, label

NAME = "kueue"
DEFAULT_QUEUE = "default"
MULTIKUEUE = "kueue.x-k8s.io/multikueue"
PROVISIONING = "kueue.x-k8s.io/provisioning-request"

QUEUE_NAME = label("kueue.x-k8s.io/queue-name")
QUEUE_AS_ANNOTATION = annotation(QUEUE_NAME.key)
PRIORITY_CLASS = label("kueue.x-k8s.io/priority-class")
REMOTE_COPY = label("kueue.x-k8s.io/multikueue-origin")
MIN_PARALLELISM = annotation("kueue.x-k8s.io/job-min-parallelism")
POD_GROUP_LABEL = label("kueue.x-k8s.io/pod-group-name", indexed=True)
# The annotation comes before the label.
POD_GROUP_NAME = (annotation(POD_GROUP_LABEL.key, indexed=True), POD_GROUP_LABEL)
POD_GROUP_TOTAL = annotation("kueue.x-k8s.io/pod-group-total-count")

REQUIRED_TOPOLOGY = annotation("kueue.x-k8s.io/podset-required-topology")
PREFERRED_TOPOLOGY = annotation("kueue.x-k8s.io/podset-preferred-topology")
UNCONSTRAINED_TOPOLOGY = annotation("kueue.x-k8s.io/podset-unconstrained-topology")
SLICE_TOPOLOGY = annotation("kueue.x-k8s.io/podset-slice-required-topology")
SLICE_SIZE = annotation("kueue.x-k8s.io/podset-slice-size")
SLICE_CONSTRAINTS = annotation("kueue.x-k8s.io/podset-slice-required-topology-constraints")
TOPOLOGY_KEYS = (
    *(REQUIRED_TOPOLOGY, PREFERRED_TOPOLOGY, UNCONSTRAINED_TOPOLOGY),
    *(SLICE_TOPOLOGY, SLICE_SIZE, SLICE_CONSTRAINTS),
)
