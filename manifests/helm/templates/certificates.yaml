{{- if not .Values.tls.existingSecret }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: gangkeeper-self-signed
  namespace: {{ .Release.Namespace | quote }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: gangkeeper-ca
  namespace: {{ .Release.Namespace | quote }}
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
spec:
  ca: {secretName: gangkeeper-ca}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: gangkeeper
  namespace: {{ .Release.Namespace | quote }}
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
  issuerRef: {kind: Issuer, name: gangkeeper-ca}
{{- end }}
