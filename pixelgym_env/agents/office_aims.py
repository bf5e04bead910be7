"""The office's goals as sentences. A sentence names the kind of work, and none of its values."""

import re

from pixelgym_env.planning.office.oracle import Oracle
from pixelgym_env.tasks.office.app import Command, See
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.tasks.office.twists import Strip

_READING = {
    "mail": "find and read the mail about this",
    "files": "look at the files",
    "sheets": "read the workbook",
    "writer": "read the document",
    "slides": "look through the slides",
    "calendar": "check the calendar",
    "crm": "look up the customer records",
    "orders": "look up the shop's records",
    "board": "look at the cards",
    "settings": "check the settings",
}
_DOING = {
    "AddComment": "add a comment",
    "Adjust": "adjust the stock",
    "CopyTo": "make the copy",
    "Describe": "write the description",
    "Empty": "empty the folder",
    "Enter": "fill in a cell",
    "InsertLines": "insert rows or columns",
    "DeleteLines": "delete rows or columns",
    "Join": "join the network",
    "Leave": "leave the network",
    "MakeDefault": "change the default",
    "MarkPaid": "mark what has been paid",
    "NewBook": "start a workbook",
    "NewDeck": "start a deck",
    "NewDocument": "start a document",
    "NewLabel": "make a label",
    "Purge": "delete for good",
    "Readdress": "change the address",
    "Replace": "replace the text",
    "ReplaceAll": "replace the text everywhere",
    "Reply": "reply to the comment",
    "Resolve": "deal with the comment",
    "Respond": "answer the invitation",
    "Send": "write and send the message",
    "Set": "change the setting",
    "SetDue": "set the due date",
    "SetParagraphs": "format the paragraphs",
    "Tick": "update the checklist",
    "Type": "edit the text",
    "WriteCheck": "write a checklist item",
}
"""The commands whose class names do not make a phrase by rule."""
_PARTS = {"sheets": "cells", "writer": "text", "slides": "shapes"}
"""What a command acts on in the applications whose records are whole files."""


def in_words(oracle: Oracle, desktop: Desktop) -> str:
    """What the oracle's latest input was for."""
    goal, ending = oracle.goal, desktop.task.ending
    if oracle.is_undoing:
        return "The last change is not one that the task asks for, so I undo it."
    if isinstance(goal, See):
        if isinstance(goal.subject, Strip):
            return "I check for a notice above the page."
        return f"I need to {_READING.get(goal.app, 'look this up')}."
    if goal:
        return f"Now I {_doing(goal, oracle)}."
    if ending.impossible:
        return "Given what I have found, the task cannot be done as asked."
    return (
        "I can now work out the answer." if ending.answer else "Everything that was asked is done."
    )


def _doing(command: Command, oracle: Oracle) -> str:
    if phrase := _DOING.get(type(command).__name__):
        return phrase
    verb, *rest = _words(type(command))
    if rest or command.app in _PARTS:
        return f"{verb} the {' '.join(rest) or _PARTS[command.app]}"
    at = next(at for at, each in enumerate(oracle.goals) if each is command)
    kinds = [
        each.kind
        for each in oracle.progress.stores[at + 1].changes_since(oracle.progress.stores[at])
    ]
    kind = max(kinds, key=kinds.count, default=None)
    if not kind:
        return f"{verb} it"
    return f"{verb} the {' '.join(_words(kind))}{'s' * (len(getattr(command, 'keys', ())) > 1)}"


def _words(kind: type) -> list[str]:
    return [each.lower() for each in re.findall(r"[A-Z][a-z]*|[a-z]+", kind.__name__)]
