# `gangkeeper watch` without the webhook. It needs no certificate, and is in the path of no request.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../../base
patches:
# Every object of the webhook has this name.
- target: {name: gangkeeper}
  patch: |
    $patch: delete
    apiVersion: v1
    kind: AnyKind
    metadata: {name: gangkeeper}
images:
- name: gangkeeper
  newName: gangkeeper  # where you pushed the image
# components:
# - ../../components/monitoring
