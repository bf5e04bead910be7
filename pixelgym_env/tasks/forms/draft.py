"""A window's route, and the form that is being filled in there."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pixelgym_env.tasks.forms.form import Form
from pixelgym_env.tasks.forms.parts import Filled, Leaf, Part, Place, Rows, is_within, rows_in
from pixelgym_env.tasks.forms.reading import pointer
from pixelgym_env.tasks.forms.records import Flag, Submit, entered
from pixelgym_env.tasks.forms.wording import BLANK
from pixelgym_env.tasks.office.app import See, Step, Use
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Do, Effect, Focus, Go, Inputs, Say, Several


class Route(NamedTuple):
    request: int
    rows: tuple[tuple[Place, tuple[int, ...]], ...] = ()
    """The lists in which rows were added or removed. A row keeps its number when an earlier one
    goes, and so its controls keep their ids and their text."""
    messages: tuple[tuple[Place, str], ...] = ()


class Draft:
    def __init__(self, form: Form, store: Store, route: Route) -> None:
        self.form, self.route = form, route
        self.stored = entered(store, route.request)
        self.messages, self._rows = dict(route.messages), dict(route.rows)

    def control(self, place: Place) -> str:
        return f"{self.route.request}{pointer(place)}"

    def rows(self, place: Place, part: Rows) -> tuple[int, ...]:
        if place in self._rows:
            return self._rows[place]
        return tuple(rows_in(self.stored, place) or range(min(part.least, 1)))

    def adding(self, place: Place, part: Rows) -> Several | None:
        rows = self.rows(place, part)
        new = max([-1, *rows, *rows_in(self.stored, place)]) + 1
        changed = self._rows | {place: (*rows, new)}
        if len(rows) >= part.most:
            return None
        added, inner = Go(self.route._replace(rows=tuple(changed.items()))), (*place, new)
        # Otherwise the next keys would go to the field that had the focus before.
        controls = (at for each, at, _ in self._parts(part.row, inner, ()) if type(each) is Leaf)
        return Several(added, *(Focus(self.control(at)) for at in islice(controls, 1)))

    def removing(self, place: Place, part: Rows, row: int) -> Effect:
        gone = (*place, row)
        changed = {at: rows for at, rows in self._rows.items() if not is_within(at, gone)}
        changed[place] = tuple(each for each in self.rows(place, part) if each != row)
        messages = tuple(each for each in self.route.messages if not is_within(each[0], gone))
        return Go(Route(self.route.request, tuple(changed.items()), messages))

    def submitting(self, inputs: Inputs) -> Effect:
        texts = {}
        for part, place, _ in self._parts(self.form.root, (), ()):
            if isinstance(part, Leaf) and (text := inputs.text(self.control(place))) != _blank(
                part
            ):
                texts[place] = text
        filled, request = Filled(self.form.root, texts), self.route.request
        if messages := self.form.messages(filled):
            count = "one problem" if len(messages) == 1 else f"{len(messages)} problems"
            said = Say(f"Not submitted. The form has {count}, marked in red.", is_error=True)
            return Several(Go(self.route._replace(messages=tuple(messages.items()))), said)
        return Do(Submit(request, tuple(filled.texts.items())), Route(request), "Submitted.")

    def way(self, goal: Submit | Flag | See) -> list[Step]:
        request = goal.subject[0] if isinstance(goal, See) else goal.request  # type: ignore[index]
        if request != self.route.request:
            return [Use(Go(Route(request)))]
        if not isinstance(goal, Submit):
            return [] if isinstance(goal, See) else [Use(Do(goal))]
        wanted, fills = dict(goal.texts), {}
        for part, place, counted in self._parts(self.form.root, (), ()):
            if isinstance(part, Leaf):
                fills[self.control(place)] = wanted.get(counted, _blank(part))
            elif isinstance(part, Rows):
                is_short = len(self.rows(place, part)) < len(rows_in(wanted, counted))
                if is_short and (adding := self.adding(place, part)):
                    return [Use(adding.parts[0])]
        return [Use(Do(goal), fills)]

    def _parts(
        self, part: Part, place: Place, counted: Place
    ) -> Iterator[tuple[Part, Place, Place]]:
        """Every part that shows, with its place, and its place with the rows counted from 0."""
        yield part, place, counted
        if isinstance(part, Rows):
            for number, row in enumerate(self.rows(place, part)):
                yield from self._parts(part.row, (*place, row), (*counted, number))
        elif not isinstance(part, Leaf):
            for key, member in part.members.items():
                yield from self._parts(member.part, (*place, key), (*counted, key))


def _blank(leaf: Leaf) -> str:
    return BLANK if leaf.kind == "choice" else ""
