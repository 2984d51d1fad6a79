{{- if not (or (include "gangkeeper.hasWebhook" .) (include "gangkeeper.hasWatch" .)) }}
  {{- fail "webhook.enabled and watch.enabled are both false, which leaves nothing to install" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: gangkeeper-policy
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
data:
  policy.yaml: | {{- toYaml .Values.policy | nindent 4 }}
