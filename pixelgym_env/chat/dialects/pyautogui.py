"""The `pyautogui` dialect: Python calls with literal arguments, in pixels.

The calls are parsed and never run.
"""

import ast
import re
import reprlib
import textwrap
import warnings
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from pixelgym_env.actions import InvalidAction
from pixelgym_env.chat import reasoning
from pixelgym_env.chat.dialect import Dialect, Function, Press, Spelling
from pixelgym_env.chat.dialects import objects
from pixelgym_env.chat.gestures import NotRun, Unavailable
from pixelgym_env.chat.loose_json import MAX_DEPTH, Fields, Json, Number
from pixelgym_env.chat.scan import HALF_WIDTH, CutOff, Piece, last_batch
from pixelgym_env.chat.scrolls import Notches
from pixelgym_env.chat.spaces import PIXELS
from pixelgym_env.chat.spelling import while_held
from pixelgym_env.chat.verbs import Call

_FILE = "<pixelgym reply>"
warnings.filterwarnings("ignore", module=_FILE)

_MOST_CHARACTERS = 50_000
_SIGNATURES = {
    "click": ("x", "y", "clicks", "interval", "button", "duration"),
    "leftClick": ("x", "y", "interval", "duration"),
    "doubleClick": ("x", "y", "interval", "button", "duration"),
    "tripleClick": ("x", "y", "interval", "button", "duration"),
    "moveTo": ("x", "y", "duration"),
    "write": ("message", "interval"),
    "typewrite": ("message", "interval"),
    "press": ("keys", "presses", "interval"),
    "hotkey": ("keys",),
    "shortcut": ("keys",),
    "scroll": ("clicks", "x", "y"),
    "vscroll": ("clicks", "x", "y"),
    "sleep": ("seconds",),
    "screenshot": (),
}
_DESKTOP_SIGNATURES = {
    **dict.fromkeys(("rightClick", "middleClick"), ("x", "y", "interval", "duration")),
    **dict.fromkeys(("mouseDown", "mouseUp"), ("x", "y", "button", "duration")),
    **dict.fromkeys(("keyDown", "keyUp"), ("key",)),
    **dict.fromkeys(("move", "moveRel"), ("xoffset", "yoffset", "duration")),
    **dict.fromkeys(("drag", "dragRel"), ("xoffset", "yoffset", "duration", "tween", "button")),
    "dragTo": ("x", "y", "duration", "tween", "button"),
    "hscroll": ("clicks", "x", "y"),
    "position": (),
}
_MODULES: dict[str, Mapping[str, tuple[str, ...]]] = {
    "pyautogui": {**_SIGNATURES, **_DESKTOP_SIGNATURES},
    "time": _SIGNATURES,
    # OpenCUA and Kimi call these functions.
    "computer": {
        "triple_click": ("x", "y"),
        "wait": ("seconds",),
        "terminate": ("status", "answer"),
    },
}
_UNAVAILABLE_MODULES = ("browser", "mobile")
_VERBS = {"move": "moveRel", "drag": "dragRel", "position": "cursor_position"}
"""The functions whose names mean something else in other dialects, or nothing."""
_CLICKS = {
    "right_click": "rightClick",
    "middle_click": "middleClick",
    "double_click": "doubleClick",
    "triple_click": "tripleClick",
}
_WORD = r"(?:WAIT|DONE|FAIL)[` \t\r]*+$"
# A piece starts at a call anywhere, or at any line that looks like Python, because other code must
# be refused and not skipped.
_CODE_LINE = (
    r"\#|import \w|from [\w.]++ import|\[?[\w.]++\(|[\w.]++(?:, *+\w++)*+ *+[-+*]?="
    rf"|\"\"\"|{_WORD}"
    r"|(?:for|while|if|elif|else|def|with|try)\b[^\n`]*:[ \t\r]*+(?:$|pyautogui)"
)
_OPENING = (
    rf"(?:pyautogui|\bcomputer)\.\w++[(\uff08]|(?:^|(?<=```))[ \t]*+(?:{_CODE_LINE})"
    rf"|{reasoning.AFTER_TAG}{_WORD}"
)
_SEQUEL = rf"\b(?:time\.sleep\(|{_WORD})"
FENCE = rf"^[ \t]*+```|{reasoning.AFTER_TAG}```(?=\w)"
_NEXT_CALL = re.compile(r"[^\w\s;#][^\w\n#]{0,20}+(?:pyautogui|computer)\.")
_BLOCK = re.compile(r"[ \t]*+```(?:\w*+[ \t\r]*+\n)?+(.*?)```", re.DOTALL)
_ACTION = re.compile(r"pyautogui|computer\.\w++\(|sleep|WAIT|DONE|FAIL")
_TOKEN = re.compile(
    r"""(?s:'''.*?'''|\"\"\".*?\"\"\")|(?!'''|\"\"\")(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
    rf"""|\#(?:(?!{reasoning.CLOSING.pattern}).)*+|[^'"]"""
)


