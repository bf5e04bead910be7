"""PixelGym for Verifiers: `vf-eval pixelgym`."""

from typing import TYPE_CHECKING, Any

from pixelgym import loading

if TYPE_CHECKING:
    import verifiers.legacy as vf

    from pixelgym.harness import PixelGymHarness
    from pixelgym.rollout import Rollout as Rollout
    from pixelgym.scripted import ScriptedClient as ScriptedClient
    from pixelgym.taskset import PixelGymEnv, PixelGymTaskset

# Verifiers v1 loads every name here, so the names that it has no use for are left out.
__all__ = ["PixelGymEnv", "PixelGymHarness", "PixelGymTaskset", "load_environment"]


def __getattr__(name: str) -> Any:
    """Load the classes on first use, as Verifiers takes seconds to import."""
    if name == "Rollout":
        from pixelgym import rollout

        return rollout.Rollout
    if name == "ScriptedClient":
        loading.need_old_api(name, __name__)
        from pixelgym import scripted

        return scripted.ScriptedClient
    if name == "PixelGymHarness":
        with loading.without_fallback(name):
            from pixelgym import harness

            return harness.PixelGymHarness
    if name in ("PixelGymEnv", "PixelGymTaskset"):
        with loading.without_fallback(name):
            from pixelgym import taskset

            return getattr(taskset, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def load_environment(
    task: str | list[str] | dict[str, float] | None = None,
    split: str | None = None,
    num_examples: int | None = None,
    seed: int = 0,
    dialect: str = "json",
    batch: bool = True,
    history: int | None = None,
    max_turns: int | None = None,
    system_prompt: str | None = None,
    **options: Any,
) -> "vf.MultiTurnEnv":
    """Return the tasks as a Verifiers environment. This package's `README.md` lists the options.

    With no `task`, the family is the `template`'s, or else vendor-form. Raises `ValueError` for an
    option that is unknown or out of range.
    """
    loading.need_old_api("load_environment()", "pixelgym")
    from pixelgym.multi_turn import as_environment
    from pixelgym_env import benchmarks

    unless_none = {
        "task": task,
        "split": split,
        "num_examples": num_examples,
        "history": history,
        "max_turns": max_turns,
        "system_prompt": system_prompt,
        "batch": None if batch is True else batch,
    }
    options |= {name: value for name, value in unless_none.items() if value is not None}
    options |= {"seed": seed, "dialect": dialect}
    return as_environment(benchmarks.asked_for(**options))
