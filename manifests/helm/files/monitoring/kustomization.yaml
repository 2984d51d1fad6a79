apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gangkeeper-system
resources:
- service-monitor.yaml
- alerts.yaml
- watch/service-monitor.yaml
- watch/alerts.yaml
configMapGenerator:
- name: gangkeeper-dashboard
  files: [gangkeeper.json=dashboard.json]
  options:
    disableNameSuffixHash: true
    labels: {grafana_dashboard: "1"}
