"""The popovers that set a property of cards, and those that set a filter."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta

from pixelgym_env.tasks.office.apps.board import commands, menus
from pixelgym_env.tasks.office.apps.board.actions import Tracker
from pixelgym_env.tasks.office.apps.board.detail_commands import SetLink
from pixelgym_env.tasks.office.apps.board.listing import DUE_FILTERS
from pixelgym_env.tasks.office.apps.board.records import (
    NOBODY,
    POINTS,
    PRIORITIES,
    STAFF,
    Card,
    Label,
    Project,
    counted,
    lanes_of,
    stack,
)
from pixelgym_env.tasks.office.apps.board.route import Asking
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.dates import Month, read_date
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Say, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Avatar, Icon
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.pages import Popover
from pixelgym_env.ui.kit.popovers import SEARCH, Option, Picker, folded
from pixelgym_env.ui.kit.sketch import Widget

DUE = "due"
"""The id of a field for a due date."""
NO_DATE = Say("That is no date. Type one such as 2026-03-09 or 9 March.", is_error=True)
_Choice = tuple[object, str, Widget | None]
"""A value, its label, and what stands before the label."""


def typed_day(tracker: Tracker, text: str) -> date | None:
    return read_date(text, tracker.today, tracker.formats.date_style == "month first")


def staff_of(tracker: Tracker) -> list[int]:
    """The user, and then the colleagues by name."""
    return sorted(STAFF, key=lambda key: (key != ME, folded(tracker.name_of(key))))


def _people(tracker: Tracker) -> list[_Choice]:
    names = {key: tracker.name_of(key) for key in staff_of(tracker)}
    nobody = NOBODY, "Unassigned", Icon("circle-user-round", "faint", 20)
    return [
        nobody,
        *((k, name + " (me)" * (k == ME), Avatar(name, 20)) for k, name in names.items()),
    ]


def _labels(tracker: Tracker) -> list[Label]:
    return sorted(tracker.labels, key=lambda each: folded(each.name))


def _columns(tracker: Tracker, first: int) -> list[_Choice]:
    """A project's columns, and then those of the other projects under their projects' names."""
    projects = sorted(tracker.store[Project], key=lambda each: each.id != first)
    return [
        (lane.id, f"{p.name} / " * (p.id != first) + lane.name, Icon("columns-3", p.tone, 14))
        for p in projects
        for lane in lanes_of(tracker.store, p.id)
    ]


def _mark(holds: Sequence[bool]) -> str:
    return "check" if all(holds) else "minus" if any(holds) else ""


class Pickers:
    """The popovers about some cards. Each method is named after an `Asking`'s `what`."""

    def __init__(self, tracker: Tracker, asking: Asking, cards: list[Card]) -> None:
        self.tracker, self.asking, self.keys, self.cards = tracker, asking, asking.keys, cards

    def _popover(self, title: str, body: Widget, width: int = 250) -> Popover:
        tracker, what, beside = self.tracker, self.asking.what, False
        shown = "column" if what == "position" else what
        if not (anchor := self.asking.anchor):
            if tracker.opened:
                anchor = f"Change {shown}"
            elif tracker.is_board:
                anchor, beside = self.cards[0].full_name, True
            else:
                anchor = menus.PROPERTIES[shown][0]
        title = title.format(tracker.scope(self.keys))
        return Popover(title, body, (), Go(tracker.route), width, anchor=anchor, beside=beside)

    def _options(
        self, field: str, choices: Sequence[_Choice], effect: Callable[..., Effect]
    ) -> list[Option]:
        return [
            Option(
                label, effect(value), _mark([getattr(c, field) == value for c in self.cards]), lead
            )
            for value, label, lead in choices
        ]

    def _setting(self, kind: Callable[..., commands.OnCards]) -> Callable[[object], Effect]:
        return lambda value: self.tracker.do(kind(self.keys, value))

    def assignee(self) -> Popover:
        options = self._options("assignee", _people(self.tracker), self._setting(commands.Assign))
        return self._popover("Assign {} to", Picker("Search people", options), 270)

    def priority(self) -> Popover:
        choices = [(name, name, Icon(*look)) for name, look in PRIORITIES.items()]
        options = self._options("priority", choices, self._setting(commands.Prioritize))
        return self._popover("Priority of {}", Picker("Search priorities", options), 210)

    def estimate(self) -> Popover:
        setting = self._setting(commands.Estimate)
        choices = [(n, counted(n, "point") if n else "No estimate", None) for n in (0, *POINTS)]

        def other(text: str) -> Option:
            number = text.removesuffix("s").removesuffix("point").strip()
            if not (number.isascii() and number.isdigit() and len(number) < 9):
                return Option("Type a whole number", None)
            return Option(counted(int(number), "point"), setting(int(number)))

        picker = _Points("Type any number", self._options("estimate", choices, setting), other)
        return self._popover("Estimate of {}", picker, 210)

    def labels(self) -> Popover:
        """The popover stays open, for more labels."""
        options = []
        for key, name, tone in _labels(self.tracker):
            mark = _mark([key in card.labels for card in self.cards])
            toggle = Do(commands.Tag(self.keys, key, mark != "check"))
            options.append(Option(name, _clearing(toggle), mark, Icon("tag", tone, 14)))

        def create(name: str) -> Option:
            made = _clearing(Do(commands.NewLabel(self.keys, name)))
            return Option(f'Create "{name}"', made, "", Icon("plus", "accent", 14))

        return self._popover("Labels of {}", Picker("Find or create a label", options, create))

    def column(self) -> Popover:
        tracker = self.tracker
        choices = _columns(tracker, self.cards[0].project)
        options = self._options("column", choices, lambda key: tracker.move(self.keys, key))
        return self._popover("Move {} to", Picker("Search columns and projects", options), 310)

    def position(self) -> Popover | None:
        tracker, card = self.tracker, self.cards[0]
        if card.is_archived:
            return None
        options = [Option("At the top", tracker.move(self.keys, card.column, commands.TOP))]
        options += [
            Option(
                f"After {tracker.cards[key].full_name}", tracker.move(self.keys, card.column, key)
            )
            for key in stack(tracker.store, card.column)
            if key not in self.keys
        ]
        return self._popover("Place {}", Picker("Search the column's cards", options), 400)

    def link(self) -> Popover:
        tracker, card, relation = self.tracker, self.cards[0], self.asking.detail
        others = [each for each in tracker.cards if each is not card and not each.is_archived]
        others.sort(key=lambda each: (each.project != card.project, each.project, each.number))
        done = tracker.route.edit(None)
        options = [Option(e.full_name, Do(SetLink(card.id, relation, e.id), done)) for e in others]
        return self._popover(f"{{}} {relation}", Picker("Search keys and titles", options), 380)

    def due(self) -> Popover:
        tracker, setting, today = self.tracker, self._setting(commands.SetDue), self.tracker.today
        days = {each.due for each in self.cards}
        chosen = days.pop() if len(days) == 1 else None

        def typed(inputs: Inputs) -> Effect:
            day = typed_day(tracker, text := inputs.text(DUE))
            return setting(day) if day or not text.strip() else NO_DATE

        def turning(month: date) -> Effect:
            return tracker.ask("due", self.keys, month.isoformat(), self.asking.anchor)

        text, save = tracker.formats.date(chosen) if chosen else "", Given(typed)
        field = Field(
            DUE, "Due date", text, "Type a date", "calendar", autofocus=True, on_enter=save
        )
        shown = date.fromisoformat(self.asking.detail) if self.asking.detail else chosen or today
        month = Month(shown, today, chosen, setting, turning, tracker.formats.first_weekday)
        presets = Row(
            Button("Today", setting(today), "link"),
            Button("In a week", setting(today + timedelta(7)), "link"),
            Grow(),
            Button("Clear", setting(None) if any(c.due for c in self.cards) else None, "link"),
            gap=8,
            pad=(4, 0),
        )
        body = Column(
            Row(Grow(field), Button("Set", save, "primary"), gap=6), month, presets, gap=4
        )
        return self._popover("Due date of {}", body, 260)


