"""Checks the serving certificate, and that each webhook's `caBundle` trusts it."""

import asyncio
import ssl
from base64 import b64decode
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.exceptions import InvalidSignature

from webhook.doctor.dry_run import DryRun
from webhook.doctor.install import Install, Webhook
from webhook.doctor.result import CheckResult, CheckState, may_not_read, some_of
from webhook.model.fields import mapping, text
from webhook.store.view import Gap

Chain = list[x509.Certificate]

# The same as the alert's.
_RENEW_WITHIN = timedelta(days=14)
_HANDSHAKE_SECONDS = 3
_ISSUE = "With cert-manager, look at the Certificate's status. Otherwise apply the output of gangkeeper certs"
_RENEW = f"{_ISSUE} --renew."
_SET_BUNDLE = (
    "With cert-manager, check that its cainjector runs. Otherwise apply the output of gangkeeper certs, "
    "or set the Helm value tls.caBundle."
)


async def read_chain(install: Install) -> Chain:
    """The server's certificates, leaf first. One outside the cluster may have no Secret, so it is asked."""
    data = {} if isinstance(install.secret, Gap) else mapping(install.secret, "data")
    stored = _certificates(b64decode(text(data, "tls.crt")))
    if not (address := install.outside_address):
        return stored
    try:
        pem = await asyncio.to_thread(ssl.get_server_certificate, address, timeout=_HANDSHAKE_SECONDS)
    except (OSError, UnicodeError):
        return stored
    # The handshake gives only the leaf.
    return [*_certificates(pem.encode()), *stored[1:]]


def _certificates(pem: bytes) -> Chain:
    try:
        return x509.load_pem_x509_certificates(pem)
    except (ValueError, x509.InvalidVersion):
        return []


def trusted_bundles(install: Install, chain: Chain, outcome: DryRun) -> set[str]:
    """A bundle that the API server has just used works, whatever the Secret holds by now."""
    bundles = {each.ca_bundle for each in install.webhooks} if chain else ()
    signers = {bundle for bundle in bundles if not _bundle_fault(bundle, "", chain)}
    return signers | {each.ca_bundle for each in outcome.answered}


def check_certificate(install: Install, chain: Chain, outcome: DryRun) -> list[CheckResult]:
    proven = trusted_bundles(install, chain, outcome)
    by_bundle: dict[str, list[Webhook]] = {}
    for webhook in install.webhooks:
        by_bundle.setdefault(webhook.ca_bundle, []).append(webhook)
    results = [*_own_faults(install, chain, outcome)]
    for bundle, webhooks in by_bundle.items():
        whose = "the webhooks" if len(by_bundle) == 1 else some_of([each.title for each in webhooks])
        if bundle not in proven and (fault := _bundle_fault(bundle, whose, chain)):
            results.append(CheckResult(CheckState.FAILED, fault, _SET_BUNDLE))
    if results:
        return results
    if expiry := _expiry(chain, outcome):
        return [
            CheckResult(CheckState.OK, f"The API server trusts it, and it is valid until {expiry:%Y-%m-%d}.")
        ]
    if install.secret is Gap.UNKNOWN:
        return [may_not_read(f"Secret {install.secret_name}")]
    return [
        CheckResult(
            CheckState.UNKNOWN, "The certificate is in no Secret, and couldn't be fetched from the webhook."
        )
    ]


def _expiry(chain: Chain, outcome: DryRun) -> datetime | None:
    served = [datetime.fromtimestamp(status.certificate_expiry, UTC) for status in outcome.statuses]
    return min(served or [each.not_valid_after_utc for each in chain], default=None)


def _own_faults(install: Install, chain: Chain, outcome: DryRun) -> Iterator[CheckResult]:
    now = datetime.now(UTC)
    # Open connections outlive a certificate, so an answer doesn't prove that it is still valid.
    if (expiry := _expiry(chain, outcome)) and expiry < now + _RENEW_WITHIN:
        state, verb = (CheckState.FAILED, "expired") if expiry < now else (CheckState.WARNING, "expires")
        yield CheckResult(state, f"The serving certificate {verb} on {expiry:%Y-%m-%d}.", _RENEW)
    for reason in {status.refused_files.get("certificate", "") for status in outcome.statuses} - {""}:
        yield CheckResult(
            CheckState.WARNING,
            f"The server refused a new certificate, and serves the old one: {reason}",
            _RENEW,
        )
    if outcome.answered:
        return
    host, _ = install.address
    if chain and chain[0].not_valid_before_utc > now:
        start = f"{chain[0].not_valid_before_utc:%Y-%m-%d %H:%M} UTC"
        yield CheckResult(
            CheckState.FAILED,
            f"The serving certificate is not valid until {start}.",
            "Check its issuer's clock.",
        )
    if chain and not _is_for(chain[0], host):
        message = f"The serving certificate is for {some_of(_names(chain[0])) or 'no name'}, not for {host}."
        yield CheckResult(
            CheckState.FAILED,
            message,
            f"Issue one for that name: gangkeeper certs --renew --namespace {install.namespace}",
        )
    if not chain and not install.outside_address and install.secret is not Gap.UNKNOWN:
        fault = "doesn't exist" if install.secret is Gap.ABSENT else "has no certificate in tls.crt"
        yield CheckResult(
            CheckState.FAILED, f"Secret {install.secret_name} {fault}, so the pods can't start.", f"{_ISSUE}."
        )


def _bundle_fault(bundle: str, whose: str, chain: Chain) -> str:
    if not bundle:
        return f"The caBundle of {whose} is missing, so the API server doesn't trust the server."
    roots = _certificates(b64decode(bundle))
    if not roots:
        return f"The caBundle of {whose} holds no PEM certificate. Was it encoded in base64 twice?"
    if not chain:
        return ""
    signers = [root for root in roots if root == chain[0] or _leads_to(chain, root)]
    if not signers:
        return f"The caBundle of {whose} is wrong: none of its CAs signed the serving certificate."
    if (expiry := max(root.not_valid_after_utc for root in signers)) < datetime.now(UTC):
        return f"The CA in the caBundle of {whose} expired on {expiry:%Y-%m-%d}."
    return ""


def _leads_to(chain: Sequence[x509.Certificate], root: x509.Certificate) -> bool:
    """By signatures alone. cryptography's own verifier refuses certificates that the API server accepts."""
    leaf, *rest = chain
    return _signed(leaf, root) or (bool(rest) and _signed(leaf, rest[0]) and _leads_to(rest, root))


def _signed(certificate: x509.Certificate, issuer: x509.Certificate) -> bool:
    try:
        certificate.verify_directly_issued_by(issuer)
    except (ValueError, TypeError, InvalidSignature):
        return False
    return True


def _names(certificate: x509.Certificate) -> list[str]:
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return []
    return [*names.get_values_for_type(x509.DNSName), *map(str, names.get_values_for_type(x509.IPAddress))]


def _is_for(certificate: x509.Certificate, host: str) -> bool:
    return any(name.lower() in (host, f"*.{host.partition('.')[2]}") for name in _names(certificate))
