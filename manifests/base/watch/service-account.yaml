apiVersion: v1
kind: ServiceAccount
metadata:
  name: gangkeeper-watch
  namespace: gangkeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gangkeeper-watch
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gangkeeper-watch
subjects:
- kind: ServiceAccount
  name: gangkeeper-watch
  namespace: gangkeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: gangkeeper-watch
  namespace: gangkeeper-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: gangkeeper-watch
subjects:
- kind: ServiceAccount
  name: gangkeeper-watch
  namespace: gangkeeper-system
