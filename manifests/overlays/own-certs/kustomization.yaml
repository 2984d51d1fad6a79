# The pods wait for Secret gangkeeper-tls. After applying this, supply it and the caBundle:
#
#   gangkeeper certs | kubectl apply --server-side --field-manager=gangkeeper-certs -f -
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../../base
images:
- name: gangkeeper
  newName: gangkeeper  # where you pushed the image
# components:
# - ../../components/fail-closed
# - ../../components/monitoring
# - ../../components/unregistered
# - ../../components/without-watch
