{{- $class := include "gangkeeper.priorityClassName" . }}
{{- if hasPrefix "system-" $class }}
# GKE admits a pod of a system- class outside kube-system only if its namespace has a quota for that class.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: gangkeeper-critical-pods
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  # The quota is here to permit these pods, not to limit them.
  hard: {pods: "9999"}
  scopeSelector:
    matchExpressions:
    - {scopeName: PriorityClass, operator: In, values: [{{ quote $class }}]}
{{- end }}
