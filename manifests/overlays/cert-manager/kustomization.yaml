# cert-manager issues the serving certificate, and injects its CA into both webhook configurations.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../../base
- ../../../certs
patches:
- target: {group: admissionregistration.k8s.io, name: gangkeeper}
  patch: |
    - op: add
      path: /metadata/annotations/cert-manager.io~1inject-ca-from
      value: gangkeeper-system/gangkeeper
images:
- name: gangkeeper
  newName: gangkeeper  # where you pushed the image
# components:
# - ../../components/fail-closed
# - ../../components/monitoring
# - ../../components/unregistered
# - ../../components/without-watch
