"""A dialect is a model family's reply syntax, for reading and writing, and its coordinate space."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from pixelgym_env.actions import (
    Click,
    Drag,
    Finish,
    Hover,
    Input,
    Point,
    Typing,
    Viewport,
    Wheel,
    as_texts,
)
from pixelgym_env.chat import endings
from pixelgym_env.chat.calls import function_call
from pixelgym_env.chat.loose_json import Fields
from pixelgym_env.chat.scrolls import USUAL_NOTCHES, Notches
from pixelgym_env.chat.spaces import Space
from pixelgym_env.chat.spelling import Function, Press, Spelling, schemas
from pixelgym_env.chat.thoughts import Form, Thought, before_actions
from pixelgym_env.chat.verbs import Call
from pixelgym_env.chords import split_chord
from pixelgym_env.desktop_actions import BUTTONS

__all__ = ["Dialect", "Function", "Press", "Spelling", "in_words"]

_PROSE = ""
"""The name of the function that stands for final prose. Its one argument is `text`."""
_SEPARATORS = {" ": "space", "+": "plus", "-": "minus"}
_SCREEN = (1024, 768)
"""The screen to which the examples' scrolls refer."""


@dataclass(frozen=True)
class Dialect:
    space: Space
    read: Callable[[str], list[Call]]
    """Reads the calls in a reply's text."""
    read_object: Callable[[Fields], list[Call]]
    """Reads the calls in an object of `name` and `arguments`, as a function call gives them."""
    spelling: Spelling
    render: Callable[[list[Function]], str]
    batching: str
    """A sentence that says how to send several actions."""
    y_first: bool = False
    """Whether a bare pair of numbers has y first."""
    ends_with_prose: bool = False
    """Whether the maker's own loop takes a reply with no call as the end of the task."""
    extras: Mapping[str, Function] = field(default_factory=dict, hash=False)
    """Further actions that the desktop prompt shows, each under a few words that describe it."""
    scrolls_the_page: bool = False
    """Whether a scroll with no point means the page, and not what is under the pointer."""
    absent_reply: str | None = None
    """What the maker's model says when it is asked to point at something that is not there."""
    with_thought: Form = before_actions
    """Puts a thought into a reply that `render` has written."""

    def spell(self, inputs: Sequence[Input], image: Viewport, viewport: Viewport) -> list[Function]:
        """Write inputs as this dialect's functions. Consecutive characters become one text.

        Raises `ValueError` for an input that the dialect has no way to write.
        """
        if self.ends_with_prose and len(inputs) == 1 and isinstance(only := inputs[0], Finish):
            prose = endings.as_prose(only)
            if prose:
                return [(_PROSE, {"text": prose})]
        functions = []
        for user_input in as_texts(inputs):
            if not (written := self._spell_one(user_input, image, viewport)):
                words = in_words(user_input)
                raise ValueError(f"the dialect cannot write {words}; use another dialect")
            functions += written
        return functions

    def _spell_one(self, user_input: Input, image: Viewport, viewport: Viewport) -> list[Function]:
        def place(point: Point) -> tuple[float, float]:
            return self.space.from_screen(point, image, viewport)

        spelling = self.spelling
        match user_input:
            case Point():
                return [spelling.click(*place(user_input))]
            case Click(at, button, count, modifiers):
                return spelling.other_click(*place(at), Press(button, count, modifiers))
            case Wheel(at, dy, dx):
                return spelling.scroll(*place(at), Notches(dy, dx, viewport))
            case Drag(at, to):
                return spelling.drag(*place(at), *place(to))
            case Hover(at):
                return spelling.hover(*place(at))
            case Finish(answer, impossible):
                return spelling.finish(answer, impossible)
            case Typing(text) if text:
                return [spelling.type(text)]
            case str():
                held, key = split_chord(user_input)
                return [spelling.key("+".join((*held, _SEPARATORS.get(key, key))))]
        return [spelling.wait]

    def reply(
        self, functions: list[Function], as_calls: bool, thought: Thought | None = None
    ) -> str | dict[str, Any]:
        """The functions as a reply: text, or with `as_calls` an assistant message of calls."""
        if functions and functions[0][0] == _PROSE:
            prose = str(functions[0][1]["text"])
            return before_actions(thought, prose) if thought else prose
        if not as_calls:
            text = self.render(functions)
            return self.with_thought(thought, text) if thought else text
        calls = [function_call(f"call{n}", *function) for n, function in enumerate(functions)]
        return {"role": "assistant", "content": thought and thought.prose, "tool_calls": calls}

    def examples(self, batch: bool = True) -> list[Function]:
        """A click, a text, a key and a wait."""
        spelling, text = self.spelling, "some text" if batch else "a"
        click = spelling.click(*self.space.example)
        return [click, spelling.type(text), spelling.key("Tab"), spelling.wait]

    def desktop_examples(self) -> dict[str, list[Function]]:
        """An example of each desktop action that the dialect has, under words that describe it."""
        spelling, (x, y) = self.spelling, self.space.example
        click, text, _, wait = self.examples()
        examples = {
            "Click": [click],
            "Double-click": spelling.other_click(x, y, Press("left", 2, ())),
            "Triple-click": spelling.other_click(x, y, Press("left", 3, ())),
            "Right-click": spelling.other_click(x, y, Press("right", 1, ())),
            "Click with Shift held": spelling.other_click(x, y, Press("left", 1, ("Shift",))),
            "Move the pointer": spelling.hover(x, y),
            "Drag": spelling.drag(x, y, y, x),
            "Scroll down": spelling.scroll(x, y, Notches(USUAL_NOTCHES, 0, _SCREEN)),
            "Scroll right": spelling.scroll(x, y, Notches(0, USUAL_NOTCHES, _SCREEN)),
            "Type": [text],
            "Press a key, or keys together": [spelling.key("Ctrl+A")],
            "Wait": [wait],
            **{words: [function] for words, function in self.extras.items()},
        }
        if not self.ends_with_prose:
            examples |= {
                "Finish": spelling.finish(None, False),
                "Finish with an answer": spelling.finish("the answer", False),
                "Finish a task that cannot be done": spelling.finish(None, True),
            }
        return {words: functions for words, functions in examples.items() if functions}

    def tools(self, actions: str = "basic") -> list[dict[str, Any]]:
        """A name, description and JSON schema for each function, inferred from examples."""
        if actions == "basic":
            return schemas(self.examples())
        shown = [each for functions in self.desktop_examples().values() for each in functions]
        for press in product(BUTTONS, (1, 2, 3), ((), ("Shift",))):
            shown += self.spelling.other_click(*self.space.example, Press(*press))
        return schemas(
            shown if self.ends_with_prose else [*shown, *self.spelling.finish("a", True)]
        )


def in_words(user_input: Input) -> str:
    """An input that a dialect cannot write, for an error message."""
    match user_input:
        case Click(_, button, count, modifiers):
            kind = ("", "double ", "triple ")[count - 1] + (
                "" if button == "left" else f"{button} "
            )
            return f"a {kind}click" + (f" with {'+'.join(modifiers)} held" if modifiers else "")
        case Wheel(dx=dx):
            return "a sideways scroll" if dx else "a scroll"
        case Finish(answer, impossible):
            given = "no answer" if answer is None else "an answer"
            return f"a finish with {given}" + (" for an impossible task" if impossible else "")
        case Drag():
            return "a drag"
        case Hover():
            return "a move of the pointer"
    return "a click" if isinstance(user_input, Point) else reprlib.repr(user_input)
