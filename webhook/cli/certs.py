"""`gangkeeper certs`: a CA and a serving certificate, as objects for `kubectl apply`."""

import re
from base64 import b64encode
from datetime import timedelta
from pathlib import Path

import click
import yaml

from webhook.cli.key_folder import KeysExposed, has_keys, hide_from_git
from webhook.model.fields import Json
from webhook.registration.webhooks import webhook_configurations
from webhook.server.issue_certs import (
    CA_LIFETIME,
    Pair,
    UnusableCertificate,
    issue_ca,
    issue_serving,
    read_pair,
    verify,
    write_pair,
)

APPLY = "kubectl apply --server-side --field-manager=gangkeeper-certs -f -"


def _namespace_name(ctx: click.Context, param: click.Parameter, value: str) -> str:
    if not re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", value):
        raise click.BadParameter(f"{value!r} is not a namespace's name")
    return value


@click.command(
    short_help="Make the webhook's certificate without cert-manager.", context_settings={"show_default": True}
)
@click.option(
    "--dir",
    "directory",
    type=click.Path(file_okay=False, path_type=Path),
    default="gangkeeper-certs",
    help="Where the keys and certificates are kept.",
)
@click.option(
    "--namespace", default="gangkeeper-system", callback=_namespace_name, help="Where gangkeeper runs."
)
@click.option("--secret", default="gangkeeper-tls", help="The Secret's name.")
@click.option(
    "--days", type=click.IntRange(1, CA_LIFETIME.days), default=365, help="A new serving certificate's life."
)
@click.option("--renew", is_flag=True, help="Replace the serving key and certificate, under the same CA.")
@click.option("--new-ca", is_flag=True, help="Replace the CA too. The old one is trusted until a --renew.")
def command(directory: Path, namespace: str, secret: str, days: int, renew: bool, new_ca: bool) -> None:
    """Make a CA and a serving certificate, for clusters without cert-manager.

    Prints the Secret and each webhook's caBundle. Install gangkeeper first, then:

    \b
      gangkeeper certs | kubectl apply --server-side --field-manager=gangkeeper-certs -f -

    Run again, it prints the same objects. Only --renew and --new-ca replace a key.
    The folder gets a .gitignore that keeps the keys out of Git.
    """
    if renew and new_ca:
        raise click.UsageError("--renew keeps the CA and --new-ca replaces it: give one of them")
    host = f"gangkeeper.{namespace}.svc"
    replaced_ca = directory / "replaced-ca.crt"
    try:
        _protect(directory, replacing=renew or new_ca)
        ca = _ca(directory / "ca", replaced_ca, renew=renew, new_ca=new_ca)
        serving = _serving(directory / "tls", ca, host, timedelta(days=days), replace=renew or new_ca)
        if renew:
            replaced_ca.unlink(missing_ok=True)
        bundle = ca.certificate_pem + (replaced_ca.read_bytes() if replaced_ca.exists() else b"")
    except (OSError, KeysExposed, UnusableCertificate) as error:
        raise click.ClickException(str(error)) from error

    click.echo(f"{directory / 'tls.crt'} is valid for {host} until {serving.expiry:%Y-%m-%d}.", err=True)
    click.echo(f"# The webhook configurations are partial, so apply this with:\n#   {APPLY}")
    # Trust goes first, so that no replica serves a certificate that the API server would refuse.
    objects = [*_ca_bundle_patches(bundle), _secret(namespace, secret, serving, bundle)]
    click.echo(yaml.safe_dump_all(objects, sort_keys=False), nl=False)


def _protect(directory: Path, *, replacing: bool) -> None:
    """No key is written where Git would take it. Keys that are there already can still be used."""
    if not has_keys(directory):
        return
    try:
        hide_from_git(directory)
    except KeysExposed as error:
        if replacing or not (directory / "tls.key").exists():
            raise
        click.echo(f"Warning: {error}", err=True)


def _ca(stem: Path, replaced_ca: Path, *, renew: bool, new_ca: bool) -> Pair:
    certificate_file = stem.with_suffix(".crt")
    # A serving key with no CA beside it means that the CA was lost, not that this is the first run.
    in_use = any(stem.with_name(name).exists() for name in ("ca.crt", "ca.key", "tls.crt", "tls.key"))
    if (in_use or renew) and not new_ca:
        try:
            return read_pair(stem)
        except UnusableCertificate as error:
            raise UnusableCertificate(f"{error}. Check --dir, or start over with --new-ca.") from error
    stem.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    hide_from_git(stem.parent)
    if certificate_file.exists():
        # Replicas serve the old certificate until the kubelet hands them the new Secret.
        certificate_file.replace(replaced_ca)
    ca = issue_ca()
    write_pair(stem, ca)
    return ca


def _serving(stem: Path, ca: Pair, host: str, lifetime: timedelta, *, replace: bool) -> Pair:
    if replace or not stem.with_suffix(".key").exists():
        serving = issue_serving(ca, host, lifetime)
        write_pair(stem, serving)
        return serving
    try:
        serving = read_pair(stem)
        verify(serving, ca, host)
    except UnusableCertificate as error:
        raise UnusableCertificate(f"{error}. Replace it with --renew.") from error
    return serving


def _ca_bundle_patches(bundle: bytes) -> list[Json]:
    return [
        {
            **configuration,
            # Each entry has a caBundle of its own.
            "webhooks": [
                {"name": entry["name"], "clientConfig": {"caBundle": _base64(bundle)}}
                for entry in configuration["webhooks"]
            ],
        }
        for configuration in webhook_configurations()
    ]


def _secret(namespace: str, name: str, serving: Pair, bundle: bytes) -> Json:
    files = {"tls.crt": serving.certificate_pem, "tls.key": serving.key_pem, "ca.crt": bundle}
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": name, "namespace": namespace},
        "type": "kubernetes.io/tls",
        "data": {file: _base64(content) for file, content in files.items()},
    }


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
