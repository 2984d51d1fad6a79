{{- if include "gangkeeper.hasWebhook" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
  {{- with (.Values.serviceAccount | default dict).annotations }}
  annotations: {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gangkeeper
  {{ include "gangkeeper.labels" (list .) }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gangkeeper
subjects:
- kind: ServiceAccount
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
{{- end }}
