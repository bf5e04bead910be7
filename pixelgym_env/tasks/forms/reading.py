"""Reads a schema's file, in JSON or YAML, into plain JSON values."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, MappingNode, SequenceNode
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from pixelgym_env.files import read_text

MOST_BYTES = 512 << 10
MOST_VALUES = 100_000
MOST_NESTING = 64
_TOO_DEEP = f"the file is nested over {MOST_NESTING} levels deep; flatten it with $ref"


class _Constructor(SafeConstructor):
    """JSON has no dates, so a date stays the text that was written."""


for _tag in ("timestamp", "value"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_tag}", SafeConstructor.construct_yaml_str)


def pointer(path: Iterable[object]) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def read_document(path: Path) -> Any:
    """Raises `ValueError`. No two places in the result share an object."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"the file is over {MOST_BYTES >> 10} KiB; keep only the form's part")
    if not (text := read_text(path)).strip():
        raise ValueError("the file is empty; write a JSON Schema in it")
    if text.lstrip().startswith("```"):
        raise ValueError("the file starts with a Markdown fence; remove the lines with ```")
    try:
        return _plain(_json(text) if path.suffix.lower() == ".json" else _yaml(text), ())
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def _json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        before, found = text[: error.pos].rstrip(), text[error.pos :].lstrip(", \t\n")[:1]
        if found in ("/", "#"):
            cause = "JSON has no comments; remove this one, or use YAML"
        elif found in ("}", "]") and "," in (before[-1:], text[error.pos : error.pos + 1]):
            cause = "JSON allows no comma before a closing bracket; remove the comma"
        else:
            cause = f"{error.msg}, but found {ascii(found) if found else 'the end of the file'}"
        raise ValueError(f"line {error.lineno}, column {error.colno}: {cause}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).most_common(1):
        if count > 1:
            raise ValueError(f"an object has the duplicate key {key!r:.80}; keep one")
    return dict(pairs)


def _yaml(text: str) -> Any:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    try:
        documents = [each for each in yaml.compose_all(text) if each.value != ""]
        if len(documents) != 1:
            raise ValueError(f"the file holds {len(documents)} YAML documents; give it one")
        _check_aliases(documents[0])
        return yaml.constructor.construct_document(documents[0])
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = text.split("\n")[mark.line]
        cause = ", ".join(filter(None, (error.context, error.problem))).partition(" with value")[0]
        if "\t" in line[: mark.column + 1] or line[mark.column :].startswith("\t"):
            cause = "YAML allows no tab here; use spaces"
        elif odd := re.search("(?m)(:|^ *)\xa0", text):
            number = text.count("\n", 0, odd.end()) + 1
            raise ValueError(f"line {number} has a no-break space; use plain spaces") from None
        raise ValueError(f"line {mark.line + 1}, column {mark.column + 1}: {cause:.200}") from None
    except (YAMLError, TypeError, KeyError, AssertionError) as error:
        raise ValueError(f"the file is not YAML: {' '.join(str(error).split()):.200}") from None


def _check_aliases(root: Any) -> None:
    """An alias counts as all that it stands for, before anything is built from it."""
    waiting, count = [(root, 0)], 0
    while waiting:
        node, depth = waiting.pop()
        if (count := count + 1) > MOST_VALUES:
            raise ValueError(f"its aliases expand to over {MOST_VALUES:,} values; use $ref")
        if depth > MOST_NESTING:
            raise ValueError(f"{_TOO_DEEP}, and let no alias hold itself")
        if isinstance(node, MappingNode):
            waiting += [(each, depth + 1) for pair in node.value for each in pair]
        elif isinstance(node, SequenceNode):
            waiting += [(each, depth + 1) for each in node.value]


def _plain(value: Any, path: tuple[object, ...]) -> Any:
    if len(path) > MOST_NESTING:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, dict):
        keys = [_plain(k if isinstance(k, str) else json.dumps(k, default=str), ()) for k in value]
        pairs = zip(keys, value.values(), strict=True)
        return _without_repeats([(key, _plain(each, (*path, key))) for key, each in pairs])
    if isinstance(value, list):
        return [_plain(each, (*path, at)) for at, each in enumerate(value)]
    if isinstance(value, str):
        # YAML reads an escaped surrogate pair as two characters, where JSON reads one.
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if value is None or isinstance(value, int):
        return value
    raise ValueError(f"#{pointer(path)} is {value!r:.40}, which JSON lacks; use a number or text")
