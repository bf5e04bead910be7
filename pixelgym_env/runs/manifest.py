"""A run's manifest: the model, and all the settings and versions that shaped its episodes."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from pixelgym_env import benchmarks
from pixelgym_env.files import read_text
from pixelgym_env.settings import KIND_OPTIONS
from pixelgym_env.tasks.catalog import FAMILIES

_FREE_OPTIONS = ("request_timeout", "guest_address", "num_examples")
"""These options change no result, so they may change when a run is resumed."""


class Prices(BaseModel):
    """The price of a million tokens."""

    input: float
    output: float

    def cost(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class Manifest(BaseModel):
    run_version: Literal[1] = 1
    model: str
    episodes: int | None = None
    """How many episodes were asked for."""
    repeats: int = Field(default=1, ge=1, exclude_if=lambda value: value == 1)
    """How often each task is played. A task's episodes are next to each other in the run."""
    oracle: bool = False
    from_rollouts: bool = False
    """Whether a user's own loop played the episodes, and `Rollout.save` wrote them."""
    base_url: str | None = None
    api_key_var: str | None = None
    options: dict[str, Any] = {}
    sampling: dict[str, Any] = {}
    prompts: dict[str, str] = {}
    """The system prompt of each family."""
    prices: Prices | None = None
    versions: dict[str, Any] = {}

    @property
    def tasks(self) -> int:
        return (self.episodes or 0) // self.repeats

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            manifest = cls.model_validate_json(read_text(path))
            if "run_version" in manifest.model_fields_set:
                return manifest
        except ValidationError as error:
            if error.errors()[0]["loc"] == ("run_version",):
                raise ValueError(f"{path} is of a later format; upgrade PixelGym") from None
        raise ValueError(f"{path} is not PixelGym's, or is damaged; use another folder")

    def changes_from(self, stored: "Manifest") -> list[str]:
        """Each difference that would make this run's results unlike the stored run's."""
        # The stored options may name a template that only their own revision has.
        revisions = [each.versions.get("revision") for each in (stored, self)]
        if all(revisions) and revisions[0] != revisions[1]:
            return ["the revision of the office was {}, and is now {}".format(*revisions)]
        was, now = stored._deciding(), self._deciding()
        changes = [f"{n} was {was.get(n)!r:.80}" for n in was | now if was.get(n) != now.get(n)]
        if self.repeats != stored.repeats:
            changes.append(f"-r was {stored.repeats}")
        if self.tasks < stored.tasks:
            changes.append(f"-n was {stored.tasks}")
        return changes

    def with_families_of(self, other: "Manifest") -> Self:
        """A copy that also lists the families of the other manifest. Shared ones keep their own."""
        prompts = other.prompts | self.prompts
        tasks = other.versions.get("tasks", {}) | self.versions.get("tasks", {})
        options = self.options | {"task": sorted(prompts)}
        # An option on which the two differ may be each family's default, which a mix leaves unset.
        for name in (n for n in KIND_OPTIONS if options.get(n) != other.options.get(n)):
            defaults = {FAMILIES.kind(family).defaults[name] for family in self.prompts}
            options[name] = None if defaults == {options.get(name)} else options.get(name)
        revision = {n: v for n, v in other.versions.items() if n == "revision"}
        changes = {
            "options": options,
            "prompts": prompts,
            "versions": revision | self.versions | {"tasks": tasks},
        }
        return self.model_copy(update=changes)

    def _deciding(self) -> dict[str, Any]:
        """The values that decide the results.

        An option added since the run began has its default.
        """
        options = benchmarks.as_options(benchmarks.checked(**self.options))
        return {
            **self.model_dump(include={"model", "oracle", "base_url"}),
            **{name: value for name, value in options.items() if name not in _FREE_OPTIONS},
            **self.sampling,
            **{f"the version of {n}": v for n, v in self.versions.get("tasks", {}).items()},
            "the renderer": self.versions.get("renderer"),
        }
