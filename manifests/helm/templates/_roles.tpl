{{- /* Takes the root context and a file of generated roles. They read the ConfigMaps that the policy names. */}}
{{- define "gangkeeper.roles" }}
{{- $root := first . }}
{{- $policyKeys := dict "volcano-scheduler-configmap" "volcanoConfigMap" "kueue-manager-config" "kueueConfigMap" }}
{{- range $document := $root.Files.Get (last .) | splitList "\n---\n" }}
  {{- $role := fromYaml $document }}
  {{- if $role.metadata.namespace }}
    {{- $_ := set $role.metadata "namespace" $root.Release.Namespace }}
  {{- end }}
  {{- range $rule := $role.rules }}
    {{- if has "configmaps" $rule.resources }}
      {{- $names := list }}
      {{- range $name := $rule.resourceNames }}
        {{- $names = append $names (get $root.Values.policy (get $policyKeys $name) | default $name | base) }}
      {{- end }}
      {{- $_ := set $rule "resourceNames" $names }}
    {{- end }}
  {{- end }}
---
{{ include "gangkeeper.labelled" (list $root $role) }}
{{- end }}
{{- end }}
