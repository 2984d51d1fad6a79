{{- /*
The generated webhook configurations, adapted to the release and its values.

They are named gangkeeper whatever the release is called. The API server calls mutating configurations in order
of name, and ours must come before those of KAI, Kueue, Volcano and YuniKorn, which act on the class that they see.
*/}}
{{- if and .Values.tls.caBundle (not (or .Values.tls.existingSecret .Values.tls.issuerRef)) }}
  {{- fail "tls.caBundle needs tls.existingSecret or tls.issuerRef: cert-manager injects the chart's own CA" }}
{{- end }}
{{- if and (include "gangkeeper.hasWebhook" .) (dig "enabled" true (.Values.registration | default dict)) }}
{{- range $document := .Files.Get "files/webhooks.yaml" | splitList "\n---\n" }}
  {{- $configuration := fromYaml $document }}
  {{- if not (or $.Values.tls.existingSecret $.Values.tls.caBundle) }}
    {{- $inject := dict "cert-manager.io/inject-ca-from" (print $.Release.Namespace "/gangkeeper") }}
    {{- $_ := merge $configuration.metadata (dict "annotations" $inject) }}
  {{- end }}
  {{- range $webhook := $configuration.webhooks }}
    {{- $_ := set $webhook.clientConfig.service "namespace" $.Release.Namespace }}
    {{- with $.Values.tls.caBundle }}
      {{- $_ := set $webhook.clientConfig "caBundle" (b64enc .) }}
    {{- end }}
    {{- with $.Values.timeoutSeconds }}
      {{- $_ := set $webhook "timeoutSeconds" . }}
    {{- end }}
    {{- if eq (toString $.Values.stamp) "false" }}
      {{- range $condition := $webhook.matchConditions }}
        {{- if eq $condition.name "skip-pods-that-passed-when-mutated" }}
          {{- $_ := set $webhook "matchConditions" (without $webhook.matchConditions $condition) }}
        {{- end }}
      {{- end }}
    {{- end }}
    {{- /* These two see status writes and suspensions, which must never depend on gangkeeper. */}}
    {{- if not (has $webhook.name (list "repair.gangkeeper.io" "restore.gangkeeper.io")) }}
      {{- $_ := set $webhook "failurePolicy" $.Values.failurePolicy }}
    {{- end }}
    {{- $selector := include "gangkeeper.namespaceSelector" (list $ $webhook.namespaceSelector) }}
    {{- $_ := set $webhook "namespaceSelector" (fromYaml $selector) }}
  {{- end }}
---
{{ include "gangkeeper.labelled" (list $ $configuration) }}
{{- end }}
{{- end }}
