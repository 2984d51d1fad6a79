# `gangkeeper watch`. It shares the namespace, the quota and the policy file with the webhook.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- service-account.yaml
- role.yaml
- deployment.yaml
- service.yaml
- network-policy.yaml
