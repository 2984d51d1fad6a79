{{- /*
`helm upgrade --reuse-values` replaces this chart's defaults with those of the installed release. So a template
must work when a value that an earlier release lacked is absent, and carries that value's default itself.
*/}}

{{- /* Takes the root context, then any maps of labels. On a conflict, the later wins over commonLabels. */}}
{{- define "gangkeeper.labels" }}
{{- $labels := dict }}
{{- range $more := prepend (rest .) (first .).Values.commonLabels }}
  {{- range $key, $value := $more }}
    {{- $_ := set $labels $key $value }}
  {{- end }}
{{- end }}
{{- with $labels }}labels: {{ toJson . }}{{ end }}
{{- end }}

{{- /* Takes the root context, an object read from files/, and any more labels. Prints it with its labels. */}}
{{- define "gangkeeper.labelled" }}
{{- $object := index . 1 }}
{{- $labels := include "gangkeeper.labels" (prepend (slice . 2) (first .)) | fromYaml }}
{{- $_ := merge $object.metadata $labels }}
{{- toYaml $object }}
{{- end }}

{{- /* Takes a map of defaults and the user's map. Each key of the second replaces the first's; null removes it. */}}
{{- define "gangkeeper.overridden" }}
{{- $result := first . }}
{{- range $key, $value := last . }}
  {{- $_ := set $result $key $value }}
  {{- if kindIs "invalid" $value }}
    {{- $_ := unset $result $key }}
  {{- end }}
{{- end }}
{{- toJson $result }}
{{- end }}

{{- /* The chart adds no class of its own, because every tenant could then name it. */}}
{{- define "gangkeeper.priorityClassName" }}
{{- .Values.priorityClassName | default "system-cluster-critical" }}
{{- end }}

{{- /* These two print nothing for a part that is turned off, so that `if` can ask them. */}}
{{- define "gangkeeper.hasWebhook" }}
{{- if dig "enabled" true (.Values.webhook | default dict) }}true{{ end }}
{{- end }}

{{- define "gangkeeper.hasWatch" }}
{{- if dig "enabled" true (.Values.watch | default dict) }}true{{ end }}
{{- end }}

{{- define "gangkeeper.prometheusNamespace" }}
{{- dig "networkPolicy" "prometheusNamespace" "monitoring" (.Values.watch | default dict) }}
{{- end }}
