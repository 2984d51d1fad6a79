"""`gangkeeper certs`, judged by OpenSSL's handshake and by the files that it leaves."""

import base64
import re
import shlex
import ssl
import stat
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
import trustme
from click.testing import CliRunner
from cryptography import x509

from tests.harness import parse_objects
from tests.install.support import output_of
from webhook.cli import main

HOST = "gangkeeper.gangkeeper-system.svc"


@pytest.fixture
def directory(tmp_path):
    return tmp_path / "certs"


@pytest.fixture
def certs(directory):
    return lambda *args: CliRunner().invoke(main, ["certs", f"--dir={directory}", *args])


@pytest.fixture
def trusts(tmp_path):
    """Whether a client with one run's caBundle completes a handshake with another run's Secret."""

    def handshake(bundle_from, secret_from, host=HOST):
        bundle = parse_objects(bundle_from.stdout)[0]["webhooks"][0]["clientConfig"]["caBundle"]
        data = parse_objects(secret_from.stdout)[-1]["data"]
        pair = tmp_path / "pair.pem"
        pair.write_bytes(base64.b64decode(data["tls.crt"]) + base64.b64decode(data["tls.key"]))
        serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        serving.load_cert_chain(pair)
        trusting = ssl.create_default_context(cadata=base64.b64decode(bundle).decode())
        trusting.verify_flags |= ssl.VERIFY_X509_STRICT
        up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
        client = trusting.wrap_bio(down, up, server_hostname=host)
        for side in (client, serving.wrap_bio(up, down, server_side=True)):
            with suppress(ssl.SSLWantReadError):
                side.do_handshake()
        try:
            client.do_handshake()
        except ssl.SSLCertVerificationError:
            return False
        return True

    return handshake


def contents(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def expiry(path):
    return x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc


def use_own_ca(directory, ca):
    directory.mkdir()
    ca.cert_pem.write_to_path(directory / "ca.crt")
    ca.private_key_pem.write_to_path(directory / "ca.key")


def test_the_certificate_is_for_the_service_alone(certs, trusts):
    made = certs("--namespace=admission", "--secret=mine")
    assert trusts(made, made, "gangkeeper.admission.svc")
    assert not trusts(made, made, HOST)
    assert parse_objects(made.stdout)[-1]["metadata"] == {"name": "mine", "namespace": "admission"}


def test_keys_are_private_and_the_ca_key_is_never_printed(certs, directory):
    certs()
    (directory / "tls.key").chmod(0o644)
    renewed = certs("--renew")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in directory.glob("*.key")}
    assert modes == {"ca.key": 0o600, "tls.key": 0o600}
    printed = b"".join(map(base64.b64decode, parse_objects(renewed.stdout)[-1]["data"].values()))
    assert (directory / "tls.key").read_bytes() in printed
    assert (directory / "ca.key").read_bytes() not in printed


def test_a_second_run_changes_nothing(certs, directory):
    first, files = certs(), contents(directory)
    assert certs().stdout == first.stdout
    assert contents(directory) == files


def test_renewal_keeps_the_ca(certs, directory, trusts):
    first, before = certs(), contents(directory)
    renewed = certs("--renew", "--days=30")
    assert {name for name, data in contents(directory).items() if data != before[name]} == {
        "tls.crt",
        "tls.key",
    }
    assert trusts(first, renewed)
    assert round((expiry(directory / "tls.crt") - datetime.now(UTC)) / timedelta(days=1)) == 30


def test_a_replaced_ca_is_trusted_until_the_next_renewal(certs, trusts):
    old, new, renewed = certs(), certs("--new-ca"), certs("--renew")
    assert not trusts(old, new)
    assert trusts(new, old)
    assert trusts(new, new)
    assert trusts(renewed, new)
    assert not trusts(renewed, old)


@pytest.mark.parametrize("key_type", [trustme.KeyType.ECDSA, trustme.KeyType.RSA])
def test_it_signs_with_a_ca_of_your_own(certs, directory, trusts, key_type):
    ca = trustme.CA(key_type=key_type)
    use_own_ca(directory, ca)
    made = certs()
    assert trusts(made, made)
    assert (directory / "ca.crt").read_bytes() == ca.cert_pem.bytes()
    assert certs().stdout == made.stdout


