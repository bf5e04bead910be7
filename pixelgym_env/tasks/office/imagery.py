"""Which generated picture a file of the drive shows, in whatever application it appears."""

from zlib import crc32

from pixelgym_env.tasks.office.drive import File, Seeded

PICTURES = ("jpg", "png")
_DRAWINGS = dict.fromkeys(("chart", "diagram", "timeline"), "chart")
_DRAWINGS |= dict.fromkeys(
    ("screenshot", "signature", "mockup", "ticket", "scan", "receipt"), "page"
)


def first_extension(file: File) -> str:
    """Renaming a file does not change what is in it."""
    title = file.content.title if isinstance(file.content, Seeded) else ""
    return title.rpartition(".")[2] if title else file.extension


def picture_of(file: File) -> tuple[str, int] | None:
    """The kind and the seed of the file's thumbnail, if it has one."""
    kinds = {"jpg": "photo", "png": "photo", "pdf": "page", "docx": "page"}
    kind, body = kinds.get(first_extension(file)), file.content
    if not kind or file.is_folder:
        return None
    if kind == "photo" and isinstance(body, Seeded):
        cues = (drawn for cue, drawn in _DRAWINGS.items() if cue in body.title.lower())
        kind = next(cues, kind)
    return kind, body.seed if isinstance(body, Seeded) else crc32(str(body).encode())
