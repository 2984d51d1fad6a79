apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: gangkeeper
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper
  endpoints:
  - {port: metrics, interval: 30s}
