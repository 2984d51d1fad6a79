{{- if include "gangkeeper.hasWebhook" . }}
{{- with .Values.tls.clientCA }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: gangkeeper-client-ca
  namespace: {{ $.Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list $) }}
data:
  ca.crt: {{ quote . }}
{{- end }}
{{- end }}
