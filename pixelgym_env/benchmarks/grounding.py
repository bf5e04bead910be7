"""The grounding benchmark, in which each example is one question."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pixelgym_env.agents.demonstration import Move
from pixelgym_env.benchmarks.benchmark import Benchmark, Description, Figures, Options
from pixelgym_env.grounding.items import GROUNDING_VERSION
from pixelgym_env.grounding.question import Question
from pixelgym_env.grounding.settings import GroundingSettings
from pixelgym_env.record import EpisodeRecord, Example
from pixelgym_env.tasks.catalog import OFFICE

_OWN_SET_OPTIONS = ("annotations", "format", "images", "boxes", "skip_bad_rows")


class GroundingBenchmark(Benchmark[GroundingSettings, Question]):
    name = "grounding"
    settings_type = GroundingSettings
    is_single_turn = True
    content_options = ("viewport", "annotations", "salt", "screens")

    def claims(self, task: object) -> bool:
        return task == self.name

    def checked(self, options: Options) -> GroundingSettings:
        return GroundingSettings.checked(**{n: v for n, v in options.items() if n != "task"})

    def as_options(self, settings: GroundingSettings) -> Options:
        return {"task": self.name, **settings.model_dump(mode="json")}

    def with_command_defaults(self, options: Options, split: str, count: int) -> Options:
        """Limit only generated splits to `count`. The frozen split and a user's set stay whole."""
        if options.get("screens") == "office":
            return {"split": split, "num_examples": count} | options
        if options.get("split", "frozen") != "frozen":
            return {"num_examples": count} | options
        if "annotations" in options:
            return options | {"annotations": str(Path(str(options["annotations"])).resolve())}
        return options

    def with_export_defaults(self, options: Options, mistakes: float) -> Options:
        if mistakes:
            raise ValueError("--mistakes is not for grounding, where no turn follows to mend one")
        return options if "annotations" in options else {"split": "train"} | options

    def portable(self, options: Options) -> Options:
        return {name: value for name, value in options.items() if name not in _OWN_SET_OPTIONS}

    def is_servable(self, settings: GroundingSettings) -> bool:
        """The `marks` condition cannot be served, as a client's screenshot has no true boxes."""
        return settings.condition != "marks"

    def task_version(self, family: str) -> int:
        return GROUNDING_VERSION

    def revision(self, settings: GroundingSettings) -> int | None:
        return OFFICE.revision if settings.is_office else None

    def new_chat(self, settings: GroundingSettings, example: Example) -> Question:
        return Question(settings, example)

    def oracle_moves(self, chat: Question, mistakes: float = 0.0) -> Iterator[Move]:
        return iter([Move(chat.oracle_reply())])

    def describe(self, record: EpisodeRecord) -> Description:
        item, condition = record.item, record.options["condition"]
        if item is None:
            # The episode broke before its item could be read.
            width, height = record.options["viewport"]
            return Description(self.name, self.name, self.name, (width, height), "", condition)
        return Description(item.id, item.kind, item.cluster, item.size, item.instruction, condition)

    def own_figures(self) -> Figures:
        return ProposalFigures()


class ProposalFigures:
    """How often a mark covers the target, and how often the model then selects that mark.

    Both rates count only the scored examples whose target is present. A run on the office's
    screens also has their revision.
    """

    def __init__(self) -> None:
        self._has_marks = False
        self._revisions: set[int | None] = set()
        self._present = self._covered = self._selected = 0

    def add(self, record: EpisodeRecord) -> None:
        self._has_marks |= record.options["condition"] != "raw"
        self._revisions.add(record.revision)
        if len(self._revisions) > 1:
            raise ValueError(
                "the run mixes classic screens with the office's, or revisions of the office, "
                "which are never pooled"
            )
        if not record.error and record.verdict.box:
            covered = bool(record.metrics["covered"])
            self._present += 1
            self._covered += covered
            self._selected += covered and record.won

    def figures(self) -> dict[str, Any]:
        figures = self.rates() if self._has_marks else {}
        revision = next(iter(self._revisions), None)
        return figures | {"revision": revision} if revision else figures

    def rates(self) -> dict[str, Any]:
        return {
            "coverage": self._covered / self._present if self._present else None,
            "selection_given_coverage": self._selected / self._covered if self._covered else None,
        }
