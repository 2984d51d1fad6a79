# These metrics name tenants and their jobs, so only Prometheus may read them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gangkeeper-watch
  namespace: gangkeeper-system
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper-watch
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: metrics, protocol: TCP}]
    from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: monitoring  # where your Prometheus runs
