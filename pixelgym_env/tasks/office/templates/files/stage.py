"""What the templates share: choosing folders, planting files, and naming facts."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.files.contents import text_of
from pixelgym_env.tasks.office.apps.files.listing import Listing, folded
from pixelgym_env.tasks.office.drive import (
    HOME,
    File,
    Seeded,
    ancestry,
    children,
    dated,
    descendants,
    path_text,
    usual_size,
    work_folders,
)
from pixelgym_env.tasks.office.people import COLLEAGUES, ME, Person
from pixelgym_env.tasks.office.template import Case

KINDS = ("pdf", "docx", "xlsx", "pptx", "png", "jpg", "csv", "txt")
_MARKS = ("v2", "v3", "final", "draft", "old", "(1)", "(2)", "rev B", "signed", "edited")
_ENDINGS = tuple(mark.lower() for mark in _MARKS)
_LONGEST_TITLE = 24


class Stage:
    """A task's store while it is being prepared. Planted names are ASCII, and new to the drive."""

    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.store = case, case.dice, case.store
        self._names = "\n".join([folded(each.name) for each in case.store[File]])
        self._words: list[str] = []
        self._used = [HOME]

    def put(self, file: File) -> File:
        self.store = self.store.put(file)
        return file

    def drop(self, *files: File) -> None:
        self.store = self.store.remove(File, [each.id for each in files])

    def folder(self, depth: int = 0) -> int:
        """A folder that has not been chosen before. It lies as deep as the task's level."""
        files = self.case.store[File]
        free = [each.id for each in work_folders(files) if each.id not in self._used]
        wanted = depth or self.case.difficulty
        fitting = [key for key in free if min(len(ancestry(files, key)) - 1, 3) == wanted]
        self._used.append(self.dice.choice(fitting or free))
        return self._used[-1]

    def anywhere(self) -> int:
        """A folder that has not been chosen before, and is no deeper than the task's level."""
        return self.folder(self.dice.between(1, self.case.difficulty))

    def path(self, folder: int) -> str:
        return f'"{path_text(self.store[File], folder)}"'

    def inside(self, folder: int) -> list[File]:
        """The files that are directly in a folder."""
        files = self.store[File]
        return [files[key] for key in children(files, folder) if not files[key].is_folder]

    def under(self, folder: int) -> list[File]:
        files = self.store[File]
        return [files[key] for key in descendants(files, folder) if not files[key].is_folder]

    def word(self) -> str:
        """A project's name that no file's name holds, and that `title` will never use."""
        word = ""
        # A short name could hide inside another word, as Cove does in "recovery".
        while (
            len(word) < 5
            or word.lower() in self._names
            or any(each in word.lower() for each in self._words)
        ):
            word = content.project(self.dice)
        self._words.append(word.lower())
        self._names += f"\n{word.lower()}"
        return word

    def title(self, kind: str, folder: int = HOME) -> str:
        """A short name without its extension, which suits the folder and holds no number."""
        top = ancestry(self.store[File], folder)[:2][-1].name
        for tries in range(1000):
            area = top if top in content.AREAS and tries < 30 else self.dice.choice(content.AREAS)
            title = content.file_name(self.dice, area, kind, True).rpartition(".")[0]
            low = title.lower()
            is_plain = all(c.isalpha() or c in " -_" for c in title) and len(low) <= _LONGEST_TITLE
            # A title may be given a mark later, and must not get the same one twice.
            is_plain &= not low.replace("_", " ").replace("-", " ").endswith(_ENDINGS)
            if is_plain and low not in self._names and not any(w in low for w in self._words):
                self._names += f"\n{low}"
                return title
        raise ValueError(f"no new name of a {kind} file was found; plant fewer files")

    def ago(self, least: int, most: int) -> datetime:
        """A time between these numbers of days ago."""
        minutes = self.dice.between(least * 1440 + 30, most * 1440)
        return self.store.now - timedelta(minutes=minutes)

    def plant(self, folder: int, name: str = "", kind: str = "", **fields: Any) -> File:
        """A file with a new name of some kind, unless a whole name is given."""
        dice, kind = self.dice, name.rpartition(".")[2] or kind or self.dice.choice(KINDS)
        when = fields.get("modified") or self.ago(1, 400)
        name = name or dated(f"{self.title(kind, folder)}.{kind}", when)
        body, size = Seeded(dice.below(2**31), name, dice.shifted), usual_size(kind, dice.random())
        owner = ME if dice.chance(0.5) else dice.choice(COLLEAGUES)
        file = File(self.store[File].new_id(), folder, name, False, body, size, when, owner)
        return self.put(file._replace(**fields))

    def subfolder(self, folder: int, name: str) -> File:
        key = self.store[File].new_id()
        return self.put(File(key, folder, name, True, modified=self.ago(1, 90)))

    def versions(self, folder: int, count: int, kind: str = "") -> list[File]:
        """Files whose names differ only in a mark such as "v2", in a random order."""
        kind = kind or self.dice.choice(KINDS[:4])
        title, marks = self.title(kind, folder), ["", *self.dice.sample(_MARKS, count - 1)]
        names = [f"{f'{title} {mark}'.strip()}.{kind}" for mark in self.dice.sample(marks)]
        return [self.plant(folder, name) for name in names]

    def target(self, kind: str = "") -> tuple[File, File]:
        """A file to be named in a request, and one of its look-alikes."""
        first, second, *_ = self.versions(self.folder(), self.case.level(2, 3, 5), kind)
        return first, second

    def saying(self, file: File, sentence: str) -> File:
        """Put a sentence into a document, as a paragraph of its own after the first or the last."""
        lines = (text_of(file) or "").split("\n")
        lines.insert(self.case.level(1, self.dice.choice((1, len(lines))), len(lines)), sentence)
        return self.put(file._replace(content="\n".join(lines)))

    def binned(self, file: File, when: datetime | None = None) -> File:
        when = when or self.ago(0, 25)
        before = min(file.modified, when - timedelta(2))
        return self.put(file._replace(is_binned=True, binned_on=when, modified=before))

    def colleagues(self, count: int, alike: bool = False) -> list[Person]:
        """People with ASCII names. With `alike`, the second gets the first one's first name."""
        people = self.store[Person]
        plain = [people[key] for key in COLLEAGUES if people[key].name.isascii()]
        chosen = self.dice.sample(plain, min(count, len(plain)))
        if alike and chosen[0].last != chosen[1].last:
            first, (_, _, last, address, *_) = chosen[0].first, chosen[1]
            address = f"{content.slug(first)}.{content.slug(last)}@{address.partition('@')[2]}"
            chosen[1] = chosen[1]._replace(first=first, address=address)
            self.store = self.store.put(chosen[1])
        return chosen

    def missing(self, file: File) -> list[See]:
        """Take a file off the drive. The goal is to see what a search for its name finds."""
        self.drop(file)
        return [status(Listing(HOME, text=file.name))]


def keys(files: Iterable[File]) -> tuple[int, ...]:
    return tuple(sorted(each.id for each in files))


def row(file: File, listing: Listing | None = None, text: str = "") -> See:
    """The goal of seeing a file's row, in its own folder unless a listing is given."""
    return See("files", (listing.kind if listing else File, file.id), text or file.name[:10])


def status(listing: Listing, text: str = "item") -> See:
    return See("files", ("status", listing), text)


def shown(dialog: str, file: File, text: str) -> See:
    return See("files", (dialog, file.id), text)


def spelled(names: Iterable[str]) -> str:
    """Names in quotation marks, as in a sentence."""
    *first, last = (f'"{each}"' for each in names)
    return f"{', '.join(first)} and {last}" if first else last
