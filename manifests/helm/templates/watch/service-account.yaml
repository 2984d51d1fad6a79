{{- if include "gangkeeper.hasWatch" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: gangkeeper-watch
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gangkeeper-watch
  {{ include "gangkeeper.labels" (list .) }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gangkeeper-watch
subjects:
- kind: ServiceAccount
  name: gangkeeper-watch
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: gangkeeper-watch
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: gangkeeper-watch
subjects:
- kind: ServiceAccount
  name: gangkeeper-watch
  namespace: {{ .Release.Namespace | quote }}
{{- end }}
