"""A checked schema: its draft, its validator, and where each `$ref` leads. Nothing is fetched."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import jsonschema_rs
from referencing import Registry, Specification
from referencing.exceptions import NoSuchAnchor, PointerToNowhere, Unresolvable
from referencing.jsonschema import specification_with

from pixelgym_env.tasks.forms.reading import pointer

Node: TypeAlias = dict[str, Any]

MOST_BACKTRACKS = 20_000
MOST_SUBSCHEMAS = 20_000
"""How many may apply on the way to one value, with every `$ref` followed."""
_DRAFTS = {
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    "07": "http://json-schema.org/draft-07/schema#",
    "06": "http://json-schema.org/draft-06/schema#",
    "04": "http://json-schema.org/draft-04/schema#",
}
_DRAFT = re.compile(rf"https?://json-schema\.org/(?:draft[-/]({'|'.join(_DRAFTS)})/)?schema#?")
_BESIDE = "allOf anyOf oneOf not if then else dependencies dependentSchemas"
_BELOW = (
    "properties patternProperties additionalProperties unevaluatedProperties propertyNames "
    "items prefixItems additionalItems unevaluatedItems contains"
)
_BY_NAME = "properties patternProperties dependencies dependentSchemas $defs definitions"


def validator_of(schema: Node) -> jsonschema_rs.Validator:
    patterns = jsonschema_rs.FancyRegexOptions(backtrack_limit=MOST_BACKTRACKS, size_limit=1 << 22)
    return jsonschema_rs.validator_for(
        schema, validate_formats=True, pattern_options=patterns, offline=True
    )


def subschemas(node: Node, keywords: str) -> Iterator[Node]:
    for keyword in keywords.split():
        held = node.get(keyword)
        if isinstance(held, dict) and keyword in _BY_NAME.split():
            held = list(held.values())
        yield from (e for e in (held if isinstance(held, list) else [held]) if isinstance(e, dict))


class Schema:
    """Raises `ValueError`, which names the keyword at fault and its place."""

    def __init__(self, document: Any) -> None:
        if not isinstance(document, dict):
            found = f"{document!r:.40}"
            raise ValueError(f"the file holds {found}, and no JSON Schema; give it `properties`")
        self.root = _with_draft(document)
        self._places = {id(node): path for node, path in _objects(self.root, ())}
        self._targets: dict[int, Any] = {}
        self._costs: dict[tuple[int, int], int] = {}
        self.nodes: list[Node] = []
        """The root and its subschemas."""
        self._resolve(specification_with(self.root["$schema"]))
        self.check_work(1)
        try:
            self.validator = validator_of(self.root)
        except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError) as error:
            raise ValueError(_invalid(error)) from None

    def place(self, node: Node, *keywords: str) -> str:
        return "#" + pointer((*self._places.get(id(node), ()), *keywords))

    def target(self, node: Node) -> Any:
        """What a node's `$ref` leads to, or None."""
        return self._targets.get(id(node))

    def check_work(self, depth: int) -> None:
        """Bounds the validator's work on values of a depth, because nothing can interrupt it."""
        self._cost(self.root, depth, ())

    def _resolve(self, draft: Specification[Any]) -> None:
        base = Registry[Any]().resolver_with_root(draft.create_resource(self.root))
        waiting, seen = [(self.root, base)], {id(self.root)}
        while waiting:
            node, resolver = waiting.pop()
            self.nodes.append(node)
            for keyword in node.keys() & {"$dynamicRef", "$recursiveRef"}:
                raise ValueError(f"{keyword} at {self.place(node)} cannot be honoured; use $ref")
            inner = [
                (each, resolver.in_subresource(draft.create_resource(each)))
                for each in subschemas(node, f"{_BESIDE} {_BELOW} $defs definitions")
            ]
            if isinstance(ref := node.get("$ref"), str):
                named = f"$ref at {self.place(node)} is {ref!r:.120}"
                try:
                    found = resolver.lookup(ref)
                except (Unresolvable, ValueError, TypeError, AttributeError) as error:
                    if ref.startswith("#") or isinstance(error, PointerToNowhere | NoSuchAnchor):
                        raise ValueError(f"{named}, which is not in the file; correct it") from None
                    remedy = "a remote $ref is never fetched, so copy its target into $defs"
                    raise ValueError(f"{named}, which is outside the file; {remedy}") from None
                if not isinstance(found.contents, dict | bool):
                    raise ValueError(f"{named}, which is no schema; correct it")
                self._targets[id(node)] = found.contents
                if isinstance(found.contents, dict):
                    _check_target(found.contents, self.root["$schema"], self.place(found.contents))
                    inner.append((found.contents, found.resolver))
            waiting += reversed([each for each in inner if id(each[0]) not in seen])
            seen.update(id(each) for each, _ in inner)

    def _cost(self, node: Node, depth: int, chain: tuple[int, ...]) -> int:
        if id(node) in chain or len(chain) > 32:
            fault = "leads back to itself" if id(node) in chain else "is the 33rd in a chain"
            raise ValueError(f"the $ref to {self.place(node)} {fault}; refer to the type itself")
        if (id(node), depth) not in self._costs:
            beside = [*subschemas(node, _BESIDE), self.target(node)]
            below = subschemas(node, _BELOW) if depth else ()
            cost = 1 + max((self._cost(each, depth - 1, ()) for each in below), default=0)
            longer = (*chain, id(node))
            cost += sum(self._cost(e, depth, longer) for e in beside if isinstance(e, dict))
            if cost > MOST_SUBSCHEMAS:
                raise ValueError(
                    f"over {MOST_SUBSCHEMAS:,} subschemas apply to a value at {self.place(node)}; "
                    "use fewer in allOf, anyOf and oneOf"
                )
            self._costs[id(node), depth] = cost
        return self._costs[id(node), depth]


def _with_draft(document: Node) -> Node:
    """A schema that names no draft is read in the latest one in which it is valid."""
    named = document.get("$schema", "http://json-schema.org/schema#")
    if not (found := _DRAFT.fullmatch(str(named).strip())):
        raise ValueError(f"$schema at # is {named!r:.120}; use draft 4, 6, 7, 2019-09 or 2020-12")
    uris = [_DRAFTS[found[1]]] if found[1] else _DRAFTS.values()
    readings = [document | {"$schema": uri} for uri in uris]
    chosen = next(filter(jsonschema_rs.meta.is_valid, readings), readings[0])
    _check_target(chosen, chosen["$schema"], "#")
    return chosen


def _check_target(node: Node, draft: str, place: str) -> None:
    """A `$ref` may lead into a part of the file that the draft's own rules never look at."""
    try:
        jsonschema_rs.meta.validate(node | {"$schema": draft})
    except jsonschema_rs.ValidationError as error:
        raise ValueError(_invalid(error, place)) from None


def _invalid(error: Any, place: str = "#") -> str:
    place += pointer(getattr(error, "instance_path", ()))
    cause = error.message
    if place.endswith("/type") and "anyOf" in cause:
        types = "object, array, string, number, integer, boolean or null"
        cause = f"{error.instance!a:.80} is no type; use {types}"
    return f"{place} is not valid JSON Schema: {cause:.200}"


def _objects(value: Any, path: tuple[object, ...]) -> Iterator[tuple[Node, tuple[object, ...]]]:
    if isinstance(value, dict):
        yield value, path
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _objects(each, (*path, key))
