"""Plants a secret in every field of an object that can hold one."""

import json

from webhook.config.catalog import CATALOG
from webhook.snapshot.censor import LAST_APPLIED

_CONTAINER_LISTS = ("containers", "initContainers", "ephemeralContainers")
_SPARK_ROLES = ("driver", "executor")
_TASK_GROUPS = "yunikorn.apache.org/task-groups"
# Selectors may name any label of these, so all are kept.
_SELECTED_BY_LABEL = ("Node", "Namespace")
_SPELLINGS = (
    "{}",
    "--password={}",
    "--token {}",
    "https://admin:{}@example.com/path",
    'pods "a" is forbidden: token {} is invalid',
    "line one\nAuthorization: Bearer {}\n",
    '{{"key": "{}"}}',
    "export KEY={};run",
)


class Planter:
    def __init__(self, seeded):
        self._seeded = seeded
        self.secret = f"s3cr3t{seeded.getrandbits(64):016x}"

    def text(self):
        return self._seeded.choice(_SPELLINGS).format(self.secret)

    def planted(self, obj):
        """A copy that an API server would still accept, if it would accept `obj`."""
        obj = json.loads(json.dumps(obj))
        self._walk(obj, "")
        if obj["kind"] == "Event":
            obj |= {"message": self._around(obj.get("message", "")), "action": self.secret}
        elif obj["kind"] == "ConfigMap":
            self._config_map(obj.setdefault("data", {}))
        else:
            self._status(obj.setdefault("status", {}))
        return obj

    def _around(self, written):
        return f"{self.text()} {written} {self.text()}"

    def _walk(self, value, name):
        if isinstance(value, list):
            for item in value:
                self._walk(item, name)
        if not isinstance(value, dict) or name in ("labels", "annotations", "managedFields", "status"):
            return
        for key, child in value.items():
            self._walk(child, key)
        if "apiVersion" in value and "metadata" in value:
            self._object(value)
        if name in _CONTAINER_LISTS or name == "trainer":
            self._container(value)
        if name in _SPARK_ROLES:
            self._container(value)
            self._metadata(value)
            value |= {"envVars": {"KEY": self.text()}, "javaOptions": self.text()}
        if "containers" in value:
            volume = {"name": "planted", "csi": {"driver": "a", "volumeAttributes": {"key": self.text()}}}
            value["volumes"] = [*(value.get("volumes") or ()), volume]
        if isinstance(value.get("spec"), dict) and "apiVersion" not in value:
            self._metadata(value.setdefault("metadata", {}))
        if name in ("headGroupSpec", "workerGroupSpecs"):
            value["rayStartParams"] = {"redis-password": self.text()}
        if name == "spec":
            self._spec(value)

    def _object(self, obj):
        self._metadata(obj["metadata"], with_labels=obj.get("kind") not in _SELECTED_BY_LABEL)
        if obj.get("kind") == "NodePool":
            # Its template's labels are those of its nodes.
            template = obj.get("spec", {}).get("template", {})
            template.get("metadata", {}).get("labels", {}).pop("example.com/token", None)
        applied = {"spec": {"queue": "default", "password": self.text()}}
        obj["metadata"]["annotations"][LAST_APPLIED] = json.dumps(applied)
        if obj.get("kind") == "AppWrapper":
            head = {"apiVersion": "v1", "metadata": {"name": "planted"}}
            obj["spec"]["components"] += [
                {"template": head | {"kind": "Secret", "stringData": {"key": self.text()}}},
                {"template": head | {"kind": "Secret", "data": {"key": self.secret}}},
                {"template": head | {"kind": "ConfigMap", "data": {"key": self.text()}}},
            ]

    def _metadata(self, metadata, with_labels=True):
        keys = ("example.com/token", self.secret, *(f"{mark}planted" for mark in CATALOG.marks))
        annotations = (metadata.get("annotations") or {}) | {key: self.text() for key in keys}
        if '"name"' in annotations.get(_TASK_GROUPS, ""):
            own = f'"annotations": {json.dumps({"token": self.text()})}, "name"'
            annotations[_TASK_GROUPS] = annotations[_TASK_GROUPS].replace('"name"', own, 1)
        metadata["annotations"] = annotations
        if with_labels:
            metadata["labels"] = (metadata.get("labels") or {}) | {"example.com/token": self.secret}

    def _container(self, container):
        for key in ("command", "args"):
            words = [self._around(word) if " " in word else word for word in container.get(key) or ()]
            # Anywhere but between a flag and its value.
            places = [at for at, word in enumerate(words) if word.startswith("-")]
            words.insert(self._seeded.choice([*places, len(words)]), self.text())
            container[key] = [self.text(), *words, self.text()]
        header = {"name": "Authorization", "value": self.secret}
        container |= {
            "env": [{"name": "KEY", "value": self.text()}, {"name": self.secret, "value": "1"}],
            "envFrom": [{"secretRef": {"name": self.secret}}],
            "workingDir": self.text(),
        }
        if container.get("restartPolicy") == "Always" or "resources" in container:
            container["livenessProbe"] = {"httpGet": {"port": 80, "httpHeaders": [header]}}

    def _spec(self, spec):
        if spec.keys() & _SPARK_ROLES:
            conf = {"spark.hadoop.fs.s3a.secret.key": self.text(), "spark.executorEnv.KEY": self.text()}
            spec["sparkConf"] = (spec.get("sparkConf") or {}) | conf
            spec |= {"hadoopConf": {"fs.s3a.secret.key": self.text()}, "arguments": [self.text()]}
        if spec.keys() & {"rayClusterSpec", "rayClusterConfig"}:
            spec |= {key: self.text() for key in ("entrypoint", "runtimeEnvYAML", "serveConfigV2")}
        if "tasks" in spec:
            spec["plugins"] = (spec.get("plugins") or {}) | {"ssh": [f"--ssh-private-key={self.secret}"]}

    def _config_map(self, data):
        for key, written in data.items():
            arguments = f"arguments: {{extender.urlPrefix: {self.secret}}}"
            plugin = f"tiers: [{{plugins: [{{name: extender, {arguments}}}]}}]"
            data[key] = f"# {self.secret}\n{plugin * ('tiers' not in written)}\n{written}"
            data[key] += f"\nmetrics: {{elasticsearch.password: {self.secret}}}\n"
        data["planted"] = self.text()

    def _status(self, status):
        def report(holder):
            return holder | {"message": self._around(holder.get("message", ""))}

        unknown = {"type": "Planted", "status": "False", "reason": self.secret}
        status |= report({"message": status.get("message", "")})
        status.setdefault("reason", self.text())
        status["conditions"] = [report(each) for each in (*(status.get("conditions") or ()), unknown)]
        status["admissionChecks"] = [report(each) for each in status.get("admissionChecks") or ()]
        if isinstance(status.get("state"), dict):
            status["state"] = report(status["state"])
        status["applicationState"] = status.get("applicationState", {}) | {"errorMessage": self._around("")}
        states = {"waiting": report({"reason": "ContainerCreating"})}, {"terminated": report({"exitCode": 1})}
        status["containerStatuses"] = [{"name": "main", "state": states[0], "lastState": states[1]}]
