"""The serving certificate, which can be replaced while connections stay open."""

import ssl
from pathlib import Path

from cryptography import x509

from webhook.server.metrics import Metrics
from webhook.server.reloading import UnusableFile


class ServingCertificate:
    def __init__(self, cert_file: Path, key_file: Path, metrics: Metrics) -> None:
        self.files = (cert_file, key_file)
        self._metrics = metrics
        # A mismatched pair ruins the context that it is loaded into. So each pair gets one of its own,
        # and the listening context only hands handshakes over to the latest.
        self.listening_context = self._current = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.listening_context.sni_callback = self._hand_over

    def load(self, certificate: bytes, _key: bytes) -> None:
        cert_file, key_file = self.files
        try:
            leaf = x509.load_pem_x509_certificates(certificate)[0]
        except (ValueError, x509.InvalidVersion) as error:
            raise UnusableFile(f"{cert_file} is not a PEM certificate") from error
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            # OpenSSL reads only from files. Without a password, it would prompt for an encrypted key.
            context.load_cert_chain(cert_file, key_file, password="")
        except OSError as error:
            raise UnusableFile(f"{key_file} is not the unencrypted PEM key of {cert_file}") from error
        self._current = context
        self._metrics.certificate_expiry.set(leaf.not_valid_after_utc.timestamp())

    def _hand_over(self, connection: ssl.SSLObject, _name: str | None, _context: ssl.SSLContext) -> None:
        connection.context = self._current
