"""The words that a model is sent. None of them depends on a task's seed."""

import json
from typing import Any, Literal

from pixelgym_env.actions import ActionSet, Viewport
from pixelgym_env.chat.dialect import Dialect, Function
from pixelgym_env.chat.endings import PROSE_RULE
from pixelgym_env.record import Turn

ONE_ACTION = "Send exactly one action in each reply: one click, one key, one character or one wait."
ONE_DESKTOP_ACTION = "Send exactly one action in each reply."
DROPPED_IMAGE = "(An earlier screenshot, no longer shown.)"
UNREADABLE_REPLY = "(A reply that was empty or too long.)"
CALL_DONE = "Done. The screenshot follows."
REFUSED = "Your reply was refused, and nothing changed"
ZOOMED = "The next image is the region, enlarged. Coordinates still refer to the whole screenshot."
ZOOM_DROPPED = (
    "A zoom was not shown, because another zoom or action followed it. Send one zoom, at the end "
    "of a reply."
)
MENU_CANNOT_SCROLL = "The scroll did nothing, because the open menu has no more options that way."
SCROLL_WITHHELD = (
    "The scroll did nothing, because the focused control would have changed its value. Click "
    "elsewhere first."
)
_ENDS_BY_ITSELF = "The episode ends by itself once the task is done; you cannot declare it done."
_ENDS_BY_FINISH = (
    "The episode ends when the application accepts your work, or when you finish. Finishing "
    "saves and submits nothing for you."
)
_ENDS_ON_THE_WEB = (
    "When you have done it, finish, with the answer if the task asks for one. The task is graded "
    "once. Finishing saves and submits nothing for you."
)
_BROWSER_KEYS = (
    "Alt+ArrowLeft goes back, and F5 reloads. When several tabs are open, they are listed along "
    "the bottom; Ctrl+Tab goes to the next, and Ctrl+W closes one. Other sites cannot be reached."
)
_OFFICE_RULES = (
    "Do exactly what is asked: any other change fails the task, unless you undo it. Looking "
    "around is harmless. Some tasks cannot be done; then change nothing, and say so as you finish."
)
_FINISH_BUTTON = (
    "the Finish button on the taskbar, whose dialog takes an answer or lets you say that the task "
    "cannot be done"
)
_OFFICE_DESKTOP = (
    "The mouse, the keyboard and the clipboard work as on any desktop. The taskbar opens every "
    "application; there is no terminal or web browser."
)
_WHERE_THE_TASK_IS = {
    "banner": "written in the coloured banner across the screen",
    "text": "given in the user's first message",
    "both": "given in the user's first message, and in the coloured banner across the screen",
}


def system_prompt(
    actions: ActionSet,
    dialect: Dialect,
    image: Viewport,
    batch: bool,
    tools: bool | Literal["builtin"],
    steps: int,
    instruction: str,
) -> str:
    ending = _ENDS_BY_ITSELF if actions.name == "basic" else _ENDS_BY_FINISH
    lead = (
        "You operate an application that you see only through screenshots. Your task is "
        f"{_WHERE_THE_TASK_IS[instruction]}. {ending}"
    )
    limits = (line.format(steps=steps) for line in actions.prompt_lines)
    return "\n".join([lead, *_how_to_reply(actions, dialect, image, batch, tools), *limits])


def office_prompt(
    actions: ActionSet,
    dialect: Dialect,
    image: Viewport,
    batch: bool,
    tools: bool | Literal["builtin"],
    steps: int,
    instruction: str,
) -> str:
    """The system prompt of the office, which names only the endings that the dialect has."""
    ways, limits = f"with {_FINISH_BUTTON}", list(actions.prompt_lines)
    if actions.name == "desktop":
        limits[0] = _OFFICE_DESKTOP
        if dialect.ends_with_prose or dialect.spelling.finish(None, False):
            ways = f"as shown below, or {ways}"
    lead = (
        "You operate an office computer that you see only through screenshots. Your task is "
        f"{_WHERE_THE_TASK_IS[instruction].replace('coloured ', '')}. {_OFFICE_RULES}\n"
        f"The task is graded once, when you finish it {ways}. Finishing does not save or send "
        "anything for you."
    )
    limits = [line.format(steps=steps) for line in limits]
    return "\n".join([lead, *_how_to_reply(actions, dialect, image, batch, tools), *limits])