def test_a_certificate_never_outlives_its_ca(certs, directory, monkeypatch):
    monkeypatch.setattr("webhook.server.issue_certs.CA_LIFETIME", timedelta(days=10))
    certs()
    assert expiry(directory / "tls.crt") == expiry(directory / "ca.crt")


def test_an_expired_ca_signs_nothing(certs, monkeypatch):
    monkeypatch.setattr("webhook.server.issue_certs.CA_LIFETIME", timedelta(minutes=-1))
    result = certs()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "the CA expired" in result.stderr


@pytest.mark.parametrize(
    ("damage", "args", "advice"),
    [
        (lambda d: (d / "ca.key").unlink(), [], "--new-ca"),
        (lambda d: (d / "ca.crt").write_text("truncated"), ["--renew"], "--new-ca"),
        (lambda d: (d / "ca.key").write_bytes((d / "tls.key").read_bytes()), [], "is not the key of"),
        (lambda d: [path.unlink() for path in d.glob("ca.*")], [], "--new-ca"),
        (lambda d: [path.unlink() for path in d.iterdir()], ["--renew"], "Check --dir"),
        (lambda d: (d / "tls.crt").unlink(), [], "--renew"),
        (lambda d: None, ["--namespace=elsewhere"], "not valid for gangkeeper.elsewhere.svc"),
        (lambda d: None, ["--namespace=Not_One"], "not a namespace's name"),
        (lambda d: None, ["--renew", "--new-ca"], "give one of them"),
    ],
)
def test_what_is_unusable_is_explained_and_left_alone(certs, directory, damage, args, advice):
    certs()
    damage(directory)
    files = contents(directory)
    result = certs(*args)
    assert result.exit_code != 0
    assert advice in result.stderr
    assert (result.stdout, contents(directory)) == ("", files)


@pytest.fixture
def git_add(tmp_path):
    """Makes the folder's parent a repository. Each call adds everything, and returns what is tracked."""

    def git(*args):
        return output_of("git", "-c", "core.excludesFile=", *args, cwd=tmp_path)

    def add():
        git("add", "--all")
        return set(git("ls-files").split())

    git("init")
    return add


def as_version_1(certs, directory):
    """That version is the same files with no .gitignore."""
    made = certs()
    (directory / ".gitignore").unlink(missing_ok=True)
    return made


def test_git_picks_up_nothing_from_the_folder(certs, git_add):
    for args in ([], ["--renew"], ["--new-ca"]):
        assert certs(*args).exit_code == 0
        assert git_add() == set()


def test_a_version_1_folder_opens_whole_and_is_hidden_from_git(certs, directory, git_add):
    first = as_version_1(certs, directory)
    files = contents(directory)
    assert certs().stdout == first.stdout
    assert files.items() <= contents(directory).items()
    assert git_add() == set()


def test_a_ca_of_your_own_is_hidden_from_git(certs, directory, git_add):
    use_own_ca(directory, trustme.CA())
    assert certs().exit_code == 0
    assert git_add() == set()


@pytest.mark.parametrize("ignored", [None, b"*.log", b"*.key\r\n!ca.key\r\n"])
def test_in_a_shared_folder_only_the_keys_are_hidden(certs, directory, git_add, ignored):
    directory.mkdir()
    (directory / "notes.txt").touch()
    if ignored:
        (directory / ".gitignore").write_bytes(ignored)
    certs()
    written = (directory / ".gitignore").read_bytes()
    certs("--renew")
    assert git_add() == {f"certs/{name}" for name in (".gitignore", "notes.txt", "ca.crt", "tls.crt")}
    assert written.startswith(ignored or b"")
    assert (directory / ".gitignore").read_bytes() == written


def test_keys_that_git_tracks_are_used_but_never_replaced(certs, directory, git_add):
    first = as_version_1(certs, directory)
    assert "certs/ca.key" in git_add()
    again, files = certs(), contents(directory)
    assert (again.exit_code, again.stdout) == (0, first.stdout)
    for flag in ("--renew", "--new-ca"):
        refused = certs(flag)
        assert (refused.exit_code, refused.stdout, contents(directory)) == (1, "", files)

    output_of(*shlex.split(re.search(r"Git tracks ca.key and tls.key.* Run: (.*)", again.stderr)[1]))
    assert certs("--new-ca").exit_code == 0
    assert not any(name.endswith(".key") for name in git_add())


def test_it_does_not_load_the_server():
    code = "import sys, webhook.cli.certs; print('aiohttp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
