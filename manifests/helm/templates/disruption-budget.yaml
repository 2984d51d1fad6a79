{{- if include "gangkeeper.hasWebhook" . }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: gangkeeper
{{- end }}
