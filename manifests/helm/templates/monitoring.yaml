{{- $monitoring := .Values.monitoring }}
{{- range $switch, $file := dict "serviceMonitor" "service-monitor.yaml" "alerts" "alerts.yaml" }}
  {{- if get $monitoring $switch }}
    {{- $object := $.Files.Get (print "files/monitoring/" $file) | fromYaml }}
    {{- $_ := set $object.metadata "namespace" $.Release.Namespace }}
    {{- with $monitoring.labels }}
      {{- $_ := set $object.metadata "labels" . }}
    {{- end }}
---
{{ toYaml $object }}
  {{- end }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: gangkeeper-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (dict) $monitoring.labels (dict "grafana_dashboard" "1") | toJson }}
data:
  gangkeeper.json: {{ .Files.Get "files/monitoring/dashboard.json" | toJson }}
{{- end }}
