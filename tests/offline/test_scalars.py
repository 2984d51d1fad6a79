"""YAML means what the real kubectl takes it to mean."""

import json
import subprocess

import pytest

from webhook.files.documents import read_documents
from webhook.files.sources import InputFile
from webhook.files.window import MAX_AT_ONCE

HEAD = "apiVersion: example.test/v1\nkind: Sample\nmetadata: {name: sample}\n"
SCALARS = """
    y n Y N yes No YES on Off ON true False TRUE tRue yEs ~ null Null nULL = << . +
    0 -0 +1 007 0755 -0755 0o17 0O17 08 0_8 0x1F -0x1f 0X1F 0x 0b101 -0b101 0b2 1_000 1__0 _1 1_ 0x_1F
    1e3 1E3 1e+3 1e-3 1.5e3 1e 1e400 1. .5 -.5 +.5 2.0 0.1 1_0.5 ._5 .5_0 1.2.3 1,5 1:30 190:20:30
    2024-01-01 2024-01-01T10:00:00Z 9223372036854775807 -9223372036854775808 1e21 500m 4Gi inf nan ٣
    "3" 'yes' "null" ""
"""
PHRASES = [
    *("!!str 3", "!!int '3'", "!!float 3", "!!bool 'yes'", "!custom 3", "! 3"),
    "{on: 1, 5: 2, 0x10: 3, 1.5: 4, n: 5, 2024-01-01: 6}",
    "{a: 1, a: 2}",
    "{base: &base {a: 1, b: 2}, merged: {<<: *base, b: 3}}",
    "{base: &base {a: 1, b: 2}, merged: {b: 3, <<: *base}}",
    "{one: &one {a: 1}, two: &two {a: 2, b: 2}, merged: {<<: [*one, *two]}}",
    "{base: &base {a: 1, b: 2}, merged: {<<: *base, b: null}}",
    "{base: &base {a: null}, merged: {a: 1, <<: *base}}",
    "{a: &x 1, b: *x, c: &x 2, d: *x, '<<': 3}",
]


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


@pytest.fixture
def both_read(tool, tmp_path):
    def read(data):
        path = tmp_path / "sample.yaml"
        path.write_bytes(data)
        # Even with --local, kubectl must have no cluster in reach.
        command = [
            tool("kubectl"),
            "--kubeconfig=/dev/null",
            "label",
            "--local",
            f"-f={path}",
            "a=b",
            "-o=json",
        ]
        theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        [ours] = read_documents(InputFile(str(path), named=True).pieces(MAX_AT_ONCE))
        return ours.value["spec"], without_nulls(theirs["spec"])

    return read


def test_scalars_and_merges(both_read):
    written = SCALARS.split() + PHRASES
    ours, theirs = both_read((HEAD + "spec:\n" + "".join(f"- {each}\n" for each in written)).encode())
    # As JSON, so that true is not 1, and 1.0 is not 1.
    assert {each: json.dumps(value, sort_keys=True) for each, value in zip(written, ours, strict=True)} == {
        each: json.dumps(value, sort_keys=True) for each, value in zip(written, theirs, strict=True)
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(both_read, encoding):
    ours, theirs = both_read(f"# café\r\n{HEAD}spec: [café]\r\n".encode(encoding))
    assert ours == theirs
