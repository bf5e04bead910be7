"""Decides which sections, rows and controls a schema's form has."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pixelgym_env.tasks.forms import values, wording
from pixelgym_env.tasks.forms.parts import Group, Leaf, Member, Part, Rows
from pixelgym_env.tasks.forms.reading import pointer
from pixelgym_env.tasks.forms.schema import Node, Schema, subschemas, validator_of

MOST_DEPTH = 10
MOST_FIELDS = 300
MOST_OPTIONS = 1000
MOST_ROWS = 20
_MOST_VISITS = 20_000
_HINTS = {
    "object": "properties patternProperties additionalProperties propertyNames required",
    "array": "items prefixItems minItems maxItems contains",
    "number": "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf",
    "string": "pattern format minLength maxLength",
}
"""The keywords that tell the type of a schema that states none."""
_TYPES = ("object", "array", "string", "number", "integer", "boolean")
_SHAPING = {"type", "enum", "const", "properties", "items", "pattern", "format", "anyOf", "oneOf"}
_LOWER = ("minimum", "exclusiveMinimum", "minLength")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength")


class _NoField(ValueError):
    """No value can be entered for a schema. An optional property like this is left out."""


class _TooLarge(ValueError):
    """No other alternative is tried after this."""


class Shaper:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._fields = self._visits = 0
        self.narrowed: dict[str, None] = {}
        """Where the form offers less than the schema allows."""

    def form(self) -> Part:
        root = self._schema.root
        if not any(
            each.keys() & _SHAPING.union(_HINTS["object"].split()) for each in self._flat([root])
        ):
            raise ValueError("the schema at # describes no value; give it `properties` or a $ref")
        return self._part([root], (), frozenset())

    def texts(self, nodes: Sequence[Any], keyword: str) -> str:
        """The first title or description that can be shown."""
        found = (wording.shown(each.get(keyword)) for each in self._flat(nodes))
        return next(filter(None, found), "")

    def _flat(self, nodes: Sequence[Any], named: str = "a value") -> list[Node]:
        """The schemas that all apply to one value, with `$ref` and `allOf` followed."""
        found: dict[int, Node] = {}
        waiting = list(reversed(nodes))
        while waiting:
            if (node := waiting.pop()) is False:
                raise _NoField(f"{named} is required, but its schema is `false`; change either")
            if isinstance(node, dict) and id(node) not in found:
                found[id(node)] = node
                waiting += [*reversed(node.get("allOf", ())), self._schema.target(node)]
        return list(found.values())

    def _part(
        self,
        nodes: Sequence[Any],
        names: tuple[str, ...],
        around: frozenset[int],
        decided: frozenset[int] = frozenset(),
    ) -> Part:
        """`around` has the schemas of the outer parts, and `decided` the alternatives chosen."""
        named = f"the value {pointer(names)!r:.120}"
        facets = self._flat(nodes, named)
        place = self._schema.place(facets[0]) if facets else named
        self._visits += 1
        if self._visits > _MOST_VISITS:
            raise _TooLarge(f"anyOf and oneOf give too many forms to try at {place}; use fewer")
        if any(id(each) in around for each in facets):
            self.narrowed[f"the recursion at {place} is left out"] = None
            raise _NoField(f"the $ref at {place} requires itself without end; make it optional")
        for facet in facets:
            for keyword in ("oneOf", "anyOf"):
                if keyword in facet and id(facet[keyword]) not in decided:
                    more = decided | {id(facet[keyword])}
                    return self._one_of(facets, facet, keyword, names, around, more)
        if any(each.get("not") in ({}, True) for each in facets):
            raise _NoField(f"`not` at {place} allows no value; remove it")
        kind = _type_of(facets, place)
        if any("enum" in each or "const" in each for each in facets) and kind != "boolean":
            return self._leaf("choice", facets, names, place, self._listed(facets))
        if kind not in ("object", "array"):
            return self._leaf(kind, facets, names, place)
        if len(names) >= MOST_DEPTH:
            raise _TooLarge(f"{place} is nested over {MOST_DEPTH} levels deep; flatten it")
        inner = around | {id(each) for each in facets if any(subschemas(each, _HINTS[kind]))}
        return (self._object if kind == "object" else self._array)(facets, names, inner, place)

    def _one_of(
        self,
        facets: list[Node],
        holder: Node,
        keyword: str,
        names: tuple[str, ...],
        around: frozenset[int],
        decided: frozenset[int],
    ) -> Part:
        """Lists of values make one select. Otherwise the form has the first shape that it can."""
        flat = [self._flat([each]) for each in holder[keyword] if each is not False]
        branches = [each for each in flat if not any(f.get("type") == "null" for f in each)]
        place = self._schema.place(holder)
        if branches and all(any(f.keys() & {"enum", "const"} for f in each) for each in branches):
            listed = [pair for each in branches for pair in self._listed(each, are_titled=True)]
            return self._leaf("choice", facets, names, place, listed)
        if branches and not any(f.keys() & _SHAPING for each in branches for f in each):
            return self._part(facets, names, around, decided)
        faults: list[ValueError] = []
        for branch in branches:
            fields = self._fields
            try:
                part = self._part([*facets, *branch], names, around, decided)
            except _TooLarge:
                raise
            except ValueError as fault:
                self._fields = fields
                faults.append(fault)
            else:
                if len(branches) > 1:
                    self.narrowed[f"{keyword} at {place} shows one alternative"] = None
                return part
        raise faults[0] if faults else _NoField(f"{keyword} at {place} allows only null")

    def _listed(self, facets: list[Node], are_titled: bool = False) -> list[tuple[str, Any]]:
        """The values of an `enum` or a `const`, each with its name."""
        holder = next(each for each in facets if each.keys() & {"enum", "const"})
        listed = [holder["const"]] if "const" in holder else holder["enum"]
        title = self.texts(facets, "title") if are_titled and len(listed) == 1 else ""
        texts = (v if isinstance(v, str) else json.dumps(v, ensure_ascii=False) for v in listed)
        return [(title or text, each) for text, each in zip(texts, listed, strict=True)]

    def _leaf(
        self,
        kind: Any,
        facets: list[Node],
        names: tuple[str, ...],
        place: str,
        listed: Sequence[tuple[str, Any]] = (),
    ) -> Leaf:
        self._fields += 1
        if self._fields > MOST_FIELDS:
            raise _TooLarge(f"the form has over {MOST_FIELDS} fields by {place}; split the schema")
        for facet in facets:
            for keyword in sorted(facet.keys() & {"contentEncoding", "contentSchema"}):
                at = self._schema.place(facet)
                raise ValueError(f"{keyword} at {at} cannot be honoured; a form takes plain text")
        own = [_own_rules(each) for each in facets]
        accepts = validator_of({"allOf": [{}, *own]}).is_valid
        rules = _merged(own, facets)
        leaf = Leaf(kind, names, rules, accepts, _options(listed, accepts, place))
        if kind == "choice" and not leaf.options:
            raise _NoField(f"enum at {place} lists no value that its other keywords allow")
        return replace(leaf, spare=values.first_value(leaf, place))

    def _object(
        self, facets: list[Node], names: tuple[str, ...], around: frozenset[int], place: str
    ) -> Part:
        required = [key for each in facets for key in each.get("required", ())]
        declared: dict[str, list[Any]] = {}
        for facet in facets:
            for key, node in facet.get("properties", {}).items():
                declared.setdefault(key, []).append(node)
        branches = [
            e for f in facets for e in subschemas(f, "then else dependencies dependentSchemas")
        ]
        for facet in self._flat(branches):
            for key, node in facet.get("properties", {}).items():
                declared.setdefault(key, [node])
        free = [f["additionalProperties"] for f in facets if "additionalProperties" in f]
        for key in required:
            declared.setdefault(key, [each for each in free if each])
        if not declared:
            return self._map(facets, free, names, around, place)
        return Group(self._members(declared, required, names, around, place))

    def _members(
        self,
        declared: dict[str, list[Any]],
        required: Sequence[str],
        names: tuple[str, ...],
        around: frozenset[int],
        place: str,
    ) -> dict[str, Member]:
        members = {}
        for key, nodes in declared.items():
            try:
                part = self._part(nodes, (*names, key), around)
            except _NoField:
                if key in required:
                    raise
                continue
            # The title of a shared definition names a type, and not this use of it.
            titles = (each.get("title") for each in nodes if isinstance(each, dict))
            spoken = (
                f"Item {int(key) + 1}" if key.isdecimal() and len(key) < 3 else wording.spoken(key)
            )
            if not (label := next(filter(None, map(wording.shown, (*titles, spoken))), "")):
                raise ValueError(
                    f"the name {key!r:.80} at {place} cannot be shown, because {wording.FONTS}; "
                    "give the property a title"
                )
            members[key] = Member(label, part, key in required, self.texts(nodes, "description"))
        if not members:
            raise _NoField(f"properties at {place} has nothing that can be entered")
        labels = wording.distinct_labels((each.label for each in members.values()), 44)
        return {k: _relabelled(members[k], x) for k, x in zip(members, labels, strict=True)}

    def _map(
        self,
        facets: list[Node],
        free: list[Any],
        names: tuple[str, ...],
        around: frozenset[int],
        place: str,
    ) -> Part:
        naming = self._flat([each.get("propertyNames") for each in facets])
        for facet in facets:
            for pattern, node in list(facet.get("patternProperties", {}).items())[:1]:
                naming, free = [*naming, {"pattern": pattern}], [node]
        if any(each is False for each in free):
            raise _NoField(f"additionalProperties at {place} leaves nothing to enter; remove it")
        name = self._leaf("string", naming, (*names, "key"), place)
        value = _without_checkbox(self._part(free, (*names, "value"), around))
        row = Group({"name": Member("Name", name, True), "value": Member("Value", value, True)})
        return Rows(row, *_counts(facets, "Properties", place), is_map=True)

    def _array(
        self, facets: list[Node], names: tuple[str, ...], around: frozenset[int], place: str
    ) -> Part:
        for facet in facets:
            if isinstance(listed := facet.get("prefixItems", facet.get("items")), list) and listed:
                declared = {str(at): [each] for at, each in enumerate(listed)}
                return Group(self._members(declared, [*declared], names, around, place), True)
        items = [each["items"] for each in facets if isinstance(each.get("items"), dict | bool)]
        items = items or [each["contains"] for each in facets if "contains" in each]
        row = _without_checkbox(self._part(items, (*names, ""), around))
        return Rows(row, *_counts(facets, "Items", place))


def _relabelled(member: Member, label: str) -> Member:
    """A title that was shortened is given in full at the start of the note."""
    if label.startswith(member.label):
        return replace(member, label=label)
    return replace(
        member, label=label, note=" \u2013 ".join(filter(None, (member.label, member.note)))
    )


def _type_of(facets: list[Node], place: str) -> str:
    allowed = list(_TYPES)
    for stated in (each["type"] for each in facets if "type" in each):
        types = [stated] if isinstance(stated, str) else stated
        allowed = [t for t in allowed if t in types or (t == "integer" and "number" in types)]
    if not allowed:
        raise _NoField(f"type at {place} allows nothing that can be entered; use another")
    hinted = (t for t, keys in _HINTS.items() if any(f.keys() & keys.split() for f in facets))
    return next(each for each in (*hinted, "string", *allowed) if each in allowed)


def _own_rules(facet: Node) -> Node:
    """The keywords that a single value can be checked by, as the latest draft spells them."""
    keywords = f"type enum const {_HINTS['number']} {_HINTS['string']}".split()
    rules = {key: facet[key] for key in keywords if key in facet}
    for exclusive, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(rules.get(exclusive), bool) and rules.pop(exclusive) and bound in rules:
            rules[exclusive] = rules.pop(bound)
    return rules


def _merged(own: list[Node], facets: list[Node]) -> Node:
    """The tightest of each bound, and the first of each other keyword."""
    rules: Node = {}
    for key, value in (pair for each in own for pair in each.items()):
        rules.setdefault(key, value)
        if key in _LOWER + _UPPER:
            rules[key] = (max if key in _LOWER else min)(rules[key], value)
    given = [each["examples"] for each in facets if isinstance(each.get("examples"), list)]
    given += [[each[key]] for each in facets for key in ("example", "default") if key in each]
    title = next((each["title"] for each in facets if "title" in each), "")
    return rules | {"examples": [each for some in given for each in some], "title": str(title)}


def _options(listed: Sequence[tuple[str, Any]], accepts: Any, place: str) -> dict[str, Any]:
    if len(listed) > MOST_OPTIONS:
        raise _TooLarge(f"enum at {place} has over {MOST_OPTIONS:,} values; list fewer")
    kept = {json.dumps(value): (text, value) for text, value in listed if accepts(value)}
    if len(kept) > 1:
        kept.pop("null", None)
    labels = [wording.shown(text if text.strip() else "(empty)") for text, _ in kept.values()]
    for label, (text, _) in zip(labels, kept.values(), strict=True):
        if not label:
            raise ValueError(f"enum at {place} has {text!r:.40}, but {wording.FONTS}")
    found = zip(wording.distinct_labels(labels, 34), kept.values(), strict=True)
    return {label: value for label, (_, value) in found}


def _counts(facets: list[Node], what: str, place: str) -> tuple[int, int]:
    least = max(each.get(f"min{what}", 0) for each in facets)
    most = min(MOST_ROWS, *(each.get(f"max{what}", MOST_ROWS) for each in facets))
    if least > most:
        raise ValueError(f"min{what} at {place} is {least}, but at most {most} rows are allowed")
    if not most:
        raise _NoField(f"max{what} at {place} allows no row; raise it")
    return least, most


def _without_checkbox(part: Part) -> Part:
    """A row with only an empty checkbox would count as blank."""
    if not (isinstance(part, Leaf) and part.kind == "boolean"):
        return part
    options = {name: each for name, each in (("Yes", True), ("No", False)) if part.accepts(each)}
    return replace(part, kind="choice", options=options, spare=next(iter(options)))
