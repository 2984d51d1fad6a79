apiVersion: v1
kind: ServiceAccount
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gangkeeper
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gangkeeper
subjects:
- kind: ServiceAccount
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
