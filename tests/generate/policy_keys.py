"""The reference of the policy file. Its keys and defaults come from the code."""

import msgspec

from tests.manual.blocks import table
from webhook.config.policy_file import DEFAULT_POLICY, PolicyFile
from webhook.plan.policy import NamespacePolicy

_SCHEDULER_NAMES = ", ".join(
    f"`{scheduler.name}: [{name}]`" for name, scheduler in DEFAULT_POLICY.schedulers.items()
)
_FILE = {
    "rules": "Maps a [rule](rules.md#rules) to its mode.",
    "mutations": "Maps a [mutation](rules.md#mutations) to `true` or `false`.",
    "defaultMode": "The [mode](../install.md#roll-it-out) of a namespace with no label: `enforce`, `warn` or "
    "`audit`.",
    "helpUrl": "A URL of at most 200 characters, with which every refusal ends.",
    "controllerRequests": "`deny` also refuses what controllers create, although nobody sees that refusal.",
    "kubeflowScheduler": "The gang scheduler of both Kubeflow operators. `operators` wins over it.",
    "operators": "Maps an [operator](../policy.md#tell-it-about-your-operators) to its gang scheduler.",
    "schedulerNames": "Maps a scheduler to the `schedulerName` values that select it. A list replaces that "
    f"scheduler's default: {_SCHEDULER_NAMES}.",
    "volcanoConfigMap": "Where Volcano's configuration is. With kustomize, also put the name in the "
    "ClusterRoles' `resourceNames`.",
    "kueueConfigMap": "The same for Kueue.",
    "nodes": "The node rules warn with `auto`, refuse with `fixed`, and are silent with `autoscaled`.",
    "namespaces": "A list of the entries below.",
}
_ENTRY = {
    "selector": "A label selector for namespaces. `{}` selects them all.",
    "rules": "Overrides the file's own `rules`.",
    "mutations": "Overrides the file's own `mutations`.",
    "defaultQueue": 'Maps a scheduler to the queue for jobs that name none. `""` removes an earlier default.',
    "defaultPriorityClass": 'The class for jobs that name none. `""` removes an earlier default.',
    "allowedQueues": "A list for every scheduler, or a map from a scheduler to its list. A map leaves the "
    "other schedulers' lists as they were. YuniKorn's queues compare without case or the leading `root.`.",
    "allowedPriorityClasses": "A list of PriorityClasses and WorkloadPriorityClasses. The global default is "
    "always allowed.",
}


def paragraphs():
    keys = [
        (
            f"`{key.encode_name}`",
            f"`{key.default}`" if isinstance(key.default, str) and key.default else "",
            _FILE[key.encode_name],
        )
        for key in msgspec.structs.fields(PolicyFile)
    ]
    entry = [(f"`{key}`", _ENTRY[key]) for key in NamespacePolicy.__struct_encode_fields__]
    return [
        "# Policy keys",
        table(("Key", "Default", "Meaning"), keys),
        "Every entry of `namespaces` that selects a namespace applies to it, and the later entry wins.",
        table(("Key of an entry", "Meaning"), entry),
    ]
