{{- if include "gangkeeper.hasWebhook" . }}
{{- $policy := .Values.networkPolicy | default dict }}
{{- if $policy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper
  policyTypes: [Ingress, Egress]
  ingress:
  {{- /* The API server is no pod, and its address differs from cluster to cluster. */}}
  - ports: [{port: https, protocol: TCP}]
    {{- with $policy.webhookFrom }}
    from: {{ toJson . }}
    {{- end }}
  - ports: [{port: metrics, protocol: TCP}]
    from: {{ $policy.metricsFrom | default (list (dict "namespaceSelector" dict)) | toJson }}
  egress: {{ $policy.egress | default (list dict) | toJson }}
{{- end }}
{{- end }}
