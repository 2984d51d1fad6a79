# Everything but the serving certificate. Install one of ../overlays.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- namespace.yaml
- service-account.yaml
- role.yaml
- resource-quota.yaml
- deployment.yaml
- disruption-budget.yaml
- service.yaml
- webhooks.yaml
- watch
configMapGenerator:
- name: gangkeeper-policy
  namespace: gangkeeper-system
  files: [policy.yaml]
  options:
    # The server reloads the file, so a change needs no rollout.
    disableNameSuffixHash: true
