"""Arguments that several commands share."""

import argparse
import json
import math
import os
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from pixelgym_env import outputs

T = TypeVar("T")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return int(text)

    return parse


def new_file(text: str) -> Path:
    if (path := Path(text)).is_dir() or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a file's name in a folder that exists")
    target = path.resolve()
    run_entry = target.parent if target.parent.name in ("episodes", "frames") else target
    if (
        run_entry.name in ("episodes", "frames", "spending.jsonl")
        and run_entry.with_name("run.json").exists()
    ):
        raise argparse.ArgumentTypeError(f"{text!r} is part of a run; choose another name")
    return path


def utf8(text: str) -> str:
    """Decode an argument as UTF-8.

    In an ASCII locale, Python keeps a command line's other bytes as lone surrogates.
    """
    return text.encode(errors="surrogateescape").decode()


def amount(text: str) -> float:
    if not 0 <= (number := float(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 up")
    return number


def locked(folder: Path) -> AbstractContextManager[None]:
    """Make the `--out` folder, and lock it against other commands."""
    return outputs.locked(folder, "--out")


@contextmanager
def progress(total: int | None, initial: int = 0) -> Iterator[Callable[[int], object]]:
    """Show a progress bar, and yield a function that adds finished episodes to it."""
    from tqdm import tqdm

    with tqdm(total=total, initial=initial, unit="episode", mininterval=1, delay=1) as bar:
        yield bar.update


def need(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise ValueError(
            f"this needs the `{extra}` extra; in a clone: pip install '.[{extra}]', "
            f"or else: pip install 'pixelgym[{extra}] @ git+URL'"
        )


def listening(port: int, make_server: Callable[[], T]) -> T:
    try:
        return make_server()
    except OSError as error:
        raise OSError(f"port {port}: {error.strerror}; choose another with --port") from None


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def show(args: argparse.Namespace, result: object, lines: Iterable[str]) -> None:
    print(json.dumps(result) if args.json else "\n".join(lines))


def add_port(parser: argparse.ArgumentParser, default: int) -> None:
    note = "the loopback port; 0 picks a free one (default: %(default)s)"
    parser.add_argument("--port", type=whole_number(0, 65535), default=default, help=note)


def add_address(parser: argparse.ArgumentParser, default_port: int) -> None:
    add_port(parser, default_port)
    parser.add_argument("--host", default="127.0.0.1", help="any other needs PIXELGYM_TOKEN")


def server_token(host: str) -> str | None:
    """The token in PIXELGYM_TOKEN. With none, a host that others can reach raises `ValueError`."""
    token = os.environ.get("PIXELGYM_TOKEN", "").strip()
    if not token and host not in ("127.0.0.1", "::1", "localhost"):
        raise ValueError(f"others could reach {host!r}; set PIXELGYM_TOKEN to serve there")
    return token or None


@contextmanager
def listener_at(host: str, port: int) -> Iterator[tuple[socket.socket, str]]:
    """Yield a listening socket, and its URL."""
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    with listening(port, lambda: socket.create_server((host, port), family=family)) as listener:
        yield listener, f"http://{shown}:{listener.getsockname()[1]}"
