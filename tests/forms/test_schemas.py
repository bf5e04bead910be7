"""Which files and schemas give a form, and what is said of the others."""

import json
import os
import re
import socket
import subprocess
import sys

import jsonschema
import pytest

from pixelgym_env.tasks.forms.family import family_from
from pixelgym_env.tasks.forms.filling import Filler
from pixelgym_env.tasks.forms.form import Form
from pixelgym_env.tasks.forms.misspellings import misspellings
from pixelgym_env.tasks.forms.parts import Filled
from pixelgym_env.tasks.forms.patterns import matching
from pixelgym_env.tasks.forms.schema import Schema
from pixelgym_env.tasks.office.dice import Dice

JSON = """{
  "title": "Visite d\u2019été",
  "properties": {
    "day": {"type": "string", "default": "2026-01-05"},
    "404": {"enum": ["NO", "yes"]}
  }
}
"""
YAML = """\
title: Visite d\u2019été
properties:
  day: &text
    type: string
    default: 2026-01-05
  404:
    enum: [NO, yes]  # These stay text.
"""
LAUGHS = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}, *a{n}]}}\n" for n in range(18)
)


def load(folder, content, name="form.schema.json"):
    content = json.dumps(content) if isinstance(content, dict) else content
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return family_from(folder / name)


def having(value, **more):
    return {"properties": {"a": value}, "required": ["a"], **more}


def nested(depth):
    return having(nested(depth - 1)) if depth else {"type": "string"}


def drawn(schema, count=6):
    form = Form.of(Schema(json.loads(json.dumps(schema))))
    fillings = (Filler(form, Dice(seed), seed % 3 + 1).draw() for seed in range(count))
    found = [Filled(form.root, each).json for each in fillings]
    return [each[""] for each in found] if form.is_wrapped else found


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", "\ufeff" + JSON.replace("\n", "\r\n")),
        ("a.JSON", json.dumps(json.loads(JSON), indent="\t")),
        ("a.yaml", YAML),
        ("a.yml", "\ufeff---\r\n" + YAML.replace("\n", "\r\n") + "---\r\n"),
        ("a.yaml", JSON),
    ],
    ids=range(5),
)
def test_a_file_reads_the_same_however_it_was_saved(name, text, tmp_path):
    assert load(tmp_path, text, name).version == load(tmp_path, JSON).version


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", JSON.encode("utf-16"), "is not UTF-8 text"),
        ("a.json", "\n", "the file is empty"),
        ("a.json", f"```json\n{JSON}```", "Markdown fence"),
        ("a.json", "// A form\n" + JSON, "line 1, column 1: JSON has no comments"),
        ("a.json", '{"type": "object",}', "no comma before a closing bracket"),
        ("a.json", '{"title": "a", "title": "b"}', "duplicate key 'title'"),
        ("a.json", '{"maximum": NaN}', "#/maximum is nan"),
        ("a.json", "[1]", "no JSON Schema"),
        ("a.json", "[" * 5000 + "]" * 5000, "over 64 levels"),
        ("a.json", JSON + " " * 2**19, "over 512 KiB"),
        ("a.yaml", YAML.replace("    type", "\ttype"), "line 4, column 1: YAML allows no tab"),
        ("a.yaml", YAML.replace("title: ", "title:\xa0"), "line 1 has a no-break space"),
        ("a.yaml", YAML + "title: Other\n", 'line 8, column 1: .* duplicate key "title"'),
        ("a.yaml", YAML + "---\n" + YAML, "2 YAML documents"),
        ("a.yaml", "title: !!python/name:os.getcwd", "line 1.*constructor for the tag"),
        ("a.yaml", "properties: &a {b: *a}", "no alias hold itself"),
        ("a.yaml", LAUGHS, "aliases expand to over 100,000 values"),
    ],
    ids=range(17),
)
def test_a_bad_file_is_named_with_the_cause(name, content, message, tmp_path):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        load(tmp_path, content, name)


DOUBLING = {f"d{n}": {"not": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 4}} for n in range(9)}


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ({"$defs": {"a": {"type": "string"}}}, "describes no value"),
        ({"$schema": "http://json-schema.org/draft-03/schema#"}, "$schema at # is"),
        (having({"type": "text"}), "#/properties/a/type is not valid JSON Schema: 'text' is no"),
        (having({"pattern": "(a"}), "#/properties/a/pattern is not valid"),
        (having({"$ref": "#/$defs/b"}), "$ref at #/properties/a is '#/$defs/b', which is not in"),
        (having({"$ref": "other.json"}), "$ref at #/properties/a is 'other.json', which is outs"),
        (having({"$ref": "#"}), "the $ref at #/properties/a requires itself"),
        (having({"$ref": "#/properties/a"}), "the $ref to #/properties/a leads back to itself"),
        (having({"$dynamicRef": "#b"}), "$dynamicRef at #/properties/a cannot be honoured"),
        (having({"contentEncoding": "base64"}), "contentEncoding at #/properties/a cannot"),
        (having({"minimum": 3, "maximum": 2}), "minimum 3 and maximum 2 at #/properties/a cannot"),
        (having({"minLength": 201}), "minLength 201 at #/properties/a cannot"),
        (having({"pattern": "^(x{9999}){9999}$"}), "pattern"),
        (having({"pattern": r"^(a|aa)+\1(?=b)c$", "examples": ["a" * 150]}), "pattern"),
        (having({"type": "string", "not": {"minLength": 1}}), "not at #/properties/a cannot"),
        (having(False), "the value '/a' is required, but its schema is `false`"),
        (having({"additionalProperties": False}), "additionalProperties at #/properties/a leaves"),
        (having({"minItems": 21}), "minItems at #/properties/a is 21, but at most 20"),
        (having({"minItems": 20, "items": {"minItems": 20}}), "over 80 values"),
        (having({"enum": ["東京"]}), "enum at #/properties/a has '東京', but the fonts"),
        (having({"enum": [*range(1001)]}), "enum at #/properties/a has over 1,000 values"),
        ({"properties": {"名前": {}}}, "the name '名前' at # cannot be shown"),
        ({"properties": {f"p{n}": {"const": 1} for n in range(301)}}, "over 300 fields"),
        (nested(11), "is nested over 10 levels deep"),
        (having({"$ref": "#/$defs/d0"}, **{"$defs": DOUBLING | {"d9": {}}}), "over 20,000 subsch"),
    ],
    ids=range(25),
)
def test_what_cannot_be_honoured_is_named_with_its_place(schema, message, tmp_path):
    with pytest.raises(ValueError, match=re.escape(message)):
        load(tmp_path, schema)


