"""A CA and a serving certificate, for clusters without cert-manager."""

import os
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.x509 import verification
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

CA_LIFETIME = timedelta(days=3650)
# The API server's clock may be behind this machine's.
_CLOCK_SKEW = timedelta(hours=1)

_Key = ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey


class UnusableCertificate(Exception):
    pass


@dataclass(frozen=True)
class Pair:
    certificate: x509.Certificate
    key: _Key

    @property
    def certificate_pem(self) -> bytes:
        return self.certificate.public_bytes(serialization.Encoding.PEM)

    @property
    def key_pem(self) -> bytes:
        return self.key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )

    @property
    def expiry(self) -> datetime:
        return self.certificate.not_valid_after_utc


def issue_ca() -> Pair:
    key = ec.generate_private_key(ec.SECP256R1())
    name = _name("gangkeeper-ca")
    certificate = (
        _builder(name, key, datetime.now(UTC) + CA_LIFETIME, is_ca=True)
        .issuer_name(name)
        .sign(key, hashes.SHA256())
    )
    return Pair(certificate, key)


def issue_serving(ca: Pair, host: str, lifetime: timedelta) -> Pair:
    """It expires with the CA at the latest, so that its own expiry is the one to watch."""
    now = datetime.now(UTC)
    if ca.expiry <= now:
        raise UnusableCertificate(f"the CA expired on {ca.expiry:%Y-%m-%d}")
    key = ec.generate_private_key(ec.SECP256R1())
    certificate = (
        _builder(_name("gangkeeper"), key, min(now + lifetime, ca.expiry), is_ca=False)
        .issuer_name(ca.certificate.subject)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(_authority(ca), critical=False)
        .sign(ca.key, hashes.SHA256())
    )
    return Pair(certificate, key)


def verify(serving: Pair, ca: Pair, host: str) -> None:
    """As a client would that trusts only this CA."""
    policy = verification.PolicyBuilder().store(verification.Store([ca.certificate]))
    try:
        policy.build_server_verifier(x509.DNSName(host)).verify(serving.certificate, [])
    except verification.VerificationError as error:
        raise UnusableCertificate(f"the serving certificate is not valid for {host}: {error}") from error


def read_pair(stem: Path) -> Pair:
    """From `<stem>.crt` and `<stem>.key`."""
    certificate_file, key_file = stem.with_suffix(".crt"), stem.with_suffix(".key")
    try:
        certificate = x509.load_pem_x509_certificate(certificate_file.read_bytes())
        key = serialization.load_pem_private_key(key_file.read_bytes(), password=None)
    except (OSError, TypeError, ValueError, UnsupportedAlgorithm) as error:
        raise UnusableCertificate(f"cannot load {certificate_file} and {key_file}: {error}") from error
    if not isinstance(key, _Key):
        raise UnusableCertificate(f"{key_file} is neither an ECDSA nor an RSA key")
    if key.public_key() != certificate.public_key():
        raise UnusableCertificate(f"{key_file} is not the key of {certificate_file}")
    return Pair(certificate, key)


def write_pair(stem: Path, pair: Pair) -> None:
    # A temporary file has mode 0600 from its first byte, whatever the mode of the file that it replaces.
    with tempfile.NamedTemporaryFile(dir=stem.parent, suffix=".key", delete=False) as file:
        file.write(pair.key_pem)
    os.replace(file.name, stem.with_suffix(".key"))
    stem.with_suffix(".crt").write_bytes(pair.certificate_pem)


def _name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _authority(ca: Pair) -> x509.AuthorityKeyIdentifier:
    """Tells a replaced CA from its successor, which has the same name."""
    try:
        identifier = ca.certificate.extensions.get_extension_for_class(x509.SubjectKeyIdentifier).value
    except x509.ExtensionNotFound:
        return x509.AuthorityKeyIdentifier.from_issuer_public_key(ca.key.public_key())
    return x509.AuthorityKeyIdentifier.from_issuer_subject_key_identifier(identifier)


def _builder(subject: x509.Name, key: _Key, expiry: datetime, *, is_ca: bool) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=not is_ca,
        key_cert_sign=is_ca,
        crl_sign=is_ca,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime.now(UTC) - _CLOCK_SKEW)
        .not_valid_after(expiry)
        .add_extension(x509.BasicConstraints(ca=is_ca, path_length=0 if is_ca else None), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )
