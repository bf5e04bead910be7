"""The native backend: no browser, and the same pixels on every host."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pixelgym_env.actions import BasicInput, Input, points_of
from pixelgym_env.backends import Frame, Response
from pixelgym_env.backends.native import kit_canvas, repainting
from pixelgym_env.backends.native.behaviour import respond
from pixelgym_env.backends.native.paint import paint, paint_menu, paint_text
from pixelgym_env.ui.controls import Controls, open_select
from pixelgym_env.ui.hits import Hit, hit_at
from pixelgym_env.ui.kit.scene import Layer, Scene, Target
from pixelgym_env.ui.page import Area, Field, Item, Page
from pixelgym_env.ui.text_view import TextView

RENDERER_VERSION = 1
"""This number is raised whenever the same page would be painted with different pixels."""


class NativeBackend:
    """This backend paints only when a frame is asked for, and then only what has changed."""

    _page: Page
    _controls: Controls
    _text_view: TextView | None
    """The host's selection and scrolling of text, which only the desktop actions have."""
    _painted: tuple[Page, Controls, TextView | None] | None
    """What the canvas shows."""
    _stale_by_ids: dict[frozenset[str | None], Sequence[Item]]
    """For the painted page, what to paint when the controls with these ids change."""
    _scene: Scene | None = None
    """What the office shows, in place of a page."""
    _painted_layers: Sequence[Layer] | None

    def __init__(self) -> None:
        self.close()

    def show(self, page: Page, controls: Controls) -> None:
        self._page, self._controls, self._text_view = page, controls, None
        self._scene = None

    def display(self, page: Page, controls: Controls, text_view: TextView) -> None:
        self._page, self._controls, self._text_view = page, controls, text_view
        self._scene = None

    def present(self, scene: Scene) -> None:
        self._scene = scene

    def touch(self, gesture: Input) -> tuple[Target | None, ...]:
        assert self._scene
        return tuple(map(self._scene.target_at, points_of(gesture)))

    def deliver(self, gesture: Input) -> tuple[Hit | None, ...]:
        return tuple(hit_at(self._page, self._controls, each) for each in points_of(gesture))

    def send(self, given: BasicInput) -> Response:
        self._controls, events = respond(self._page, self._controls, given)
        return self._controls, events

    def frame(self, borrow: bool = False) -> Frame:
        """A borrowed frame may be the canvas itself, and so is valid only until the next input."""
        if self._scene:
            return self._scene_frame(self._scene, borrow)
        page, controls, view = shown = self._page, self._controls, self._text_view
        if self._painted != shown:
            for item in self._stale():
                if view and isinstance(item, Field | Area):
                    paint_text(self._canvas, item, controls, view, page.theme)
                else:
                    paint(self._canvas, item, controls, page.theme)
            self._painted = shown
        frame = self._canvas if borrow and controls.menu is None else self._canvas.copy()
        # An open menu is painted on the copy only, so that nothing needs repainting when it closes.
        if controls.menu is not None and (select := open_select(page, controls)):
            paint_menu(frame, select, controls.menu, page.theme)
        return frame

    def fork(self) -> "NativeBackend":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _canvas=self._canvas.copy())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves the canvas out, and the next frame paints it again."""
        blank = {"_canvas": np.empty((0, 0, 3), np.uint8), "_painted": None}
        return vars(self) | blank | {"_painted_layers": None}

    def close(self) -> None:
        self._canvas: Frame = np.empty((0, 0, 3), np.uint8)
        self._painted = self._painted_layers = None

    def forget_painting(self) -> None:
        """Let go of the scene that the canvas shows. The next frame is painted in full."""
        self._painted_layers = None

    def _scene_frame(self, scene: Scene, borrow: bool) -> Frame:
        painted, self._painted, self._painted_layers = self._painted_layers, None, None
        if self._canvas.shape[1::-1] != scene.viewport:
            self._canvas, painted = np.empty((*scene.viewport[::-1], 3), np.uint8), None
        frame = kit_canvas.render(scene, self._canvas, painted, borrow)
        self._painted_layers = scene.layers
        return frame

    def _stale(self) -> Sequence[Item]:
        """The items to paint, in order, to bring the canvas up to date."""
        page, painted = self._page, self._painted
        # If painting raises, the canvas is left half done and must be painted in full next time.
        self._painted = self._painted_layers = None
        if self._canvas.shape[1::-1] != page.viewport:
            self._canvas, painted = np.empty((*page.viewport[::-1], 3), np.uint8), None
        if painted is None or painted[0] is not page:
            self._stale_by_ids = {}
        if painted is None:
            return page.items
        before, ids = painted[0], repainting.changed_ids(painted[1], self._controls)
        if painted[2] is not self._text_view:
            ids |= repainting.scrolled_ids(painted[2], self._text_view)
        if before is not page:
            return repainting.on_new_page(before, page, ids)
        if ids not in self._stale_by_ids:
            self._stale_by_ids[ids] = repainting.on_same_page(page, ids)
        return self._stale_by_ids[ids]