@pytest.mark.system
@pytest.mark.parametrize("keyword", ["$ref", "$schema"])
def test_nothing_is_fetched(keyword, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/schema.json"
        with pytest.raises(ValueError, match=re.escape(f"{keyword} at # is '{address}'")):
            load(tmp_path, having({}, **{keyword: address}))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


TWO = {"properties": {"a": {}, "b": {}}}


@pytest.mark.parametrize(
    "schema",
    [
        having({"pattern": r"^[^a-z]{3}\.\d{2,4}(-[A-F])?$"}),
        having({"type": "string", "minLength": 90, "maxLength": 92}),
        having({"type": "integer", "exclusiveMinimum": -9, "maximum": -7, "multipleOf": 2}),
        having({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 0.001}),
        having({"allOf": [{"type": "integer", "minimum": 500}, {"maximum": 502}]}),
        having({"type": "boolean", "const": True}),
        having({"enum": [None, "", 1, "1", {"b": 2}]}),
        having({"anyOf": [{"type": "null"}, {"type": "integer"}]}),
        having({"items": {"enum": [1, 2, 3]}, "minItems": 3, "uniqueItems": True}),
        having({"items": {"type": "boolean"}, "minItems": 2}),
        having({"prefixItems": [{"type": "number"}, {"type": "boolean"}], "items": False}),
        having({"patternProperties": {"^x-": {"type": "integer"}}, "minProperties": 2}),
        having({"$ref": "#b"}, **{"$defs": {"b": {"$anchor": "b", "type": "integer"}}}),
        TWO | {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
        TWO | {"dependentRequired": {"a": ["b"]}, "required": ["a"]},
        TWO | {"if": {"required": ["a"]}, "then": {"required": ["c"], "properties": {"c": {}}}},
        {"properties": {"name": {}, "children": {"items": {"$ref": "#"}}}},
        {"type": "array", "items": nested(2)},
    ],
    ids=range(18),
)
def test_another_validator_accepts_what_is_drawn(schema):
    validator = jsonschema.Draft202012Validator(schema)
    for each in drawn(schema):
        validator.validate(each)
        assert each


def test_an_old_drafts_bounds_are_kept():
    bounds = {"type": "integer", "minimum": 4, "exclusiveMinimum": True, "maximum": 5}
    assert drawn(having(bounds)) == [{"a": 5}] * 6


def test_values_read_as_their_names_suggest():
    shapes = {
        "contactEmail": r"[a-z.-]+@[a-z-]+\.example",
        "phone_number": r"2\d\d-555-01\d\d",
        "dateOfBirth": r"(19[5-9]|200)\d-\d\d-\d\d",
        "firstName": r"[A-Z][A-Za-z]+",
        "emailSubject": r"[^@]+",
    }
    found = drawn({"properties": {name: {} for name in shapes}, "required": [*shapes]})
    for name, shape in shapes.items():
        assert all(re.fullmatch(shape, each[name]) for each in found), found
        assert len({each[name] for each in found}) > 3


def test_a_patterns_strings_are_the_same_in_every_process():
    code = (
        "from pixelgym_env.tasks.forms.patterns import Dice, matching;"
        r"print(matching(r'[^a-f]{9}\W{9}', Dice(1), 5), end='')"
    )
    other = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert other == matching(r"[^a-f]{9}\W{9}", Dice(1), 5)
    assert len(other) == 18


def test_a_form_that_is_narrower_than_its_schema_says_so(tmp_path):
    either = {"oneOf": [{"type": "integer"}, {"type": "array"}]}
    with pytest.warns(UserWarning, match="oneOf at #/properties/a shows one alternative"):
        load(tmp_path, having(either))


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ({"type": "object", "propertes": {"a": {}}}, "'propertes' at # .* of 'properties'"),
        (having({"maxlength": 3}), "'maxlength' at #/properties/a .* of 'maxLength'"),
        ({"properties": {"name": {}}, "required": ["nmae"]}, "'nmae' at #/required .* of 'name'"),
    ],
)
def test_a_likely_misspelling_is_pointed_out(schema, message, tmp_path):
    with pytest.warns(UserWarning, match=message):
        load(tmp_path, schema)


def test_keywords_and_extensions_are_not_taken_for_misspellings():
    known = {*jsonschema.Draft7Validator.VALIDATORS, *jsonschema.Draft202012Validator.VALIDATORS}
    others = {"$id", "$defs", "$comment", "examples", "markdownDescription", "enumNames", "x-type"}
    schema = Schema({"properties": {"titel": {}}})
    schema.nodes.append(dict.fromkeys(known | others, ()))
    assert not list(misspellings(schema))
