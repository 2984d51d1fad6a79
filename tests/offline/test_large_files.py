"""`--objects` reads a List an item at a time. A small window stands in for the real one here."""

import json

import pytest
import yaml

from tests.offline.commands import run
from webhook.files import sources, window
from webhook.files.file_view import load_view
from webhook.files.problem import UnusableInput
from webhook.model.cluster import PRIORITY_CLASS

# A few windows' worth.
COUNT, PADDING = 400, "é" + "x" * 900
HEAD = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass"}


def classes(count=COUNT, start=0):
    numbers = range(start, start + count)
    return [HEAD | {"metadata": {"name": f"class-{n}"}, "value": n, "description": PADDING} for n in numbers]


def listed(items):
    return {"apiVersion": "v1", "items": items, "kind": "List"}


def as_yaml(value):
    return yaml.dump(value, Dumper=yaml.CSafeDumper, allow_unicode=True)


def as_json(value):
    return json.dumps(value, indent=2)


def typed_list(items):
    untyped = [{key: value for key, value in each.items() if key not in HEAD} for each in items]
    return as_json(HEAD | {"kind": "PriorityClassList", "metadata": {}, "items": untyped})


FORMS = {
    "YAML": lambda items: as_yaml(listed(items)),
    "JSON": lambda items: as_json(listed(items)),
    "one line": lambda items: json.dumps(listed(items)),
    "documents": lambda items: "---\n".join(map(as_yaml, items)),
    "JSON values": lambda items: "\n".join(map(as_json, items)),
    "typed List": typed_list,
    "two Lists": lambda items: "\n\ufeff".join(as_json(listed(half)) for half in (items[:200], items[200:])),
    "JSON, then YAML": lambda items: f"{as_json(listed(items[:200]))}\n---\n{as_yaml(listed(items[200:]))}",
    "comment in JSON": lambda items: as_json(listed(items)).replace('"class-150"', '"class-150" # mine'),
    "CRLF": lambda items: as_yaml(listed(items)).replace("\n", "\r\n"),
}
each_form = pytest.mark.parametrize("form", FORMS)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(window, "MAX_AT_ONCE", 8000)
    monkeypatch.setattr(sources, "_PIECE", 1001)

    def load(text, encoding="utf-8"):
        (path := tmp_path / "objects").write_bytes(text.encode(encoding))
        return {each.meta.name: each.value for each in load_view([str(path)]).records(PRIORITY_CLASS, "")}

    return load


def refusal(load, text):
    with pytest.raises(UnusableInput) as raised:
        load(text)
    return raised.value.message


def line_with(words, text):
    return text.count("\n", 0, text.index(words)) + 1


@each_form
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_item_is_read(load, form, encoding):
    assert load(FORMS[form](classes()), encoding) == {f"class-{n}": n for n in range(COUNT)}


@each_form
@pytest.mark.parametrize("place", [300, COUNT - 1])
def test_a_wrong_type_is_given_with_its_line(load, form, place):
    items = classes()
    items[place]["value"] = "plenty"
    text = FORMS[form](items)
    assert f'objects:{line_with("plenty", text)}: value is "plenty"' in refusal(load, text)


@pytest.mark.parametrize("form", ["YAML", "JSON"])
@pytest.mark.parametrize(("slip", "said"), [('"a"b', "broken YAML"), ("\x01", "YAML doesn't allow")])
def test_broken_text_is_given_with_its_line(load, form, slip, said):
    text = FORMS[form](classes()).replace(": 300", f": {slip}")
    assert f"objects:{line_with(slip, text)}: {said}" in refusal(load, text)


@pytest.mark.parametrize("form", ["YAML", "JSON", "one line"])
@pytest.mark.parametrize("end", ["class-300", "List"])
def test_a_list_that_was_cut_short_is_refused_for_that_alone(load, form, end):
    text = FORMS[form](classes())
    [said] = refusal(load, text[: text.index(end)]).splitlines()
    assert ("cut short" if form == "YAML" else "broken YAML") in said


def test_of_two_keys_called_items_the_last_wins(load):
    assert load(as_yaml(listed(classes())) + as_yaml(listed(classes(1, 7)))) == {"class-7": 7}


@pytest.mark.parametrize("form", ["YAML", "JSON", "documents"])
def test_one_object_past_the_window_is_refused(load, form):
    items = classes()
    items[300]["description"] = "x" * 200_000
    assert "has a document past the limit" in refusal(load, FORMS[form](items))


def test_a_list_with_anchors_has_to_fit_the_window(load):
    def anchored(count):
        return as_yaml(listed(classes(count))).replace("value: 1\n", "value: &one 1\n")

    assert len(load(anchored(5))) == 5
    assert "has a document past the limit" in refusal(load, anchored(COUNT))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(sources.MAX_OBJECTS_SIZE + 1)
    outcome = run("why", f"--objects={path}")
    assert (outcome.exit_code, "past the limit of 512 MiB a file" in outcome.stderr) == (2, True)
