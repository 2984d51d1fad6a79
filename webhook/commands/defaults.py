"""What the API server and the schedulers' own webhooks would fill in on a new object."""

from webhook.admission.decide import NO_ANSWERS, context_of, read_subject
from webhook.commands.judging import request_for
from webhook.config.catalog import POD
from webhook.model.fields import Json, mapping, text
from webhook.model.record import Kind
from webhook.model.shape import JobShape
from webhook.plan.policy import Policy
from webhook.store.lookups import Lookups
from webhook.store.view import View


def before_mutation(kind: Kind, obj: Json, view: View) -> Json:
    """The same object if nothing is filled in."""
    return _with_default_class(obj, view) if kind is POD else obj


def after_mutation(kind: Kind, obj: Json, view: View, policy: Policy) -> Json:
    """The schedulers' webhooks are called after ours."""
    return obj if kind is POD else _with_default_labels(kind, obj, view, policy)


def _with_default_class(pod: Json, view: View) -> Json:
    """The API server's Priority plugin does this before any webhook sees the pod."""
    spec = mapping(pod, "spec")
    default = None if text(spec, "priorityClassName") else Lookups(view, NO_ANSWERS).default_class()
    if default is None:
        return pod
    filled = {
        "priorityClassName": default.meta.name,
        "priority": default.value,
        "preemptionPolicy": default.preemption_policy,
    }
    return {**pod, "spec": {**spec, **filled}}


def _with_default_labels(kind: Kind, job: Json, view: View, policy: Policy) -> Json:
    request = request_for(kind, job, "CREATE", "mutate")
    shape = read_subject(request, policy.catalog)
    if not isinstance(shape, JobShape):
        return job
    context = context_of(shape, request, view, policy, NO_ANSWERS)
    admitters = policy.catalog.admitters
    added = {key: value for each in admitters for key, value in each.default_labels(shape, context).items()}
    if not added:
        return job
    metadata = mapping(job, "metadata")
    return {**job, "metadata": {**metadata, "labels": {**mapping(metadata, "labels"), **added}}}
