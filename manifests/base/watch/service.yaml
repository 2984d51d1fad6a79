# Only for a ServiceMonitor to find the pods.
apiVersion: v1
kind: Service
metadata:
  name: gangkeeper-watch
  namespace: gangkeeper-system
  labels:
    app.kubernetes.io/name: gangkeeper-watch
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: gangkeeper-watch
  ports:
  - {name: metrics, port: 8080, targetPort: metrics}
