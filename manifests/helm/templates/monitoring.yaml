{{- $monitoring := .Values.monitoring }}
{{- $files := dict "serviceMonitor" "service-monitor.yaml" "podMonitor" "pod-monitor.yaml" "alerts" "alerts.yaml" }}
{{- $folders := dict "files/monitoring/" (include "gangkeeper.hasWebhook" .) "files/monitoring/watch/" (include "gangkeeper.hasWatch" .) }}
{{- range $folder, $isInstalled := $folders }}
{{- range $switch, $file := $files }}
  {{- if and $isInstalled (get $monitoring $switch) }}
    {{- $object := $.Files.Get (print $folder $file) | fromYaml }}
    {{- $_ := set $object.metadata "namespace" $.Release.Namespace }}
---
{{ include "gangkeeper.labelled" (list $ $object $monitoring.labels) }}
  {{- end }}
{{- end }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: gangkeeper-dashboard
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list . (dict "grafana_dashboard" "1") $monitoring.labels) }}
data:
  gangkeeper.json: {{ .Files.Get "files/monitoring/dashboard.json" | toJson }}
{{- end }}
