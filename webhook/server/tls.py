"""The serving certificate, which can be replaced while connections stay open."""

import logging
import ssl
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cryptography import x509

from webhook.server.metrics import Metrics
from webhook.server.reloading import UnusableFile, UnusableForNow

log = logging.getLogger(__name__)


class KeyPair(NamedTuple):
    context: ssl.SSLContext
    chain: list[x509.Certificate]

    def why_out_of_date(self) -> str:
        """Blank if every certificate of the chain is valid now."""
        now = datetime.now(UTC)
        if (end := min(each.not_valid_after_utc for each in self.chain)) < now:
            return f"expired at {end.isoformat()}"
        if (start := max(each.not_valid_before_utc for each in self.chain)) > now:
            return f"is not valid until {start.isoformat()}"
        return ""


class ServingCertificate:
    def __init__(self, cert_file: Path, key_file: Path, client_ca: Path | None, metrics: Metrics) -> None:
        self.files = (cert_file, key_file, client_ca) if client_ca else (cert_file, key_file)
        self._metrics = metrics
        self._current: KeyPair | None = None
        self.expiry = 0.0
        # A mismatched pair ruins the context that it is loaded into. So each pair gets one of its own,
        # and the listening context only hands handshakes over to the latest.
        self.listening_context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.listening_context.sni_callback = self._hand_over
        if client_ca:
            _ask_for_certificate(self.listening_context)

    def parse(self, certificate: bytes, *_others: bytes) -> KeyPair:
        cert_file, key_file, *client_cas = self.files
        try:
            chain = x509.load_pem_x509_certificates(certificate)
        except (ValueError, x509.InvalidVersion) as error:
            raise UnusableFile(f"{cert_file} is not a PEM certificate") from error
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            # OpenSSL reads only from files. Without a password, it would prompt for an encrypted key.
            context.load_cert_chain(cert_file, key_file, password="")
        except OSError as error:
            raise UnusableFile(f"{key_file} is not the unencrypted PEM key of {cert_file}") from error
        for client_ca in client_cas:
            _ask_for_certificate(context)
            try:
                context.load_verify_locations(client_ca)
            except OSError as error:
                raise UnusableFile(f"{client_ca} is not a PEM certificate") from error
        return KeyPair(context, chain)

    def use(self, pair: KeyPair) -> None:
        """One that is out of date is served only for lack of a better one."""
        if fault := pair.why_out_of_date():
            reason = f"{self.files[0]} {fault}"
            if self._current and not self._current.why_out_of_date():
                raise UnusableForNow(reason)
            log.warning("serving a certificate that is out of date", {"reason": reason})
        self._current = pair
        self.expiry = pair.chain[0].not_valid_after_utc.timestamp()
        self._metrics.certificate_expiry.set(self.expiry)

    def _hand_over(self, connection: ssl.SSLObject, _name: str | None, _context: ssl.SSLContext) -> None:
        if self._current:
            connection.context = self._current.context


def _ask_for_certificate(context: ssl.SSLContext) -> None:
    """Both contexts need this, since a connection keeps some settings of the one that it began with."""
    # A caller without one gets through the handshake, so that it can be told why it is refused.
    context.verify_mode = ssl.CERT_OPTIONAL
    # As in Go, any certificate in the file is trusted, and a CA needs no particular extensions.
    context.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
    # A resumed session would outlive the CA that it was verified with.
    context.options |= ssl.OP_NO_TICKET
    context.num_tickets = 0
