from tests.harness.kubernetes import Kubernetes

# These need 1.36, which only TEST_KUBERNETES can supply. The tests install 1.34.
if ("scheduling.k8s.io/v1alpha2", "PodGroup") not in Kubernetes.chosen().workload_kinds:
    collect_ignore = ["test_native_groups.py"]
