"""PixelGym's grounding benchmark for Verifiers: `vf-eval pixelgym-grounding`."""

from typing import TYPE_CHECKING, Any

import pixelgym
from pixelgym import loading

if TYPE_CHECKING:
    import verifiers.legacy as vf

    from pixelgym.harness import PixelGymHarness
    from pixelgym.taskset import PixelGymEnv
    from pixelgym_grounding.taskset import GroundingTaskset

__all__ = ["GroundingTaskset", "PixelGymEnv", "PixelGymHarness", "load_environment"]


def __getattr__(name: str) -> Any:
    """Load the classes that need Verifiers on first use, as Verifiers takes seconds to import."""
    if name == "GroundingTaskset":
        with loading.without_fallback(name):
            from pixelgym_grounding import taskset

            return taskset.GroundingTaskset
    if name in ("PixelGymEnv", "PixelGymHarness"):
        return getattr(pixelgym, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def load_environment(
    condition: str = "raw", split: str | None = None, dialect: str = "json", **options: Any
) -> "vf.SingleTurnEnv":
    """The benchmark as a Verifiers environment. `docs/grounding.md` lists the options.

    The default split is `frozen`. With `screens="office"` and no split, the training set is `train`
    and the evaluation set is `test`.

    Raises `ValueError` for an option that is unknown or out of range.
    """
    loading.need_old_api("load_environment()", "pixelgym-grounding")
    from pixelgym.multi_turn import PixelGymSingleTurnEnv
    from pixelgym_env.grounding.settings import GroundingSettings

    return PixelGymSingleTurnEnv(
        GroundingSettings.checked(condition=condition, split=split, dialect=dialect, **options)
    )
