{{- if include "gangkeeper.hasWebhook" . }}
{{- if and .Values.tls.existingSecret .Values.tls.issuerRef }}
  {{- fail "set tls.existingSecret or tls.issuerRef, not both" }}
{{- end }}
{{- if not .Values.tls.existingSecret }}
{{- if not .Values.tls.issuerRef }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: gangkeeper-self-signed
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: gangkeeper-ca
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  isCA: true
  commonName: gangkeeper-ca
  secretName: gangkeeper-ca
  duration: 87600h  # 10 years
  renewBefore: 8760h
  privateKey:
    algorithm: ECDSA
    size: 256
    rotationPolicy: Never
  issuerRef: {kind: Issuer, name: gangkeeper-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: gangkeeper-ca
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  ca: {secretName: gangkeeper-ca}
---
{{- end }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
  {{ include "gangkeeper.labels" (list .) }}
spec:
  secretName: gangkeeper-tls
  dnsNames: [gangkeeper.{{ .Release.Namespace }}.svc]
  usages: [digital signature, server auth]
  duration: 2160h  # 90 days
  renewBefore: 720h
  privateKey:
    algorithm: ECDSA
    size: 256
    rotationPolicy: Always
  issuerRef: {{ .Values.tls.issuerRef | default (dict "kind" "Issuer" "name" "gangkeeper-ca") | toJson }}
{{- end }}
{{- end }}
