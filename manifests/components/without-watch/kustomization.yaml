# Leaves out `gangkeeper watch`. List it after `monitoring`, so that its alerts are left out too.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {name: gangkeeper-watch}
  patch: |
    $patch: delete
    apiVersion: v1
    kind: AnyKind
    metadata: {name: gangkeeper-watch}
