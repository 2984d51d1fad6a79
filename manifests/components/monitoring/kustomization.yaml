# A ServiceMonitor and alert rules for the Prometheus Operator, and a dashboard for Grafana's sidecar.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
# Shared with the chart, which can read only files below itself.
- ../../helm/files/monitoring
