"""What the templates share: a computer whose settings are prepared, and the changes asked of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Answer
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.settings.catalog import GENERAL, PAGE_OF, SEARCH, TOPICS
from pixelgym_env.tasks.office.apps.settings.commands import Remove, Set
from pixelgym_env.tasks.office.apps.settings.records import Program
from pixelgym_env.tasks.office.apps.settings.route import Place, listed
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.apps.settings.table import counted, listing_of
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Removed
from pixelgym_env.tasks.office.formats import DATE_STYLES, Formats, formats
from pixelgym_env.tasks.office.preferences import ACCENTS, SHIFTED_ACCENTS, preferences
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.tasks.office.template import Case, Goal, Job
from pixelgym_env.ui.kit.wallpapers import WALLPAPERS

LABELLED = {each.label: each for each in GENERAL}
ADJUSTABLE = [each for each in GENERAL if each.control in ("switch", "select", "slider")]


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def page_title(setting: Setting) -> str:
    return TOPICS[PAGE_OF[setting]].title


class Computer:
    """A task's store while it is being prepared, with its goals and patterns so far."""

    def __init__(self, case: Case) -> None:
        self.case, self.dice, dice = case, case.dice, case.dice
        chosen = preferences(case.store)._replace(
            wallpaper=dice.choice([*WALLPAPERS]),
            is_centered=dice.chance(0.2),
            shows_bluetooth=dice.chance(0.3),
            is_muted=dice.chance(0.2),
            volume=dice.between(2, 20) * 5,
            is_undisturbed=dice.chance(0.2),
            is_saving_power=dice.chance(0.2),
        )
        written = Formats(1, dice.choice([*DATE_STYLES]), dice.chance(0.6), dice.choice((0, 0, 6)))
        self.store = case.store.put(chosen, written)
        self.goals: list[Goal] = []
        self.patterns: list[Pattern] = []
        self._changes: dict[tuple[type, int], dict[str, object]] = {}

    @property
    def so_far(self) -> Case:
        """The case with the store as it is now, for another application's helpers."""
        return replace(self.case, store=self.store)

    def put(self, record: Record) -> Record:
        self.store = self.store.put(record)
        return record

    def start_with(self, setting: Setting, value: object, key: int = 0) -> None:
        fields = {setting.attribute: value}
        self.store = self.store.update(setting.kind, [setting.key or key], **fields)

    def other_value(self, setting: Setting, *unlike: object) -> Any:
        values = setting.values
        if setting.control == "accent":
            values = [*(SHIFTED_ACCENTS if self.dice.shifted else ACCENTS).values()]
        return self.dice.choice([each for each in values if each not in unlike])

    def expect(self, kind: type, key: int, **fields: object) -> None:
        self._changes.setdefault((kind, key), {}).update(fields)

    def change(self, setting: Setting, value: Any = None, key: int = 0) -> Set:
        """Ask for a setting to be changed, to any other value unless one is given. The setting
        starts with another value, and with the switch that it needs on unless that is asked for."""
        needs = setting.needs
        if needs and needs.attribute not in self._changes.get((needs.kind, needs.key or key), ()):
            self.start_with(needs, True, key)
        if value is None:
            value = self.other_value(setting, setting.read(self.store, key))
        elif value == setting.read(self.store, key):
            self.start_with(setting, self.other_value(setting, value), key)
        self.expect(setting.kind, setting.key or key, **{setting.attribute: value})
        self.goals.append(command := Set(setting, value, key))
        return command

    def remove(self, records: Sequence[Record]) -> None:
        self.goals.append(removal(records))
        self.patterns += [Removed(type(each), each.id) for each in records]

    def spread(self, settings: Sequence[Setting], count: int) -> list[Setting]:
        """Settings of different pages, so that none is the switch that another needs."""
        by_page: dict[str, Setting] = {}
        while len(by_page) < count:
            setting = self.dice.choice(settings)
            by_page.setdefault(PAGE_OF[setting], setting)
        return [*by_page.values()]

    def value_text(self, command: Set) -> str:
        return command.setting.text(command.value, formats(self.store))

    def phrase(self, command: Set) -> str:
        """A change in words, as in `turn on "Mute"`."""
        setting, text = command.setting, self.value_text(command)
        if setting.control == "switch":
            return f'turn {text.lower()} "{setting.label}"'
        return f'set "{setting.label}" to ' + (text if setting.steps else f'"{text}"')

    def new_word(self, kind: Any) -> str:
        """A word that is in no name of a record of this kind."""
        taken = " ".join([each.name for each in self.store[kind]]).lower()
        while (word := content.project(self.dice)).lower() in taken:
            pass
        return word

    def publisher(self, count: int) -> list[Program]:
        """Exactly so many programs of a publisher whose name begins with a word of its own."""
        programs = self.dice.sample([*self.store[Program]])
        taken = " ".join([f"{each.name} {each.publisher}" for each in programs]).lower()
        while (word := content.project(self.dice)).lower() in taken:
            pass
        name = f"{word} {programs[0].publisher.split()[-1]}"
        return [self.put(each._replace(publisher=name)) for each in programs[:count]]

    def see_list(self, page: str, text: str = "", order: str = "name") -> None:
        """Filter or sort a list, and see how many rows it has."""
        place = Place(page, 0, text, order)
        count = counted(len(listed(self.store, place)), listing_of(page).noun)
        self.goals.append(See("settings", place, count))

    def see_row(self, page: str, record: Record, text: str = "") -> None:
        self.goals.append(See("settings", (page, record.id), text or record.name[:10]))

    def see_value(self, setting: Setting, key: int = 0) -> str:
        text = setting.text(setting.read(self.store, key), formats(self.store))
        self.goals.append(See("settings", (setting, key), text))
        return text

    def look_up(self, setting: Setting) -> None:
        self.goals.append(See("settings", (SEARCH, setting.label), setting.label))

    def with_last(self, *goals: Goal) -> list[Goal]:
        """The goals with others in place of the last, for a near miss."""
        return [*self.goals[:-1], *goals]

    def slip(self) -> list[Goal]:
        """The goals with another value for the last setting, which may be the one that it has."""
        last = self.goals[-1]
        assert isinstance(last, Set)
        return self.with_last(replace(last, value=self.other_value(last.setting, last.value)))

    def job(
        self,
        asked: str,
        miss: Sequence[Goal] = (),
        answer: Answer | None = None,
        other_way: Sequence[Goal] = (),
    ) -> Job:
        changed = [Changed(kind, key, **fields) for (kind, key), fields in self._changes.items()]
        return Job(asked, self.store, self.goals, changed + self.patterns, answer, miss, other_way)


def removal(records: Iterable[Record]) -> Remove:
    listed = [*records]
    return Remove(type(listed[0]), tuple(sorted(each.id for each in listed)))


def by_name(records: Iterable[Record]) -> list[Record]:
    """In the order in which a list first shows them."""
    return sorted(records, key=lambda each: each.name.casefold())