def read(reply: str, fence: str = FENCE) -> list[Call]:
    """Read a fenced program if there is one, ignoring calls that the prose around it quotes.

    `fence` is a pattern that matches where a code block opens.
    """
    fenced = "```" in reply and last_batch(reply, fence, _block_at, sequel=r"```(?=\w)")
    return fenced or last_batch(reply, _OPENING, _line_at, _SEQUEL)


def _tokens(text: str, position: int = 0) -> Iterator[str]:
    """Yield strings, comments and single characters, stopping at a string that is never closed.

    A full-width character outside strings and comments is replaced by its ASCII equivalent.
    """
    while found := _TOKEN.match(text, position):
        position = found.end()
        yield found[0].translate(HALF_WIDTH) if len(found[0]) == 1 else found[0]


def _block_at(text: str, start: int) -> Piece[Call]:
    block = _BLOCK.match(text, start)
    if not block:
        raise CutOff
    code = textwrap.dedent(block[1]).strip()
    return Piece(block.end(), lambda: _calls(code), bool(_ACTION.search(code)))


def _line_at(text: str, start: int) -> Piece[Call]:
    """One logical line of Python, or one call in the middle of prose."""
    inline = start > 0 and text[start - 1] != "\n"
    depth, end, after_call = 0, start, False
    for token in _tokens(text, start):
        stray = after_call and _is_stray(text, end)
        if not depth and (stray or token in ("\n", "`", "<") or reasoning.CLOSING.match(text, end)):
            break
        depth += (token in ("(", "[")) - (depth > 0 and token in (")", "]"))
        end += len(token)
        after_call = token == ")" or (after_call and token.isspace())
        if depth > MAX_DEPTH:
            raise InvalidAction(f"the reply nests deeper than {MAX_DEPTH} levels; flatten it")
        if inline and not depth and token == ")" and not text.startswith(";", end):
            break
    else:
        if depth or end < len(text):
            raise CutOff
    code = text[start:end].strip()
    return Piece(end, lambda: _calls(code), is_action=not code.startswith("#"))


def _is_stray(text: str, position: int) -> bool:
    """Whether the text after a call is not Python, or is only symbols before another call."""
    plain = text[position].isascii() or text[position].isspace()
    return not plain or bool(_NEXT_CALL.match(text, position))


def _calls(code: str) -> list[Call]:
    lead = f"{reprlib.repr(code)} is not run; write only calls such as"
    refusal = NotRun(
        f"{lead} {', '.join(_SIGNATURES)} from pyautogui, with literal arguments",
        f"{lead} {', '.join(_MODULES['pyautogui'])} from pyautogui, or "
        f"{', '.join(f'computer.{name}' for name in _MODULES['computer'])}, with literal "
        "arguments and no loops",
    )
    try:
        if len(code) > _MOST_CHARACTERS:
            raise refusal
        plain = "".join(_tokens(code))
        program = ast.parse(plain + code[len(plain) :], _FILE)
        return [call for each in program.body for call in _statement(each)]
    except Unavailable:
        raise
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        raise refusal from None


