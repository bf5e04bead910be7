"""A run as one HTML file, written as it is read.

Our PNGs are made of bands of rows, each in a chunk of its own. The file holds each distinct chunk
once, and the page puts a frame together when it is shown.
"""

import base64
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from xxhash import xxh3_128_digest

from pixelgym_env import benchmarks
from pixelgym_env.actions import Input
from pixelgym_env.benchmarks.benchmark import Description
from pixelgym_env.chat.completions import reasoning_of
from pixelgym_env.desktop_actions import DESKTOP
from pixelgym_env.outputs import Kind
from pixelgym_env.record import EpisodeRecord, RecordedVerdict, Submission
from pixelgym_env.reports import causes, marks, office_views, replaying, summary, summary_text
from pixelgym_env.runs.episodes import SavedEpisode
from pixelgym_env.runs.reading import Run

_MOST_CHARACTERS = 20_000


def _is_a_report(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(8192)
    marks = (b"<title>PixelGym report</title>", b' id="summary">')
    return head.startswith(b"<!doctype html>") and all(mark in head for mark in marks)


REPORT = Kind("a PixelGym report", _is_a_report)


def write(run: Run, path: Path, picture_mb: int = 200) -> dict[str, Any]:
    """Write the report, and return its figures.

    Failed episodes get their screenshots first, until `picture_mb` is used up.
    """
    totals, listing = summary.Summary(run.manifest), list[tuple[int, int, str, str]]()
    head, tail = Path(__file__).with_name("report.html").read_bytes().split(b"<!-- data -->")
    with REPORT.write(path, "--out") as file:
        file.write(head)
        page = _Page(file, picture_mb << 20)
        for won in (False, True):
            for episode in (e for e in run.episodes() if e.record.won == won):
                record = episode.record
                totals.add(record, cause := causes.cause(record))
                page.data(f"episode{len(listing)}", page.described(run, episode))
                name = benchmarks.for_record(record).describe(record).name
                listing.append((record.index, len(listing), name, cause or record.outcome))
        figures = totals.figures()
        narrow = summary_text.tag_rows(figures) + summary_text.template_rows(figures)
        overview = {
            "heading": summary_text.heading(figures),
            "rows": [_score_row(name, group) for name, group in summary_text.rows(figures)],
            "templates": [_score_row(*each) for each in narrow],
            "remarks": summary_text.remarks(figures),
        }
        page.data("run", {"summary": overview, "listing": sorted(listing)})
        file.write(tail)
    return figures


def _score_row(name: str, group: dict[str, Any]) -> dict[str, Any]:
    """A row of the page's table: its counts, and then each rate with its interval."""
    rates = [
        (f"{each['rate']:.1%}", "{:.1%} to {:.1%}".format(*each["interval"])) if each else ("-", "")
        for each in (group["over_scored"], group["over_attempted"])
    ]
    return {"cells": [name, group["successes"], group["scored"], group["errors"]], "rates": rates}


class _Page:
    def __init__(self, file: BinaryIO, room: int) -> None:
        self._file, self._room = file, room
        self._chunks: dict[bytes, int] = {}

    def data(self, name: str, value: object) -> None:
        text = json.dumps(value).replace("<", "\\u003c")
        self._file.write(f'<script type="application/json" id="{name}">{text}</script>\n'.encode())

    def described(self, run: Run, episode: SavedEpisode) -> dict[str, Any]:
        record = episode.record
        description = benchmarks.for_record(record).describe(record)
        if record.template or record.is_web:
            return self._stored_episode(run, episode, description)
        pngs = replaying.pngs_of(run, episode) if self._room > 0 else []
        return {
            "title": f"{description.name}, {record.split} split, seed {record.seed}",
            "note": record.error.message if record.error else description.instruction,
            "size": description.screen_size,
            "box": record.verdict.box,
            "frames": [[self._chunk(each) for each in _chunks(png)] for png in pngs],
            "turns": list(_turns(record, description)),
            "values": list(_values(record.verdict)),
        }

    def _stored_episode(
        self, run: Run, episode: SavedEpisode, description: Description
    ) -> dict[str, Any]:
        """An episode from its record and stored frames alone, since its task may have changed."""
        record, has_room = episode.record, self._room > 0
        views = list(office_views.views(record, list(_turns(record, description))))
        pngs = [name and (episode.pngs.get(name) or run.png(name)) for name, _ in views]
        facts = [description.name, f"{record.split} split", f"seed {record.seed}", *record.tags]
        facts += [f"blocked {place} ({n})" for place, n in (record.blocked or {}).items()]
        values = _values(record.verdict) if record.is_web else office_views.differences(record)
        return {
            "title": ", ".join(facts),
            "note": record.error.message if record.error else description.instruction,
            "size": description.screen_size,
            "frames": [
                [self._chunk(each) for each in _chunks(png)] if png and has_room else None
                for png in pngs
            ],
            "no_frame": None if any(pngs) and not has_room else "The run did not keep this frame.",
            "turns": [view for _, view in views],
            "columns": ["Name" if record.is_web else "Record", "Expected", "Found"],
            "values": list(values),
        }

    def _chunk(self, data: bytes) -> int:
        if (name := xxh3_128_digest(data)) not in self._chunks:
            self._chunks[name] = len(self._chunks)
            text = base64.b64encode(data).decode()
            self._room -= len(text)
            self._file.write(
                f'<script type="text/plain" id="c{self._chunks[name]}">{text}</script>'.encode()
            )
        return self._chunks[name]


def _chunks(png: bytes) -> Iterator[bytes]:
    yield png[: (start := 8)]
    while start < len(png):
        end = start + 12 + int.from_bytes(png[start : start + 4])
        yield png[start:end]
        start = end


def _turns(record: EpisodeRecord, description: Description) -> Iterator[dict[str, Any]]:
    turns = zip(record.turns, record.replies, record.actions_by_turn(), strict=False)
    for number, (turn, reply, actions) in enumerate(turns):
        # The desktop set holds the basic actions too.
        on_screen = actions if description.plays_on_backends else []
        inputs: list[Input | marks.Zoom] = [
            DESKTOP.to_input(action, description.screen_size) for action in on_screen
        ]
        if turn.zoom:
            # A zoom by itself is played as a wait.
            inputs = [*([] if inputs == [None] else inputs), marks.Zoom(*turn.zoom)]
        shapes = [marks.marks(each, description.screen_size) for each in inputs]
        if point := record.verdict.point:
            shapes = [marks.Marks(((*point, marks.RING),))]
        calls = [
            "{name}({arguments})".format(**c["function"]) for c in reply.get("tool_calls") or ()
        ]
        parts = [reasoning_of(reply), reply.get("content"), *calls]
        text = "\n".join(str(each) for each in parts if each)
        yield {
            "reply": _shortened(text),
            "played": _shortened("\n".join(marks.in_words(inputs))),
            "refused": turn.refused,
            "told": turn.unavailable or turn.note,
            "zoom": turn.zoom,
            "rings": [ring for each in shapes for ring in each.rings],
            "lines": [line for each in shapes for line in each.lines],
            "seen": "".join(record.observations[number : number + 1]),
        }


def _shortened(text: str) -> str:
    return text[:_MOST_CHARACTERS] + " [...]" * (len(text) > _MOST_CHARACTERS)


def _values(verdict: RecordedVerdict) -> Iterator[tuple[str, Any, Any, bool]]:
    """Each name with its expected value and its last submitted value. Wrong values come first."""
    last = verdict.submissions[-1] if verdict.submissions else Submission({}, [])
    for name in dict.fromkeys([*last.wrong, *verdict.goal, *last.values]):
        yield name, verdict.goal.get(name), last.values.get(name), name in last.wrong