class _Points(Picker):
    """A typed number is the whole estimate, and not a part of the name of another."""

    __slots__ = ()

    def matching(self, text: str) -> list[Option]:
        if self.create and text.strip()[:1].isdigit():
            return [self.create(text.strip())]
        return Picker.matching(self, text)


def _clearing(effect: Effect) -> Effect:
    return Several(effect, SetValue(SEARCH, ""))


def filter_popover(tracker: Tracker, asking: Asking) -> Popover:
    """The popover stays open, and the cards behind it follow each choice."""
    route, part, wanted = tracker.route, asking.detail, tracker.place.filter
    choices: Sequence[_Choice]
    if part == "assignee":
        choices = _people(tracker)
    elif part == "label":
        choices = [(key, name, Icon("tag", tone, 14)) for key, name, tone in _labels(tracker)]
    elif part == "priority":
        choices = [(name, name, Icon(*look)) for name, look in PRIORITIES.items()]
    elif part == "column":
        project = tracker.project
        choices = _columns(tracker, tracker.place.project)[: project and len(project.columns)]
    else:
        choices = [(name, name, None) for name in DUE_FILTERS]
    options = [
        Option(
            label,
            _clearing(Go(route.filtered(wanted.toggling(part, value)).asking(asking))),
            "check" * (value in getattr(wanted, part)),
            lead,
        )
        for value, label, lead in choices
    ]
    title = f"Filter by {menus.FILTERS[part][0].lower()}"
    return Popover(
        title, Picker("Search the options", options), (), Go(route), 270, anchor=asking.anchor
    )
