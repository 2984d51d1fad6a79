"""The operators that make gangs only under a flag, and how that flag is read from their Deployments."""

from itertools import islice

from webhook.model.fields import Json, items, mapping, nested, texts
from webhook.model.operator import AS_EACH_JOB_ASKS, NO_GANGS, Flags, Operator, Running
from webhook.model.selector import Requirement, Selector, read_labels
from webhook.plan.scheduler import GroupsAnyJob
from webhook.schedulers import SCHEDULERS
from webhook.schedulers.coscheduling import COSCHEDULING
from webhook.schedulers.native import NATIVE
from webhook.schedulers.volcano import VOLCANO
from webhook.schedulers.yunikorn import YUNIKORN

_NAME, _COMPONENT = "app.kubernetes.io/name", "app.kubernetes.io/component"
_APP, _CONTROL_PLANE = "app", "control-plane"
_LABELS = (_NAME, _COMPONENT, _APP, _CONTROL_PLANE)
_UNKNOWN = ""
# Go's spellings.
_FALSE = ("0", "f", "F", "false", "False", "FALSE")
_SHELLS = ("sh", "bash", "ash")
# Real operators have a few dozen.
_MAX_WORDS = 512
_KUBERAY = "kuberay"
_NATIVE_GATE = "KubernetesWAS"
RAY_SCHEDULERS = {
    "volcano": VOLCANO.name,
    "yunikorn": YUNIKORN.name,
    "scheduler-plugins": COSCHEDULING.name,
    **{
        each.operator_names[_KUBERAY]: each.name
        for each in SCHEDULERS
        if isinstance(each, GroupsAnyJob) and _KUBERAY in each.operator_names
    },
}
"""By KubeRay's names for them."""


def _is_on(flags: Flags, name: str) -> bool:
    return flags.get(name, "false") not in _FALSE


def _kubeflow(named: str) -> str:
    """Both of Kubeflow's operators take any other name for that of a coscheduling profile."""
    if "$" in named:
        return _UNKNOWN
    return VOLCANO.name if named == VOLCANO.name else COSCHEDULING.name if named else NO_GANGS


def _kuberay(flags: Flags) -> str:
    gates = dict(each.partition("=")[::2] for each in flags.get("feature-gates", "").split(","))
    if _is_on(gates, _NATIVE_GATE):
        return _UNKNOWN if "$" in gates[_NATIVE_GATE] else NATIVE.name
    # A file takes the place of the other flags.
    if flags.get("config"):
        return _UNKNOWN
    if _is_on(flags, "enable-batch-scheduler"):
        return _UNKNOWN if "$" in flags["enable-batch-scheduler"] else VOLCANO.name
    named = flags.get("batch-scheduler")
    return RAY_SCHEDULERS.get(named, _UNKNOWN) if named else NO_GANGS


def _spark(flags: Flags) -> str:
    if not _is_on(flags, "enable-batch-scheduler"):
        return NO_GANGS
    default = flags.get("default-batch-scheduler", "")
    return default if default in (VOLCANO.name, YUNIKORN.name) else AS_EACH_JOB_ASKS


def _kubeflow_switches(flag: str) -> dict[str, str]:
    return {VOLCANO.name: f"--{flag}=volcano", COSCHEDULING.name: f"--{flag}=scheduler-plugins-scheduler"}


MPI_OPERATOR = Operator(
    name="mpi-operator",
    selector=Selector({_APP: "mpi-operator"}),
    switches=_kubeflow_switches("gang-scheduling"),
    setting=lambda flags: _kubeflow(flags.get("gang-scheduling", "")),
    namespaces_flag="namespace",
)
TRAINING_OPERATOR = Operator(
    name="training-operator",
    selector=Selector({_CONTROL_PLANE: "kubeflow-training-operator"}),
    switches=_kubeflow_switches("gang-scheduler-name"),
    setting=lambda flags: _kubeflow(flags.get("gang-scheduler-name", "").lower()),
    namespaces_flag="namespace",
)
KUBERAY = Operator(
    name=_KUBERAY,
    selector=Selector(
        match_expressions=(
            Requirement(_NAME, "In", ("kuberay", "kuberay-operator")),
            Requirement(_COMPONENT, "NotIn", ("kuberay-apiserver",)),
        )
    ),
    switches={name: f"--batch-scheduler={spelled}" for spelled, name in RAY_SCHEDULERS.items()}
    | {NATIVE.name: f"--feature-gates={_NATIVE_GATE}=true"},
    setting=_kuberay,
    namespaces_flag="watch-namespace",
)
SPARK_OPERATOR = Operator(
    name="spark-operator",
    selector=Selector({_NAME: "spark-operator", _COMPONENT: "controller"}),
    switches=dict.fromkeys((VOLCANO.name, YUNIKORN.name, COSCHEDULING.name), "--enable-batch-scheduler"),
    setting=_spark,
    namespaces_flag="namespaces",
    job_chooses=True,
)
OPERATORS = {each.name: each for each in (MPI_OPERATOR, TRAINING_OPERATOR, KUBERAY, SPARK_OPERATOR)}


def _words(deployment: Json) -> list[str]:
    """Split at spaces too, since a shell may be given the whole command as one argument."""
    containers = items(nested(deployment, "spec", "template", "spec"), "containers")
    arguments = (arg for _, each in containers for key in ("command", "args") for arg in texts(each, key))
    return list(islice((word for arg in arguments for word in arg.split(maxsplit=_MAX_WORDS)), _MAX_WORDS))


def _flags(words: list[str]) -> Flags:
    """As Go reads them: with one dash or two, the value after `=` or in the next word, the last winning."""
    flags = {}
    for word, following in zip(words, [*words[1:], "-"], strict=False):
        if word.startswith("-"):
            name, has_value, value = word.lstrip("-").partition("=")
            if not has_value:
                # A switch takes no value from the next word.
                value = "true" if following.startswith("-") or name.startswith("enable-") else following
            flags[name] = value.strip("\"'")
    return flags


def read_running(deployment: Json) -> Running | None:
    """None unless its labels are an operator's."""
    written = mapping(mapping(deployment, "metadata"), "labels")
    # A snapshot keeps whatever is read, so no other label may be.
    labels = read_labels({key: written[key] for key in _LABELS if key in written})
    operator = next((each for each in OPERATORS.values() if each.selector.matches(labels)), None)
    if operator is None:
        return None
    words = _words(deployment)
    flags = _flags(words)
    setting = operator.setting(flags)
    # A script or a variable may hold the flag.
    is_indirect = any(
        word.rpartition("/")[2] in _SHELLS or word.endswith(".sh") or word[0] == "$" for word in words
    )
    if setting == NO_GANGS and (is_indirect or len(words) == _MAX_WORDS):
        setting = _UNKNOWN
    served = flags.get(operator.namespaces_flag, "").split(",")
    serves_all = "namespace-selector" in flags or any(not name or "$" in name for name in served)
    return Running(operator, setting, () if serves_all else tuple(served))
