"""What each layout calls things."""

from typing import NamedTuple

from pixelgym_env.tasks.office.apps.files.listing import BIN, STARRED


class Wording(NamedTuple):
    bin: str
    delete: str
    purge: str
    restore: str
    starred: str
    star: tuple[str, str]
    properties: str
    preview: str
    views: tuple[str, str]
    preview_from: int
    """The width of window from which the preview shows at first."""

    def place(self, place: str) -> str:
        return self.bin if place == BIN else self.starred if place == STARRED else place


WORDINGS = (
    Wording(
        bin="Bin",
        delete="Move to Bin",
        purge="Delete permanently",
        restore="Restore",
        starred="Starred",
        star=("Add star", "Remove star"),
        properties="Properties",
        preview="Preview pane",
        views=("Details", "Icons"),
        preview_from=1200,
    ),
    Wording(
        bin="Trash",
        delete="Move to Trash",
        purge="Delete forever",
        restore="Restore",
        starred="Starred",
        star=("Add to Starred", "Remove from Starred"),
        properties="File information",
        preview="Details panel",
        views=("List", "Grid"),
        preview_from=1140,
    ),
    Wording(
        bin="Recycle bin",
        delete="Send to Recycle bin",
        purge="Erase for good",
        restore="Put back",
        starred="Favourites",
        star=("Star as favourite", "Remove star"),
        properties="Attributes",
        preview="Quick view",
        views=("Table", "Thumbnails"),
        preview_from=900,
    ),
)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
