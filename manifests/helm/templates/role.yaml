{{- if include "gangkeeper.hasWebhook" . }}
{{ include "gangkeeper.roles" (list . "files/role.yaml") }}
{{- end }}
