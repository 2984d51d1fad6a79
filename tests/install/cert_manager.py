"""Stands in for cert-manager's controller: issues what a Certificate and its Issuer ask for."""

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from tests.install.support import find
from webhook.server.issue_certs import Pair

CURVES = {("ECDSA", 256): ec.SECP256R1}


def hours(duration):
    return timedelta(hours=int(duration.removesuffix("h")))


def issue(certificate, objects):
    """The files of the Certificate's Secret."""
    ca = sign(ca_certificate_of(certificate, objects))
    pair = sign(certificate, ca)
    return {"tls.crt": pair.certificate_pem, "tls.key": pair.key_pem, "ca.crt": ca.certificate_pem}


def ca_certificate_of(certificate, objects):
    def issuer(of):
        reference = of["spec"]["issuerRef"]
        return find(objects, reference["kind"], reference["name"])["spec"]

    [ca] = (
        obj for obj in objects if obj["spec"].get("secretName") == issuer(certificate)["ca"]["secretName"]
    )
    assert "selfSigned" in issuer(ca)
    return ca


def sign(certificate, ca=None, renewing=None):
    """Self-signed without `ca`. A renewal keeps its key only under `rotationPolicy: Never`."""
    spec = certificate["spec"]
    wanted_key = spec["privateKey"]
    if renewing and wanted_key.get("rotationPolicy") == "Never":
        key = renewing.key
    else:
        key = ec.generate_private_key(CURVES[wanted_key["algorithm"], wanted_key["size"]]())
    name = [x509.NameAttribute(NameOID.COMMON_NAME, spec["commonName"])] if "commonName" in spec else []
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(
        subject_name=x509.Name(name),
        issuer_name=ca.certificate.subject if ca else x509.Name(name),
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=now,
        not_valid_after=now + hours(spec["duration"]),
    ).add_extension(x509.BasicConstraints(spec.get("isCA", False), None), critical=True)
    if "dnsNames" in spec:
        names = x509.SubjectAlternativeName([x509.DNSName(each) for each in spec["dnsNames"]])
        builder = builder.add_extension(names, critical=not name)
    if "server auth" in spec.get("usages", []):
        builder = builder.add_extension(
            x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False
        )
    return Pair(builder.sign(ca.key if ca else key, hashes.SHA256()), key)
