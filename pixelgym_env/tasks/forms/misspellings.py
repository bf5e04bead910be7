"""Finds slips that leave a schema valid, but change its form without a word."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from pixelgym_env.tasks.forms.schema import Schema, subschemas

_KEYWORDS = (
    "$ref additionalProperties allOf anyOf const description enum exclusiveMaximum "
    "exclusiveMinimum format items maxItems maxLength maximum minItems minLength minimum "
    "multipleOf oneOf pattern patternProperties prefixItems properties required title type "
    "uniqueItems minProperties maxProperties"
)


def misspellings(schema: Schema) -> Iterator[str]:
    keywords = _KEYWORDS.split()
    declared = {name for node in schema.nodes for name in node.get("properties", ())}
    for node in schema.nodes:
        yield from _slips(node, keywords, schema.place(node))
        if "properties" in node and not any(subschemas(node, "patternProperties")):
            unknown = [name for name in node.get("required", ()) if name not in declared]
            yield from _slips(unknown, [*node["properties"]], schema.place(node, "required"))


def _slips(words: Iterable[str], known: list[str], place: str) -> Iterator[str]:
    for word in (each for each in words if each not in known and len(each) < 40):
        for meant in get_close_matches(word, known, 1, 0.75):
            # A longer difference is more often an extension, such as `markdownDescription`.
            if abs(len(word) - len(meant)) <= 1:
                yield f"{word!r} at {place} may be a misspelling of {meant!r}"
