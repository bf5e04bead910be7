"""What the dialogs share: reading typed numbers, and a dialog that ends in a command."""

import re
from collections.abc import Callable, Sequence

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.orders.actions import Desk
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.choices import Select
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Say
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.layout import Column
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.sketch import Widget

LABELS = 112
_WHOLE = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"


def words(inputs: Inputs, name: str) -> str:
    return " ".join(inputs.text(name).split())


def whole(inputs: Inputs, name: str, blank: int | None = None) -> int:
    """Raises `Refused` unless the field holds a whole number, or is empty and `blank` is given."""
    if not (text := words(inputs, name)) and blank is not None:
        return blank
    if not (found := re.fullmatch(rf"\+?{_WHOLE}(?:\.0*)? ?%?", text, re.ASCII)):
        raise Refused(f"Type the {name} as a whole number, such as 12.")
    return int(found[1].replace(",", ""))


def cents(inputs: Inputs, name: str, blank: int | None = None) -> int:
    if not (text := words(inputs, name)) and blank is not None:
        return blank
    if not (found := re.fullmatch(rf"\$? ?{_WHOLE}(?:\.(\d?\d?))?", text, re.ASCII)):
        raise Refused(f"Type the {name} as an amount of money, such as 12.50.")
    return 100 * int(found[1].replace(",", "")) + int((found[2] or "").ljust(2, "0"))


def field(label: str, value: str = "", hint: str = "") -> Widget:
    """A line of a form. The field's id is its label in lower case."""
    return labelled(label, Field(label.lower(), label, value, hint), LABELS)


def choice(label: str, options: Sequence[str], value: str = "") -> Widget:
    return labelled(label, Select(label.lower(), label, options, value or "Choose…"), LABELS)


def submitting(desk: Desk, make: Callable[[Inputs], Command], said: str) -> Effect:
    """Do the command that the fields amount to, and close the dialog. `make` may refuse."""

    def submit(inputs: Inputs) -> Effect:
        try:
            return Do(make(inputs), desk.route, said)
        except Refused as refusal:
            return Say(str(refusal), is_error=True)

    return Given(submit)


def form(
    desk: Desk,
    title: str,
    rows: Sequence[Widget | bool | None],
    verb: str,
    make: Callable[[Inputs], Command],
    said: str,
    is_dangerous: bool = False,
) -> Dialog:
    back, style = Go(desk.route), "danger" if is_dangerous else "primary"
    buttons = [
        Button("Go back" if is_dangerous else "Cancel", back),
        Button(verb, submitting(desk, make, said), style),
    ]
    return Dialog(title, Column(*rows, gap=8), buttons, back, 470)
