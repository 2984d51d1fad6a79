apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: gangkeeper-self-signed
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: gangkeeper-ca
spec:
  isCA: true
  commonName: gangkeeper-ca
  secretName: gangkeeper-ca
  duration: 87600h  # 10 years
  # Longer than a serving certificate lives, so that none outlasts the CA that signed it.
  renewBefore: 8760h
  privateKey:
    algorithm: ECDSA
    size: 256
    # With the same key, a renewed CA still verifies the certificate in use.
    rotationPolicy: Never
  issuerRef: {kind: Issuer, name: gangkeeper-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: gangkeeper-ca
spec:
  ca: {secretName: gangkeeper-ca}
