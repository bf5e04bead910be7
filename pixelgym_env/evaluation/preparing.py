"""Preparing a run: its manifest, and an estimate of what the run will cost."""

import platform
from importlib.metadata import version
from typing import Any

from pixelgym_env import benchmarks
from pixelgym_env.backends.native import RENDERER_VERSION
from pixelgym_env.chat.settings import ModelSettings
from pixelgym_env.evaluation import spending
from pixelgym_env.record import RECORD_VERSION, Example
from pixelgym_env.runs.manifest import Manifest, Prices
from pixelgym_env.settings import on_native

_SAMPLE = 30


def manifest(
    settings: ModelSettings, examples: list[Example], repeats: int = 1, **fields: Any
) -> Manifest:
    options = benchmarks.as_options(settings)
    del options["num_examples"]
    software = {name: version(name) for name in ("pixelgym", "verifiers")}
    return Manifest(
        episodes=len(examples) * repeats,
        repeats=repeats,
        options=options,
        prompts={n: settings.prompt(examples[0]._replace(family=n)) for n in settings.families()},
        versions={**software, "python": platform.python_version(), **versions(settings)},
        **fields,
    )


def versions(settings: ModelSettings) -> dict[str, Any]:
    """The version of everything that decides what is shown and how it is graded."""
    benchmark = benchmarks.for_settings(settings)
    tasks = {name: benchmark.task_version(name) for name in settings.families()}
    found = {"renderer": RENDERER_VERSION, "scorer": RECORD_VERSION, "tasks": tasks}
    revision = benchmark.revision(settings)
    return found | {"revision": revision} if revision else found


def estimate(
    settings: ModelSettings, examples: list[Example], prices: Prices | None, repeats: int = 1
) -> dict[str, Any]:
    """The cost of a model that is as direct and brief as the oracle, from a sample of the tasks."""
    benchmark, sample = benchmarks.for_settings(settings), examples[:_SAMPLE]
    native = benchmark.checked(on_native(benchmark.as_options(settings)))
    calls = sent = received = most_calls = 0
    for example in sample:
        chat = benchmark.new_chat(native, example)
        chat.start()
        for reply in benchmark.typical_replies(chat):
            calls += 1
            sent += spending.request_tokens(chat)
            received += spending.estimate([{"content": str(reply)}], (0, 0))
            chat.reply(reply)
        most_calls += chat.turn_limit

    def for_all(count: int) -> int:
        return round(count * repeats * len(examples) / len(sample))

    return {
        "episodes": len(examples) * repeats,
        "calls": for_all(calls),
        "input_tokens": for_all(sent),
        "output_tokens": for_all(received),
        "cost": prices.cost(for_all(sent), for_all(received)) if prices else None,
        "most_calls": for_all(most_calls),
    }
