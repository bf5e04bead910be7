"""Reading what `vf-eval` saved, on either version of Verifiers, as a run."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pixelgym_env.chat.calls import read_call
from pixelgym_env.chat.history import Message
from pixelgym_env.files import read_text
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.runs.episodes import SavedEpisode, with_transcript
from pixelgym_env.runs.manifest import Manifest

RESULTS = ("results.jsonl", "traces.jsonl")


class VfEvalResults:
    """A file that `vf-eval` saved, read as a run."""

    def __init__(self, file: Path) -> None:
        self.file, self.path = file, file.parent

    @property
    def manifest(self) -> Manifest:
        if (metadata := self.path / "metadata.json").exists():
            run = json.loads(read_text(metadata))
            count = run["num_examples"] * (repeats := run["rollouts_per_example"])
            episodes = count if count > 0 else None
            return Manifest(model=run["model"], episodes=episodes, repeats=repeats)
        rows = (trace for _, row in self._rows() for trace in row.get("traces", ()))
        models = (call["model"] for trace in rows for call in trace["calls"] if call.get("model"))
        return Manifest(model=next(models, "unknown"))

    def episodes(self) -> Iterator[SavedEpisode]:
        """The episodes in the order in which they ended."""
        numbers: dict[str, int] = {}
        for place, row in self._rows():
            try:
                if "traces" in row:
                    yield _from_trace(row, _task_number(row["task"]["data"], numbers), place)
                else:
                    yield _from_row(row, place)
            except (LookupError, TypeError):
                raise ValueError(f"{place} is not an episode of PixelGym") from None

    def png(self, name: str) -> bytes | None:
        """Always None, because each episode comes with its own PNGs."""
        return None

    def _rows(self) -> Iterator[tuple[str, dict[str, Any]]]:
        with self.file.open(encoding="utf-8-sig", errors="replace") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    row = json.loads(line) if line.strip() else None
                except (ValueError, RecursionError):
                    if number > 1 and not line.endswith("\n"):
                        return  # vf-eval is still writing this last line, or was killed in it.
                    raise ValueError(f"{self.file}, line {number} is not JSON") from None
                if row is not None:
                    yield f"{self.file}, line {number}", row if isinstance(row, dict) else {}


def _from_row(row: dict[str, Any], place: str) -> SavedEpisode:
    record = EpisodeRecord.from_json({"index": row["example_id"], **row["info"]}, place)
    log = [_plain(each) for each in (*row["prompt"], *(row["completion"] or ()))]
    seconds = [span["duration"] for span in row["timing"]["model"]["spans"]]
    tokens = row.get("token_usage")
    usage = tokens and {name: tokens[name] for name in ("input_tokens", "output_tokens")}
    return with_transcript(record, log, seconds, usage)


def _task_number(data: dict[str, Any], numbers: dict[str, int]) -> int:
    """Verifiers 0.3.1 numbers no task, so its tasks are numbered as they first occur."""
    if "idx" in data and data["idx"] is not None:
        return int(data["idx"])
    return numbers.setdefault(data["name"], len(numbers))


def _from_trace(row: dict[str, Any], index: int, place: str) -> SavedEpisode:
    trace = row["traces"][-1]
    info = {"index": index, **trace["info"]}
    # With a maker's built-in tool, the nodes are in that maker's shape, so the chat's log is saved.
    saved_log = info.pop("log", None)
    record = EpisodeRecord.from_json(info, place)
    nodes, calls = trace["nodes"], [each for each in trace["calls"] if each.get("node") is not None]
    # Each drop of history forks the trace, but a reply's parent is always what it answered.
    pairs = ((nodes[nodes[call["node"]]["parent"]], nodes[call["node"]]) for call in calls)
    log = saved_log or [_plain(node["message"]) for pair in (nodes[:1], *pairs) for node in pair]
    return with_transcript(record, log, *_timing_and_usage(calls))


def _timing_and_usage(calls: list[dict[str, Any]]) -> tuple[list[float], dict[str, int] | None]:
    """The seconds that each answered call of a v1 trace took, and the total usage.

    The usage is None unless every call reported it.
    """
    seconds = [round(call["time"]["end"] - call["time"]["start"], 4) for call in calls]
    used = [call.get("usage") or {} for call in calls]
    if not all(used):
        return seconds, None
    return seconds, {
        "input_tokens": sum(u["prompt_tokens"] + (u.get("cached_input_tokens") or 0) for u in used),
        "output_tokens": sum(u["completion_tokens"] for u in used),
    }


def _plain(message: Message) -> Message:
    """The message without Verifiers' empty fields, and with any calls in OpenAI's shape."""
    plain = {name: value for name, value in message.items() if value is not None}
    if calls := message.get("tool_calls"):
        plain["tool_calls"] = [read_call(call) for call in calls]
    return plain
