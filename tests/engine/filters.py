"""Factories for host ports, pod affinity, spread constraints and volumes."""

from tests.engine.nodes import expression, nodes
from tests.engine.objects import container, given, resource, volcano_config

ZONE = "topology.kubernetes.io/zone"
APP = {"app": "train"}
STORAGE = "storage.k8s.io/v1"
DRIVER = "disk.example.com"


def zones(*sizes, **options):
    """So many nodes in each of the zones a, b and so on."""
    named = zip("abcdef", sizes, strict=False)
    return [each for zone, size in named for each in nodes(size, zone, labels={ZONE: zone}, **options)]


def listening(number=29500, cpu="1", on_host=False, **port):
    """Fields of a pod's spec."""
    port = {"containerPort": number, **({} if on_host else {"hostPort": number}), **port}
    return given(
        {"containers": [container(requests={"cpu": cpu}, ports=[port])], "hostNetwork": on_host or None}
    )


def near(labels=APP, key=ZONE, **term):
    term = {"labelSelector": {"matchLabels": labels}, "topologyKey": key, **term}
    return {"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}}


def spread(labels=APP, key=ZONE, **rule):
    common = {"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule", "topologyKey": key}
    return {"topologySpreadConstraints": [common | {"labelSelector": {"matchLabels": labels}} | rule]}


def uncached_volcano():
    """Its ConfigMap, with `allocate` set to try every node for each pod."""
    made = volcano_config()
    setting = "configurations: [{name: allocate, arguments: {predicateErrorCacheEnable: false}}]\n"
    return made | {"data": {name: text + setting for name, text in made["data"].items()}}


def mounting(*claims):
    return {
        "volumes": [
            {"name": name, "persistentVolumeClaim": {"claimName": name}} for name in claims or ["data"]
        ]
    }


def claim(name="data", mode="ReadWriteMany", **spec):
    spec = {"accessModes": [mode], "resources": {"requests": {"storage": "1Gi"}}, **spec}
    return resource("v1", "PersistentVolumeClaim", name, spec)


def volume(name="pv", mode="ReadWriteMany", zone=None, labels=None, phase="Bound", **spec):
    affinity = {"required": {"nodeSelectorTerms": [{"matchExpressions": [expression(ZONE, "In", zone)]}]}}
    source = {} if "nfs" in spec else {"csi": {"driver": DRIVER, "volumeHandle": name}}
    spec = {
        "accessModes": [mode],
        "capacity": {"storage": "1Gi"},
        "nodeAffinity": zone and affinity,
        **source,
        **spec,
    }
    return resource("v1", "PersistentVolume", name, spec, labels=labels, status={"phase": phase})


def bound(name="data", mode="ReadWriteMany", **options):
    """A claim, and its volume."""
    return [volume(f"pv-{name}", mode, **options), claim(name, mode, volumeName=f"pv-{name}")]


def storage_class(name="fast", provisioner=DRIVER, zone=None, mode="WaitForFirstConsumer"):
    allowed = zone and [{"matchLabelExpressions": [{"key": ZONE, "values": [zone]}]}]
    return resource(
        STORAGE,
        "StorageClass",
        name,
        provisioner=provisioner,
        volumeBindingMode=mode,
        allowedTopologies=allowed,
    )


def driver(attaches=True):
    return resource(STORAGE, "CSIDriver", DRIVER, {"attachRequired": attaches})
