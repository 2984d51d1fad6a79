"""The chain that cert-manager would issue from certs/. Its controller is not run."""

import pytest

from tests.harness import ROOT, read_objects
from tests.install.cert_manager import ca_certificate_of, hours, sign
from tests.install.support import find

OBJECTS = [*read_objects(ROOT / "certs" / "ca.yaml"), *read_objects(ROOT / "certs" / "serving.yaml")]
SERVING = find(OBJECTS, "Certificate")
CA = ca_certificate_of(SERVING, OBJECTS)


@pytest.fixture
def ca():
    return sign(CA)


def test_a_renewed_ca_has_the_name_and_key_that_signed_the_certificate_in_use(ca):
    in_use, renewed = sign(SERVING, ca), sign(CA, renewing=ca)
    assert renewed.certificate != ca.certificate
    in_use.certificate.verify_directly_issued_by(renewed.certificate)


def test_a_renewed_serving_certificate_has_a_new_key(ca):
    first = sign(SERVING, ca)
    assert sign(SERVING, ca, renewing=first).key_pem != first.key_pem


def test_no_serving_certificate_outlasts_its_ca():
    assert hours(SERVING["spec"]["duration"]) < hours(CA["spec"]["renewBefore"])