def web_prompt(
    actions: ActionSet,
    dialect: Dialect,
    image: Viewport,
    batch: bool,
    tools: bool | Literal["builtin"],
    steps: int,
    instruction: str,
) -> str:
    is_basic = actions.name == "basic"
    lead = (
        "You operate a web application that you see only through screenshots. Your task is "
        f"{_WHERE_THE_TASK_IS[instruction]}. {_ENDS_BY_ITSELF if is_basic else _ENDS_ON_THE_WEB}"
    )
    limits = [line.format(steps=steps) for line in actions.prompt_lines]
    keys = [] if is_basic else [_BROWSER_KEYS]
    return "\n".join([lead, *_how_to_reply(actions, dialect, image, batch, tools), *keys, *limits])


def _how_to_reply(
    actions: ActionSet,
    dialect: Dialect,
    image: Viewport,
    batch: bool,
    tools: bool | Literal["builtin"],
) -> list[str]:
    is_basic = actions.name == "basic"
    several = "A reply may make several calls." if tools else dialect.batching
    one = ONE_ACTION if is_basic else ONE_DESKTOP_ACTION
    lines = [
        "",
        format_guide(dialect, image, batch, tools, actions.name),
        "",
        f"{several} They run in order, before the next screenshot." if batch else one,
    ]
    if tools != "builtin":
        lines.append("Put your actions at the end of the reply, with no words between them.")
    if dialect.ends_with_prose and not is_basic:
        lines.append(f"A reply with no action finishes the episode. {PROSE_RULE}")
    return lines


def format_guide(
    dialect: Dialect,
    image: Viewport,
    batch: bool,
    tools: bool | Literal["builtin"],
    actions: str = "basic",
) -> str:
    """The part of the system prompt that differs between dialects."""

    def shown(functions: list[Function]) -> str:
        calls = (f"{name} {json.dumps(arguments)}" for name, arguments in functions)
        return "\n".join(calls) if tools else dialect.render(functions)

    lead = "Act through function calls." if tools else "Reply in this format."
    if tools == "builtin":
        lines = ["Act through the computer tool."]
    elif actions == "basic":
        lines = [f"{lead} These click, type, press a key and wait:"]
        lines += [shown([each]) for each in dialect.examples(batch)]
    else:
        lines = [f"{lead} Here is an example of each action."]
        lines += [f"{words}:\n{shown(each)}" for words, each in dialect.desktop_examples().items()]
    return "\n".join([dialect.space.describe(image), *lines])


def opening(instruction: str | None, observation: dict[str, Any]) -> dict[str, Any]:
    """The first user message. It is one message, as some chat templates reject two in a row."""
    task = [] if instruction is None else [{"type": "text", "text": f"Task: {instruction}"}]
    return {"role": "user", "content": [*task, observation]}


def answer(reply: dict[str, Any], turn: Turn, observation: dict[str, Any]) -> list[dict[str, Any]]:
    """The messages that follow a reply: a result for each of its calls, then the observation.

    A refusal is the result of every call, and any other note is the result of only the last. The
    observation repeats the note, because `stateless` sends no results.
    """
    note = " ".join(filter(None, (turn.note, turn.zoom and ZOOMED)))
    if turn.refused:
        note = f"{REFUSED}: {turn.refused}."
    elif turn.unavailable:
        note = f"Nothing changed: {turn.unavailable}."
    earlier = note if turn.refused or turn.unavailable else CALL_DONE
    results = [
        {"role": "tool", "tool_call_id": call["id"], "content": earlier}
        for call in reply.get("tool_calls") or ()
    ]
    if results and note:
        results[-1]["content"] = note
    notes = [{"type": "text", "text": note}] if note else []
    return [*results, {"role": "user", "content": [*notes, observation]}]
