{{- $watch := .Values.watch | default dict }}
{{- $shared := .Values.networkPolicy | default dict }}
{{- if and (include "gangkeeper.hasWatch" .) (dig "networkPolicy" "enabled" true $watch) }}
# These metrics name tenants and their jobs, so only Prometheus may read them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gangkeeper-watch
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper-watch
  ingress:
  - ports: [{port: metrics, protocol: TCP}]
    from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: {{ include "gangkeeper.prometheusNamespace" . | quote }}
  {{- if $shared.enabled }}
  policyTypes: [Ingress, Egress]
  egress: {{ $shared.egress | default (list dict) | toJson }}
  {{- else }}
  policyTypes: [Ingress]
  {{- end }}
{{- end }}
