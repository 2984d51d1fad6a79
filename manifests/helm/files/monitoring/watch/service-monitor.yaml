apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: gangkeeper-watch
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper-watch
  endpoints:
  # Without honorLabels, Prometheus would put the pod's namespace in the place of the tenant's.
  - {port: metrics, interval: 30s, honorLabels: true}
