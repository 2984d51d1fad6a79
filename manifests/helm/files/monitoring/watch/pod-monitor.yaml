apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: gangkeeper-watch
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper-watch
  podMetricsEndpoints:
  # Without honorLabels, Prometheus would put the pod's namespace in the place of the tenant's.
  - {port: metrics, interval: 30s, honorLabels: true}
