"""GUI tasks as Gymnasium environments: pixels in, clicks and keys out, one terminal reward.

Importing this package registers an environment for each version of each family.
"""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

import gymnasium

from pixelgym_env.actions import KEYS, InvalidAction, click, key, noop
from pixelgym_env.backends import BackendError
from pixelgym_env.desktop_actions import (
    chord,
    double_click,
    drag,
    finish,
    hover,
    right_click,
    scroll,
    type_text,
)
from pixelgym_env.tasks.catalog import FAMILIES

__all__ = [
    "KEYS",
    "SUITES",
    "TASKS",
    "BackendError",
    "InvalidAction",
    "chord",
    "click",
    "double_click",
    "drag",
    "finish",
    "hover",
    "key",
    "noop",
    "right_click",
    "scroll",
    "type_text",
]


def _env_ids(names: Iterable[str]) -> Mapping[str, str]:
    return MappingProxyType({name: FAMILIES.entries[name].env_id for name in names})


TASKS = _env_ids(FAMILIES.all)
"""The Gymnasium id of each classic family and each plug-in, by name."""
SUITES = MappingProxyType({suite: _env_ids(names) for suite, names in FAMILIES.suites.items()})
"""The same ids for each of our suites, by the suite's name."""


def _register(
    env_id: str, maker: str = "PixelEnv", nondeterministic: bool = False, **kwargs: str
) -> None:
    # The environment enforces order itself, and both default wrappers would slow every step.
    gymnasium.register(
        env_id,
        entry_point=f"pixelgym_env.env:{maker}",
        nondeterministic=nondeterministic,
        kwargs=kwargs,
        order_enforce=False,
        disable_env_checker=True,
    )


for _name, _env_id in _env_ids(FAMILIES).items():
    _register(_env_id, task=_name)
# A plug-in may have either of these ids.
if "PixelGym/Web-v0" not in gymnasium.registry:
    _register("PixelGym/Web-v0", "web_env", nondeterministic=True)
if "PixelGym/Form-v0" not in gymnasium.registry:
    _register("PixelGym/Form-v0", task="form.schema.json")
