"""What a browser draws outside its pages, and so leaves out of screenshots: dialogs and tabs.

The host draws them, and says what a click meets.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from pixelgym_env.actions import Click, Input, Point, Viewport
from pixelgym_env.backends import Frame
from pixelgym_env.backends.native import sprites
from pixelgym_env.ui.fonts import Font
from pixelgym_env.ui.page import Rect

STRIP_HEIGHT = 30
_FONT = Font("jetbrains-regular", 15, any_text=True)
_INK, _PAPER, _GREY, _EDGE, _ACCENT, _SELECTED = (
    0x1F2328, 0xFFFFFF, 0xDDE1E6, 0x8C959F, 0x1F5FBF, 0xBBD6FB,
)  # fmt: skip
_MARGIN, _ROW, _MOST_LINES, _TAB_WIDTH, _DIALOG_WIDTH = 12, 30, 12, 220, 480


@dataclass
class Dialog:
    """An alert, a confirmation or a prompt, with what has been typed in it."""

    kind: str
    message: str
    text: str = ""
    is_selected: bool = True
    focus: str = "OK"

    def take(self, user_input: Input, viewport: Viewport) -> bool | None:
        """Apply a click or a key. Returns whether the dialog is accepted, or None if it stays."""
        boxes = self._boxes(viewport)
        match user_input:
            case Click(at, "left") | (Point() as at):
                if "field" in boxes and boxes["field"].holds(at):
                    self.focus, self.is_selected = "OK", getattr(user_input, "count", 1) > 1
                buttons = boxes.keys() & {"OK", "Cancel"}
                return next((name == "OK" for name in buttons if boxes[name].holds(at)), None)
            case "Escape":
                return False
            case "Enter":
                return self.focus == "OK"
            case " " if self.kind != "prompt" or self.focus == "Cancel":
                return self.focus == "OK"
            case "Tab" | "Shift+Tab" if "Cancel" in boxes:
                self.focus = "Cancel" if self.focus == "OK" else "OK"
            case "Ctrl+A" | "End" | "ArrowRight":
                self.is_selected = user_input == "Ctrl+A"
            case "Backspace" | "Delete" if self.is_selected:
                self.text = ""
            case "Backspace":
                self.text = self.text[:-1]
            case str() if len(user_input) == 1:
                self.text = ("" if self.is_selected else self.text) + user_input
                self.is_selected = False
        return None

    def draw(self, frame: Frame, viewport: Viewport) -> None:
        boxes = self._boxes(viewport)
        frame[: viewport[1]] -= frame[: viewport[1]] // 3
        _panel(frame, box := boxes["dialog"], _PAPER, _EDGE)
        _lines(frame, self._lines(viewport), box, _INK, _PAPER)
        if field := boxes.get("field"):
            _panel(frame, field, _PAPER, _ACCENT)
            shown = self.text[-((field.w - 2 * _MARGIN) // _FONT.width(" ") - 1) :]
            is_marked = self.is_selected and bool(shown)
            _label(
                frame,
                shown + "|" * (not is_marked),
                field,
                _INK,
                _SELECTED if is_marked else _PAPER,
            )
        for name in boxes.keys() & {"OK", "Cancel"}:
            ink, paper = (_PAPER, _ACCENT) if name == self.focus else (_INK, _GREY)
            _panel(frame, boxes[name], paper, _EDGE)
            _label(frame, name.center(6), boxes[name], ink, paper)

    def _lines(self, viewport: Viewport) -> list[str]:
        leaving = "Leave this page? Your changes may not be saved."
        text = leaving if self.kind == "beforeunload" else self.message
        return _wrapped(text, min(_DIALOG_WIDTH, viewport[0]))[:_MOST_LINES]

    def _boxes(self, viewport: Viewport) -> dict[str, Rect]:
        width, boxes = min(_DIALOG_WIDTH, viewport[0]), {}
        left, top = (viewport[0] - width) // 2, viewport[1] // 8
        y = top + len(self._lines(viewport)) * _FONT.height + 2 * _MARGIN
        if self.kind == "prompt":
            boxes["field"] = Rect(left + _MARGIN, y, width - 2 * _MARGIN, _ROW)
            y += _ROW + _MARGIN
        button = 6 * _FONT.width(" ") + 2 * _MARGIN
        for place, name in enumerate(["OK"] if self.kind == "alert" else ["OK", "Cancel"], 1):
            boxes[name] = Rect(left + width - place * (button + _MARGIN), y, button, _ROW)
        return boxes | {"dialog": Rect(left, top, width, y + _ROW + _MARGIN - top)}


def tab_boxes(count: int, strip: Rect) -> list[tuple[Rect, Rect]]:
    """Each tab's box in the strip, and the box of its close button."""
    width = min(_TAB_WIDTH, strip.w // count)
    tabs = (Rect(place * width, strip.y, width, strip.h) for place in range(count))
    return [(tab, Rect(tab.x + tab.w - _ROW, tab.y, _ROW, tab.h)) for tab in tabs]


def draw_tabs(frame: Frame, titles: Sequence[str], active: int, strip: Rect) -> None:
    _panel(frame, strip, _GREY, _EDGE)
    for place, (tab, closer) in enumerate(tab_boxes(len(titles), strip)):
        _panel(frame, tab, paper := _PAPER if place == active else _GREY, _EDGE)
        title = Rect(tab.x, tab.y, tab.w - _MARGIN, tab.h)
        _label(frame, titles[place] or "Untitled", title, _INK, paper)
        _label(frame, "x", Rect(closer.x - 2, closer.y, closer.w + _MARGIN, closer.h), _INK, paper)


def banner_height(instruction: str, viewport: Viewport) -> int:
    height = len(_wrapped(instruction, viewport[0])) * _FONT.height + 2 * _MARGIN
    if 2 * height > viewport[1]:
        raise ValueError("the instruction is too long for a banner; use instruction='text'")
    return height


def draw_banner(frame: Frame, instruction: str, box: Rect) -> None:
    _panel(frame, box, _ACCENT, _ACCENT)
    _lines(frame, _wrapped(instruction, box.w), box, _PAPER, _ACCENT)


def _wrapped(text: str, width: int) -> list[str]:
    columns = (width - 2 * _MARGIN) // _FONT.width(" ")
    return [row for line in text.splitlines() for row in textwrap.wrap(line, columns) or [""]]


def _panel(frame: Frame, box: Rect, paper: int, edge: int) -> None:
    region = frame[box.y : box.y + box.h, box.x : box.x + box.w]
    region[:], region[1:-1, 1:-1] = list(edge.to_bytes(3)), list(paper.to_bytes(3))


def _lines(frame: Frame, lines: Sequence[str], box: Rect, ink: int, paper: int) -> None:
    for number, line in enumerate(lines):
        row = Rect(box.x, box.y + _MARGIN + number * _FONT.height, box.w, _FONT.height)
        _label(frame, line, row, ink, paper)


def _label(frame: Frame, text: str, box: Rect, ink: int, paper: int) -> None:
    drawn = sprites.line(_FONT.fit(text, box.w - 2 * _MARGIN), _FONT, ink, paper)
    top, left = box.y + (box.h - len(drawn)) // 2, box.x + _MARGIN
    region = frame[top : top + len(drawn), left : left + drawn.shape[1]]
    region[:] = drawn[: region.shape[0], : region.shape[1]]
