# cert-manager issues the chain: self-signed Issuer -> CA -> CA Issuer -> serving certificate.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gangkeeper-system
resources:
- ca.yaml
- serving.yaml
