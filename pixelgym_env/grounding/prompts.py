"""The words that a model is sent with a grounding example."""

import json

from pixelgym_env.actions import Viewport
from pixelgym_env.chat.dialect import Dialect

_LEAD = "You are given a screenshot, and an instruction that names one control."
_OFFICE_LEAD = (
    "You are given a screenshot, and an instruction that means one target: a control, a cell or "
    "some text. What is scrolled out of view, or is in a menu or an application that is not open, "
    "is not on the screen."
)


def system_prompt(dialect: Dialect, marks: bool, tools: bool, is_office: bool = False) -> str:
    lead, noun = (_OFFICE_LEAD, "target") if is_office else (_LEAD, "control")
    if marks:
        return (
            f"{lead} Boxes on the screenshot carry numbered marks, each in the colour of its box. "
            f'Reply with the number of the {noun}\'s mark, as {{"mark": NUMBER}}. '
            f'If the {noun} is not on the screen, reply {{"mark": -1}}.'
        )
    name, arguments = click = dialect.examples()[0]
    shown = f"{name} {json.dumps(arguments)}" if tools else dialect.render([click])
    way = "as a function call" if tools else "in this format"
    return (
        f"{lead} Reply with one click on it, {way}:"
        f"\n{shown}\nIf the {noun} is not on the screen, give -1 for both coordinates."
    )


def request(instruction: str, dialect: Dialect, marks: bool, image: Viewport) -> str:
    """The user's message. It states the coordinate space, as a set's images may differ in size."""
    return instruction if marks else f"{dialect.space.describe(image)}\n{instruction}"
