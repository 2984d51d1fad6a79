{{- if include "gangkeeper.hasWatch" . }}
# Only for a ServiceMonitor to find the pods.
apiVersion: v1
kind: Service
metadata:
  name: gangkeeper-watch
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list . (dict "app.kubernetes.io/name" "gangkeeper-watch")) }}
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: gangkeeper-watch
  ports:
  - {name: metrics, port: 8080, targetPort: metrics}
{{- end }}
