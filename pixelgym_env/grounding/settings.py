"""The options of the grounding benchmark, and the examples that they name."""

import logging
import operator
from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import Any, Literal, Self, cast

from pydantic import Field, model_validator

from pixelgym_env.chat.settings import DEFAULT_EXAMPLES, ModelSettings
from pixelgym_env.grounding import annotations as own_sets
from pixelgym_env.grounding import frozen, generated, prompts
from pixelgym_env.grounding.items import Item
from pixelgym_env.grounding.office import examples as office
from pixelgym_env.record import Example
from pixelgym_env.settings import ScreenSize
from pixelgym_env.task import SPLITS, Split


class GroundingSettings(ModelSettings):
    condition: Literal["raw", "marks", "pixel-marks"] = "raw"
    """Ask for a point, a mark on the true boxes, or a mark on boxes proposed from the pixels."""
    split: Literal["frozen", Split] | None = "frozen"
    """`frozen` is the 100 captured examples; the other splits are generated. With the office's
    screens, the default is `train` for training and `test` for evaluation."""
    # This option is saved only when it is set, so it changes nothing in the records of other runs.
    screens: Literal["classic", "office"] = Field("classic", exclude_if="classic".__eq__)
    """Whose screens a generated split shows: the classic families' or the office's."""
    viewport: ScreenSize = (1024, 768)
    """The size of generated screens."""
    salt: str | None = None
    """Any text. The examples that it generates cannot be reproduced without it."""
    annotations: Path | None = None
    """Your own set, in place of a split: a file, or a folder of files."""
    format: own_sets.Format | None = None
    """The format of `annotations`."""
    images: Path | None = None
    """The folder of your set's images. The default is the annotations' folder."""
    boxes: own_sets.Boxes | None = None
    """How your set's boxes are written. The default depends on `format`."""
    # This option is saved only when it is set, so it changes nothing in the records of other runs.
    skip_bad_rows: bool = Field(default=False, exclude_if=operator.not_)
    """Leave out the rows of `annotations` that cannot be used, and list them."""

    @model_validator(mode="before")
    @classmethod
    def _with_default_split(cls, options: Any) -> Any:
        if not isinstance(options, dict) or options.get("split") is not None:
            return options
        return options | {"split": None if options.get("screens") == "office" else "frozen"}

    @model_validator(mode="after")
    def _options_agree(self) -> Self:
        if self.is_office and self.annotations:
            raise ValueError("your own set has its own screens; leave out screens")
        if self.is_office and self.split == "frozen":
            raise ValueError(f"the office has no frozen split; use one of {', '.join(SPLITS)}")
        if bool(self.annotations) != bool(self.format):
            raise ValueError("annotations and format go together")
        if self.annotations and (self.condition == "marks" or self.split != "frozen"):
            raise ValueError("your own set has no split and no true boxes; use raw or pixel-marks")
        if not self.annotations and (self.images or self.boxes or self.skip_bad_rows):
            raise ValueError(
                "images, boxes and skip_bad_rows describe your own set; give annotations too"
            )
        if self.split == "frozen" and (self.salt or self.seed or self.viewport != (1024, 768)):
            raise ValueError("salt, seed and viewport are for generated splits; set split")
        if self.tools and self.condition != "raw":
            raise ValueError("a mark is named in text; leave out tools")
        return self

    @property
    def is_office(self) -> bool:
        return self.screens == "office"

    def families(self) -> list[str]:
        return ["grounding"]

    def examples(self, default_split: Split) -> Iterator[Example]:
        """Yield the examples.

        In the frozen split or a user's set, an example's seed is its position.
        """
        if self.split != "frozen":
            chosen, drawn = self.split or default_split, map(self.task_seed, count())
            seeds = office.seeds(chosen, drawn) if self.is_office else drawn
            first = islice(seeds, self.num_examples or DEFAULT_EXAMPLES)
            return (Example("grounding", chosen, seed) for seed in first)
        positions = islice(self._positions, self.num_examples)
        split = "custom" if self.annotations else "frozen"
        return (Example("grounding", split, position) for position in positions)

    def item(self, example: Example) -> Item:
        if self.split == "frozen":
            if example.seed not in self._listed.items:
                raise ValueError(f"the set has no usable row {example.seed}; restore its files")
            return self._listed.items[example.seed]
        generate = office.item if self.is_office else generated.item
        return generate(cast(Split, example.split), example.seed, self.viewport, self.salt)

    def is_held_out(self, example: Example) -> bool:
        return self.is_office and office.is_held_out(cast(Split, example.split), example.seed)

    def prompt(self, example: Example) -> str:
        if self.system_prompt is not None:
            return self.system_prompt
        has_marks = self.condition != "raw"
        return prompts.system_prompt(self.reply_dialect, has_marks, self.tools, self.is_office)

    @cached_property
    def _listed(self) -> own_sets.ItemSet:
        return self.read_set(to_show=True)

    @cached_property
    def _positions(self) -> list[int]:
        """The positions of the usable rows.

        Skipped rows are logged here, when the examples are chosen, so that an evaluation lists them
        only once.
        """
        if lines := self._listed.skipped_lines():
            logging.getLogger(__name__).warning("%s", "\n".join(lines))
        return list(self._listed.items)

    def read_set(self, to_show: bool) -> own_sets.ItemSet:
        if self.annotations and self.format:
            return own_sets.read(
                self.annotations, self.format, self.images, self.boxes, to_show, self.skip_bad_rows
            )
        return own_sets.ItemSet(dict(enumerate(frozen.items())), [])
