"""The world in which each kind of family is played."""

from collections.abc import Callable

from pixelgym_env.actions import Viewport
from pixelgym_env.backends import Backend, GestureBackend, SceneBackend
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.backends.web import WebBackend
from pixelgym_env.task import Draw, Family
from pixelgym_env.tasks.catalog import ListedFamily
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.tasks.office.template import OfficeTask
from pixelgym_env.tasks.web import WebFamily
from pixelgym_env.worlds.browser import BrowserWorld
from pixelgym_env.worlds.desktop import DesktopWorld
from pixelgym_env.worlds.office import OfficeWorld
from pixelgym_env.worlds.program import ProgramWorld
from pixelgym_env.worlds.task_world import TaskWorld


def open_world(
    family: ListedFamily,
    draw: Callable[[int], Draw],
    template: str | None,
    actions: str,
    backend: Backend,
    viewport: Viewport,
    has_banner: bool,
) -> TaskWorld:
    """A world that is yet to be reset. Raises `TypeError` if the backend cannot show it."""
    if isinstance(family, WebFamily):
        if not isinstance(backend, NativeBackend | WebBackend):
            raise TypeError("a web task runs in a Chromium of its own; leave out backend")
        return BrowserWorld(family, backend, viewport, has_banner)
    lacking = f"which {type(backend).__name__} lacks; add them"
    if isinstance(family, OfficeFamily):
        if not isinstance(backend, SceneBackend):
            raise TypeError(
                f"the office needs a backend with present and touch (SceneBackend), {lacking}, "
                'or use backend="native"'
            )

        def generate(seed: int) -> OfficeTask:
            return family.generate(draw(seed), template, actions)

        return OfficeWorld(generate, backend, viewport, has_banner, actions)
    assert isinstance(family, Family)
    if actions == "desktop" and not isinstance(backend, GestureBackend):
        raise TypeError(
            f'actions="desktop" needs a backend with display and deliver, {lacking}, '
            'or use actions="basic"'
        )
    kind = DesktopWorld if actions == "desktop" else ProgramWorld
    return kind(lambda seed: family.generate(draw(seed)), backend, viewport, has_banner)
