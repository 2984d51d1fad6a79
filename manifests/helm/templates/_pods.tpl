{{- /* What the pods of the webhook and of watch have in common. Each takes the root context. */}}

{{- define "gangkeeper.podSpec" }}
{{- $security := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") -}}
priorityClassName: {{ include "gangkeeper.priorityClassName" . | quote }}
# The Service's link would set GANGKEEPER_PORT=tcp://..., which is also the variable for --port.
enableServiceLinks: false
{{- range $field := list "nodeSelector" "tolerations" }}
{{- with get $.Values $field }}
{{ $field }}: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
{{- range . }}
- name: {{ quote . }}
{{- end }}
{{- end }}
securityContext: {{ include "gangkeeper.overridden" (list $security .Values.podSecurityContext) }}
{{- end }}

{{- define "gangkeeper.container" }}
{{- $security := dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext: {{ include "gangkeeper.overridden" (list $security .Values.securityContext) }}
{{- end }}

{{- define "gangkeeper.metricsPort" }}
{{- dig "metrics" 8080 (.Values.ports | default dict) }}
{{- end }}
