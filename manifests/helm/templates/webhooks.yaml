{{- /* The generated webhook configurations, adapted to the release and its values. */}}
{{- if and .Values.tls.caBundle (not .Values.tls.existingSecret) }}
  {{- fail "tls.caBundle needs tls.existingSecret: cert-manager injects its own CA" }}
{{- end }}
{{- range $document := .Files.Get "files/webhooks.yaml" | splitList "\n---\n" }}
  {{- $configuration := fromYaml $document }}
  {{- if not $.Values.tls.existingSecret }}
    {{- $inject := dict "cert-manager.io/inject-ca-from" (print $.Release.Namespace "/gangkeeper") }}
    {{- $_ := merge $configuration.metadata (dict "annotations" $inject) }}
  {{- end }}
  {{- range $webhook := $configuration.webhooks }}
    {{- $_ := set $webhook.clientConfig.service "namespace" $.Release.Namespace }}
    {{- with $.Values.tls.caBundle }}
      {{- $_ := set $webhook.clientConfig "caBundle" (b64enc .) }}
    {{- end }}
    {{- /* The repair entry sees status writes, which must never depend on gangkeeper. */}}
    {{- if ne $webhook.name "repair.gangkeeper.io" }}
      {{- $_ := set $webhook "failurePolicy" $.Values.failurePolicy }}
    {{- end }}
    {{- $selector := include "gangkeeper.namespaceSelector" (list $ $webhook.namespaceSelector) }}
    {{- $_ := set $webhook "namespaceSelector" (fromYaml $selector) }}
  {{- end }}
---
{{ toYaml $configuration }}
{{- end }}