def _statement(statement: ast.stmt) -> list[Call]:
    match statement:
        case ast.Import(names=modules) if {each.name for each in modules} <= {"pyautogui", "time"}:
            return []
        case ast.Assign(targets=[ast.Attribute(attr="PAUSE" | "FAILSAFE")], value=ast.Constant()):
            return []
        case ast.Expr(value=ast.Name(id="WAIT" | "DONE" | "FAIL" as verb)):
            return [Call(verb, {})]
        case ast.With(
            items=[ast.withitem(ast.Call(ast.Attribute(ast.Name("pyautogui"), "hold"), [keys], []))]
        ):
            held: Fields = {"keys": _literal(ast.literal_eval(keys))}
            inside = [call for each in statement.body for call in _statement(each)]
            return [Call("keyDown", held), *inside, Call("keyUp", held)]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(module), verb))) if (
            module in _UNAVAILABLE_MODULES
        ):
            raise Unavailable(reprlib.repr(f"{module}.{verb}"))
        case ast.Expr(
            value=ast.Call(func=ast.Attribute(value=ast.Name(id=module), attr=verb)) as call
        ) if verb in _MODULES.get(module, ()):
            values = [_literal(ast.literal_eval(each)) for each in call.args]
            if verb in ("hotkey", "shortcut") and len(values) > 1:
                values = [values]
            names = [
                *_MODULES[module][verb][: len(values)],
                *(str(each.arg).replace("Offset", "offset") for each in call.keywords),
            ]
            values += [_literal(ast.literal_eval(each.value)) for each in call.keywords]
            fields: Fields = dict(zip(names, values, strict=True))
            if isinstance(fields.get("message"), list):
                verb, fields["keys"] = "press", fields.pop("message")
            if len(fields) == len(names):
                return [Call(_VERBS.get(verb, verb), fields)]
    raise ValueError


def _literal(value: object) -> Json:
    if isinstance(value, list | tuple):
        return [_literal(each) for each in value]
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int | float):
        return Number(repr(value))
    raise ValueError


def render(functions: list[Function]) -> str:
    return "\n".join(_source(*each) for each in functions)


def _source(name: str, fields: dict[str, object]) -> str:
    """One call. Its arguments are positional for as long as they follow the signature."""
    if name in ("DONE", "FAIL"):
        return name
    module = "pyautogui" if name in _MODULES["pyautogui"] else "computer"
    signature = () if name == "terminate" else _MODULES[module][name]
    arguments, in_order = list[str](), True
    for (field, value), expected in zip_longest(fields.items(), signature[: len(fields)]):
        if in_order := in_order and field == expected:
            arguments += map(repr, value if isinstance(value, list) else [value])
        else:
            arguments.append(f"{field}={value!r}")
    return f"{module}.{name}({', '.join(arguments)})"


def _other_click(x: float, y: float, press: Press) -> list[Function]:
    how = {} if press.name else {"clicks": press.count, "button": press.button}
    click: Function = (_CLICKS.get(press.name or "", "click"), {"x": x, "y": y, **how})
    return while_held(press.modifiers, [click], "keyDown", "keyUp")


def _scroll(x: float, y: float, notches: Notches) -> list[Function]:
    return [
        ("scroll", {"clicks": -each.sign * each.notches, "x": x, "y": y})
        if each.is_vertical
        else ("hscroll", {"clicks": each.sign * each.notches, "x": x, "y": y})
        for each in notches.strokes()
    ]


def _finish(answer: str | None, impossible: bool) -> list[Function]:
    if answer is None:
        return [("FAIL" if impossible else "DONE", {})]
    return [("terminate", {"status": "failure" if impossible else "success", "answer": answer})]


PYAUTOGUI = Dialect(
    PIXELS,
    read,
    objects.read_object,
    Spelling(
        click=lambda x, y: ("click", {"x": x, "y": y}),
        type=lambda text: ("write", {"message": text}),
        key=lambda name: ("hotkey", {"keys": name.lower().replace("arrow", "").split("+")}),
        wait=("sleep", {"seconds": 1}),
        other_click=_other_click,
        scroll=_scroll,
        drag=lambda x0, y0, x1, y1: [
            ("moveTo", {"x": x0, "y": y0}),
            ("dragTo", {"x": x1, "y": y1}),
        ],
        hover=lambda x, y: [("moveTo", {"x": x, "y": y})],
        finish=_finish,
    ),
    render,
    "For several actions, put each call on a line of its own. No other Python is run.",
    with_thought=lambda thought, code: f"# {thought.prose}\n{code}",
)

DIALECTS = {"pyautogui": PYAUTOGUI}
