apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: gangkeeper
spec:
  secretName: gangkeeper-tls
  dnsNames: [gangkeeper.gangkeeper-system.svc]
  usages: [digital signature, server auth]
  duration: 2160h  # 90 days
  renewBefore: 720h
  privateKey:
    algorithm: ECDSA
    size: 256
    rotationPolicy: Always
  issuerRef: {kind: Issuer, name: gangkeeper-ca}
