"""Privileged scripts for MiniWoB++: they read the DOM, which no agent can.

Each yields the moves of an episode. With `wins` false, it makes one mistake.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

Move = list[Any]
Moves = Iterator[Move]


class Dom:
    def __init__(self, page: Any, instruction: str) -> None:
        self.page, self.instruction = page, instruction
        self.quoted: list[str] = re.findall(r'"(.*?)"', instruction)

    def at(self, selector: str, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        box = self.page.locator(selector).first.bounding_box()
        return int(box["x"] + box["width"] * across), int(box["y"] + box["height"] * down)

    def texts(self, selector: str) -> list[str]:
        return [each.strip() for each in self.page.locator(selector).all_text_contents()]

    def click(self, selector: str) -> Move:
        return ["click", *self.at(selector)]

    def fill(self, selector: str, text: str) -> Moves:
        yield self.click(selector)
        yield ["type", text]

    def scroll_to_end(self, selector: str, direction: int) -> Moves:
        height = self.page.locator(selector).evaluate("area => area.scrollHeight")
        yield ["scroll", *self.at(selector), direction * (height // 120 + 1)]


def click_test_2(dom: Dom, wins: bool) -> Moves:
    yield dom.click("#subbtn" if wins else "#subbtn2")


def click_button_sequence(dom: Dom, wins: bool) -> Moves:
    yield from map(dom.click, ["#subbtn", "#subbtn2"][:: 1 if wins else -1])


def click_link(dom: Dom, wins: bool) -> Moves:
    place = [each == dom.quoted[0] for each in dom.texts(".alink")].index(wins)
    yield dom.click(f".alink >> nth={place}")


def click_tab(dom: Dom, wins: bool) -> Moves:
    number = int(dom.instruction[-2])
    yield dom.click(f"a[href='#tabs-{number if wins else number % 3 + 1}']")


def click_option(dom: Dom, wins: bool) -> Moves:
    place = [each == dom.instruction.split()[1] for each in dom.texts("label")].index(wins)
    yield from map(dom.click, [f"label input >> nth={place}", "#subbtn"])


def click_checkboxes(dom: Dom, wins: bool) -> Moves:
    """Among many boxes, one that is wrong still earns part of MiniWoB++'s own reward."""
    named = re.findall(r"\w+", dom.instruction)[1:-3]
    for place, label in enumerate(dom.texts("label")):
        if (label in named) == (wins or place > 0):
            yield dom.click(f"label input >> nth={place}")
    yield dom.click("#subbtn")


def _entering(selector: str, text: Callable[[Dom], str]) -> Callable[[Dom, bool], Moves]:
    def script(dom: Dom, wins: bool) -> Moves:
        yield from dom.fill(selector, text(dom) + "1" * (not wins))
        yield dom.click("#subbtn")

    return script


def _table_value(dom: Dom) -> str:
    cells = dom.texts("td")
    return cells[cells.index(dom.texts("#query .bold")[0]) + 1]


def _arithmetic(dom: Dom) -> str:
    first, sign, second = dom.texts("#math-problem")[0].split()[:3]
    a, b = int(first), int(second)
    return str({"+": a + b, "-": a - b, "x": a * b}[sign])


def enter_password(dom: Dom, wins: bool) -> Moves:
    yield from dom.fill("#password", dom.quoted[0])
    yield from dom.fill("#verify", dom.quoted[0][: None if wins else -1])
    yield dom.click("#subbtn")


def login_user(dom: Dom, wins: bool) -> Moves:
    yield from dom.fill("#username", dom.quoted[not wins])
    yield from dom.fill("#password", dom.quoted[wins])
    yield dom.click("#subbtn")


def drag_box(dom: Dom, wins: bool) -> Moves:
    yield ["drag", *dom.at("#draggableSmall"), *dom.at("#draggableLarge", 0.5 if wins else 0.1)]
    yield dom.click("#subbtn")


