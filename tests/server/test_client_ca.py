"""`--client-ca`."""

import subprocess
from contextlib import closing

import pytest
import trustme

from tests.faults import gangs
from tests.harness.webhook import FROM_SOURCE, Webhook
from tests.server.client import connect, post, wait_for_log

REVIEW = gangs.review(gangs.pod("worker", "default", group="hello"))


def call(server, ca=None):
    with closing(connect(server, certificate=ca and ca.issue_cert("kube-apiserver"))) as connection:
        return post(connection, "/mutate", REVIEW)


def test_only_a_certificate_of_the_current_ca_is_served(objects, tmp_path):
    first, second, ca_file = trustme.CA(), trustme.CA().create_child_ca(), tmp_path / "clients.crt"
    first.cert_pem.write_to_path(ca_file)
    with Webhook(objects=objects, args=[f"--client-ca={ca_file}"]) as server:
        assert call(server, first).status == 200
        anonymous = call(server)
        assert anonymous.status == 403
        assert "--client-ca" in anonymous.text
        assert server.metric("gangkeeper_refused_callers_total") == 1
        for stranger in (second, server.ca):
            with pytest.raises(OSError):
                call(server, stranger)

        second.cert_pem.write_to_path(ca_file)
        wait_for_log(server, msg="reloaded")
        assert call(server, second).status == 200
        with pytest.raises(OSError):
            call(server, first)


def test_a_file_with_no_certificate_ends_the_start(objects):
    server = Webhook(objects=objects)
    with closing(server):
        files = [f"--tls-cert={server.cert_file}", f"--tls-key={server.key_file}", f"--objects={objects}"]
        command = [*FROM_SOURCE, "serve", "--host=127.0.0.1", *files, f"--client-ca={server.key_file}"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr) == (1, f"Error: {server.key_file} is not a PEM certificate\n")
