"""Whether a run's evidence is good enough. A gate that lacks its evidence fails."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from pixelgym_env import benchmarks
from pixelgym_env.evaluation import preparing
from pixelgym_env.files import read_text
from pixelgym_env.reports import replaying, summary
from pixelgym_env.runs.store import RunFolder
from pixelgym_env.settings import KIND_OPTIONS, Count, Settings, on_native

Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Limit = Annotated[float, Field(ge=0, allow_inf_nan=False, strict=True)]


class Thresholds(Settings):
    min_success_rate: Share = 0.8
    """The least share of all attempted episodes that must succeed."""
    max_error_rate: Share = 0.0
    min_tasks: Count = 20
    splits: list[str] = ["test"]  # noqa: RUF012
    max_cost_per_episode: Limit | None = None
    max_p95_seconds: Limit | None = None

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.checked(**tomllib.loads(read_text(path)))
        except (RecursionError, ValueError) as error:
            raise ValueError(f"{path}: {error}") from None


class Gate(NamedTuple):
    name: str
    passed: bool
    found: Any
    needed: str


def apply(run: RunFolder, limits: Thresholds) -> list[Gate]:
    manifest, figures = run.manifest, summary.summarise(run)
    settings = benchmarks.checked(**manifest.options, num_examples=manifest.tasks or None)
    count, versions = figures["attempted"], preparing.versions(settings)
    played = Counter(record.example for record, _ in run.episodes())
    wanted = Counter(dict.fromkeys(settings.examples("test"), manifest.repeats))
    splits = sorted({split for _, split, _ in played})
    missing = (wanted - played).total() + (played - wanted).total()
    ran_on = {name: manifest.versions.get(name) for name in versions}
    # Each episode is replayed under the manifest's options, which checks that the episode belongs
    # to this very policy.
    chosen_by = ("task", "exclude", "split")
    policy = {n: v for n, v in on_native(manifest.options).items() if n not in chosen_by}
    # A mix of families leaves some options to each family.
    policy = {n: v for n, v in policy.items() if v is not None or n not in KIND_OPTIONS}
    disputed = sum(
        any(replaying.disagreements(run, record, **policy)) for record, _ in run.episodes()
    )
    rate, cost = figures["successes"] / count, figures["cost"] and figures["cost"] / count
    shown = figures["condition"] or figures["interface"]
    return [
        Gate("not_an_oracle", not manifest.oracle, manifest.model, "a model at an endpoint"),
        Gate(
            "servable",
            benchmarks.for_settings(settings).is_servable(settings),
            shown,
            "a policy that needs only pixels",
        ),
        Gate(
            "success_rate", rate >= limits.min_success_rate, rate, f">= {limits.min_success_rate}"
        ),
        *_at_most("error_rate", figures["errors"] / count, limits.max_error_rate),
        *_at_most("missing_episodes", missing, 0),
        Gate(
            "distinct_tasks", len(played) >= limits.min_tasks, len(played), f">= {limits.min_tasks}"
        ),
        Gate("split", set(splits) <= set(limits.splits), splits, " or ".join(limits.splits)),
        *_at_most("cost_per_episode", cost, limits.max_cost_per_episode),
        *_at_most("p95_seconds", figures["p95_seconds"], limits.max_p95_seconds),
        Gate("versions", ran_on == versions, ran_on, f"this PixelGym's: {versions}"),
        *_at_most("disagreements_on_replay", disputed, 0),
    ]


def _at_most(name: str, found: float | None, limit: float | None) -> list[Gate]:
    if limit is None:
        return []
    return [Gate(name, found is not None and found <= limit, found, f"<= {limit}")]