def _dragging(selector: str) -> Callable[[Dom, bool], Moves]:
    def script(dom: Dom, wins: bool) -> Moves:
        ways = {" left": (-1, 0), " right": (1, 0), " up": (0, -1), " down": (0, 1)}
        dx, dy = next(way for word, way in ways.items() if word in dom.instruction)
        (x, y), far = dom.at(selector), 16 if wins else -16
        yield ["drag", x, y, x + dx * far, y + dy * far]
        yield dom.click("#subbtn")

    return script


def drag_items(dom: Dom, wins: bool) -> Moves:
    """The seed must ask for a numbered position. Dropping an item where it was loses."""
    _, name, _, _, position, _ = dom.instruction.split()
    start, end = dom.texts("li").index(name), int(position[0]) - 1
    target = dom.at(f"li >> nth={end if wins else start}", down=0.8 if end > start else 0.2)
    yield ["drag", *dom.at(f"li >> nth={start}"), *target]


def resize_textarea(dom: Dom, wins: bool) -> Moves:
    x, y = dom.at(".ui-resizable-se")
    far = 16 if ("larger" in dom.instruction) == wins else -16
    yield ["drag", x, y, x + far, y + far]
    yield dom.click("#submit")


def highlight_text(dom: Dom, wins: bool) -> Moves:
    x, y = dom.at("#randomText", 0, 0)
    end = dom.at("#randomText", 0.99, 0.9) if wins else (x + 16, y + 5)
    yield ["drag", x, y + 5, *end]
    yield dom.click("#subbtn")


def scroll_text(dom: Dom, wins: bool) -> Moves:
    yield from dom.scroll_to_end("#text-area", 1)
    word = dom.texts("#text-area")[0].split()[-1].strip(".")
    yield from dom.fill("#answer-input", word if wins else word[:-1] + "1")
    yield dom.click("#subbtn")


def scroll_text_2(dom: Dom, wins: bool) -> Moves:
    yield from dom.scroll_to_end("#text-area", 1 if ("bottom" in dom.instruction) == wins else -1)
    yield dom.click("#subbtn")


def sign_agreement(dom: Dom, wins: bool) -> Moves:
    yield from dom.scroll_to_end("#text-area", 1)
    if dom.quoted:
        yield from dom.fill("#name", dom.quoted[0])
    yield dom.click("#agree" if ("Agree" in dom.quoted) == wins else "#cancel")


def click_scroll_list(dom: Dom, wins: bool) -> Moves:
    """The seed must ask for one item."""
    asked = dom.instruction.removeprefix("Select ").partition(" from the scroll list")[0]
    fitting = [n for n, each in enumerate(dom.texts("option")) if (each == asked) == wins]
    option = f"option >> nth={fitting[-1]}"
    if dom.at(option, down=1)[1] > dom.at("select", down=1)[1]:
        yield ["scroll", *dom.at("select"), 1]
    yield from map(dom.click, [option, "button"])


SCRIPTS: dict[str, Callable[[Dom, bool], Moves]] = {
    "click-test-2": click_test_2,
    "click-button-sequence": click_button_sequence,
    "click-link": click_link,
    "click-tab": click_tab,
    "click-option": click_option,
    "click-checkboxes": click_checkboxes,
    "click-checkboxes-large": click_checkboxes,
    "enter-text": _entering("#tt", lambda dom: dom.quoted[0]),
    "read-table": _entering("#tt", _table_value),
    "simple-arithmetic": _entering("#math-answer", _arithmetic),
    "enter-password": enter_password,
    "login-user": login_user,
    "drag-box": drag_box,
    "drag-items": drag_items,
    "drag-circle": _dragging("circle"),
    "drag-single-shape": _dragging(".black-shape"),
    "resize-textarea": resize_textarea,
    "highlight-text": highlight_text,
    "scroll-text": scroll_text,
    "scroll-text-2": scroll_text_2,
    "sign-agreement": sign_agreement,
    "click-scroll-list": click_scroll_list,
}
