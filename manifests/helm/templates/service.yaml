{{- if include "gangkeeper.hasWebhook" . }}
apiVersion: v1
kind: Service
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list . (dict "app.kubernetes.io/name" "gangkeeper")) }}
spec:
  selector:
    app.kubernetes.io/name: gangkeeper
  ports:
  - {name: https, port: 443, targetPort: https}
  - {name: metrics, port: 8080, targetPort: metrics}
{{- end }}
