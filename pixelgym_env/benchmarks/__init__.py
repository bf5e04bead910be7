"""The benchmarks, found from a user's options, from settings or from a saved record."""

from typing import Any

from pixelgym_env.benchmarks.benchmark import Benchmark
from pixelgym_env.benchmarks.grounding import GroundingBenchmark
from pixelgym_env.benchmarks.tasks import TaskBenchmark
from pixelgym_env.chat.settings import ModelSettings
from pixelgym_env.chat.turns import Chat
from pixelgym_env.mixes.mix_file import with_mix
from pixelgym_env.record import EpisodeRecord, Example
from pixelgym_env.tasks.catalog import FAMILIES

BENCHMARKS: tuple[Benchmark[Any, Any], ...] = (GroundingBenchmark(), TaskBenchmark())
"""A value of the `task` option names the first of these benchmarks that claims the value."""


def for_task(task: object) -> Benchmark[Any, Any]:
    return next(each for each in BENCHMARKS if each.claims(task))


def for_settings(settings: ModelSettings) -> Benchmark[Any, Any]:
    return next(each for each in BENCHMARKS if isinstance(settings, each.settings_type))


def for_record(record: EpisodeRecord) -> Benchmark[Any, Any]:
    return for_task(record.family)


def checked(**options: Any) -> ModelSettings:
    """Settings from options, which may be stored ones. An option left out has its default."""
    settings: ModelSettings = for_task(options.get("task")).checked(options)
    return settings


def asked_for(**options: Any) -> ModelSettings:
    """As `checked`, for options that the user has just given: their task files are imported."""
    options = with_mix(options)
    _refuse_anothers_options(options)
    FAMILIES.open_files(options.get("task"))
    return checked(**options)


def _refuse_anothers_options(options: dict[str, Any]) -> None:
    """The commands list the flags of every benchmark, so these must not be called unknown."""
    chosen = for_task(options.get("task"))
    known = {name for each in BENCHMARKS for name in each.settings_type.model_fields}
    if strays := options.keys() & known - {"task", *chosen.settings_type.model_fields}:
        names = ", ".join(sorted(strays))
        if isinstance(chosen, GroundingBenchmark):
            raise ValueError(f"grounding takes no {names}; leave that out")
        raise ValueError(
            f"only grounding takes {names}; give task='grounding' (--task grounding), "
            "or leave that out"
        )


def as_options(settings: ModelSettings) -> dict[str, Any]:
    """The inverse of `checked`."""
    return for_settings(settings).as_options(settings)


def new_chat(settings: ModelSettings, example: Example) -> Chat:
    chat: Chat = for_settings(settings).new_chat(settings, example)
    return chat


def check_loads(settings: ModelSettings) -> tuple[str, ...]:
    """Make one chat, so that a missing library or file fails at loading.

    Returns the names of the metrics.
    """
    chat = new_chat(settings, next(settings.examples("test")))
    chat.finish()
    return chat.METRICS
