{{- if include "gangkeeper.hasWatch" . }}
{{ include "gangkeeper.roles" (list . "files/watch/role.yaml") }}
{{- end }}
