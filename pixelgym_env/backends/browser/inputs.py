"""An agent's input as a person's mouse and keyboard would give it to a page that we do not know."""

from typing import TYPE_CHECKING

from pixelgym_env.actions import Drag, Input, Wheel
from pixelgym_env.backends.web import playwright_input
from pixelgym_env.chords import split_chord

if TYPE_CHECKING:
    from playwright.async_api import Page

NOTCH_PIXELS = 120
_DRAG_MOVES = 8
_NOT_ON_THE_KEYBOARD = ("BrowserBack", "BrowserForward", *(f"F{n}" for n in range(13, 25)))


async def send(page: "Page", user_input: Input) -> None:
    match user_input:
        case Drag(at, to):
            # A page starts a drag only after the pointer has moved a little, and then follows it.
            await page.mouse.move(*at)
            await page.mouse.down()
            await page.mouse.move(*to, steps=_DRAG_MOVES)
            await page.mouse.up()
        case Wheel(at, dy, dx):
            await page.mouse.move(*at)
            await page.mouse.wheel(dx * NOTCH_PIXELS, dy * NOTCH_PIXELS)
        case str() if len(user_input) == 1:
            await page.keyboard.type(user_input)
        case str():
            held, key = split_chord(user_input)
            # A chord names a letter in capitals, but a page gets a capital only with Shift.
            key = key.lower() if len(key) == 1 and "Shift" not in held else key
            if key not in _NOT_ON_THE_KEYBOARD:
                await page.keyboard.press("+".join((*held, key)).replace("Ctrl", "ControlOrMeta"))
        case _:
            await playwright_input.send(page, user_input, is_host_owned=True)
