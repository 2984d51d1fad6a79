{{- /* The generated ClusterRole, reading whichever of the schedulers' ConfigMaps the policy names. */}}
{{- $role := .Files.Get "files/role.yaml" | fromYaml }}
{{- range $rule := $role.rules }}
  {{- if and (has "configmaps" $rule.resources) (has "watch" $rule.verbs) }}
    {{- $names := list }}
    {{- /* The generated rule has the default names, in this order. */}}
    {{- range $at, $key := list "volcanoConfigMap" "kueueConfigMap" }}
      {{- $names = append $names (get $.Values.policy $key | default (index $rule.resourceNames $at) | base) }}
    {{- end }}
    {{- $_ := set $rule "resourceNames" $names }}
  {{- end }}
{{- end }}
{{ include "gangkeeper.labelled" (list . $role) }}
