"""What the report page shows of an office episode, worked out from its record alone."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from pixelgym_env.desktop_actions import DESKTOP
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.reports import marks

_SIDE_EFFECT, _NEW = "side effect on ", " (new)"


def views(
    record: EpisodeRecord, turns: Sequence[dict[str, Any]]
) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """Each frame's hash, with what the page shows beside it. `turns` has that for whole turns.

    A turn is split before each later pointer action, which is marked on its own frame.
    """
    size, start, region = record.options["viewport"], 0, None
    for number, (turn, shown) in enumerate(zip(record.turns, turns, strict=False)):
        end, position = start + turn.steps, f"Turn {number + 1} of {len(turns)}"
        cuts = [start, *(step for step in range(start + 1, end) if step in record.action_frames)]
        for part, (first, last) in enumerate(zip(cuts, [*cuts[1:], end], strict=True)):
            view = shown | {"position": position, "region": None if part else region}
            if len(cuts) > 1:
                inputs = [DESKTOP.to_input(each, size) for each in record.actions[first:last]]
                shapes = [marks.marks(each, size) for each in inputs]
                view |= {
                    "position": f"{position}, part {part + 1} of {len(cuts)}",
                    "played": "\n".join(marks.in_words(inputs)),
                    "rings": [ring for each in shapes for ring in each.rings],
                    "lines": [line for each in shapes for line in each.lines],
                }
            answered = next(iter(record.frames[number : number + 1]), None)
            yield (record.action_frames[first] if part else answered), view
        start, region = end, turn.zoom
    if record.final_frame:
        yield record.final_frame, {"position": "At the end", "region": None}
    for fact, frame in zip_longest(record.missed, record.missed_frames):
        when = (
            "The model never had this on its screen; the frame is from the oracle's episode"
            if fact.step is None
            else f"On the model's screen after step {fact.step}"
        )
        quote = f' "{fact.text}"' if fact.text else ""
        yield frame, {"position": when, "region": None, "missed": f"{fact.why}{quote}"}


def differences(record: EpisodeRecord) -> list[tuple[str, Any, Any, bool]]:
    """Each record or answer, with what was expected and what was found. Faults come first."""
    goal, found = record.verdict.goal, record.changes
    wrong = {name.removeprefix(_SIDE_EFFECT) for name in record.faults}
    rows = [
        (name, goal.get(name), found.get(name), name.removesuffix(_NEW) in wrong)
        for name in {**goal, **found}
    ]
    return sorted(rows, key=lambda row: not row[3])
