{{- /* Takes the root context and a generated selector, and narrows that by .Values.namespaces. */}}
{{- define "gangkeeper.namespaceSelector" }}
{{- $root := first . }}
{{- $namespaces := $root.Values.namespaces }}
{{- with dig "selector" "matchLabels" dict $namespaces }}
matchLabels: {{ toJson . }}
{{- end }}
matchExpressions:
{{- range (last .).matchExpressions }}
- {{ toJson . | replace (quote "gangkeeper-system") (quote $root.Release.Namespace) }}
{{- end }}
{{- with $namespaces.exclude }}
- {key: kubernetes.io/metadata.name, operator: NotIn, values: {{ toJson . }}}
{{- end }}
{{- range dig "selector" "matchExpressions" list $namespaces }}
- {{ toJson . }}
{{- end }}
{{- end }}
