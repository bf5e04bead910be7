"""The `pixelgym` command. Each subcommand's module imports what it needs only when it runs."""

import argparse
import io
import os
import select
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from pixelgym_env import submodules
from pixelgym_env.backends import BackendError

COMMANDS = (
    "demo",
    "tasks",
    "play",
    "agent",
    "eval",
    "report",
    "compare",
    "mix",
    "replay",
    "export",
    "grounding",
    "release",
    "serve",
    "env-server",
    "verify",
)
_CLOSED_PIPE = 141
"""The status that a shell gives a program which SIGPIPE has ended."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see `{self.prog} --help`\n")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="pixelgym", description="GUI tasks for computer-use models.")
    parser.add_argument("--version", action="version", version=version("pixelgym"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name in COMMANDS:
        module = submodules.load(__name__, name.replace("-", "_"))
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Text that the locale cannot encode is escaped, so that printing it cannot end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    name = "pixelgym"
    try:
        try:
            args = make_parser().parse_args(argv)
            name = f"pixelgym {args.command}"
            return int(args.run(args))
        finally:
            # A closed pipe is met here, and not as Python exits, where it would be reported.
            if sys.stdout:
                sys.stdout.flush()
    except (BackendError, OSError, ValueError) as error:
        if isinstance(error, BrokenPipeError) and _has_no_reader():
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _CLOSED_PIPE
        print(f"{name}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _has_no_reader() -> bool:
    """Whether standard output is a closed pipe. A broken socket raises the same error as one."""
    try:
        (poll := select.poll()).register(sys.stdout, select.POLLERR | select.POLLHUP)
    except (AttributeError, OSError, TypeError):
        return False
    return bool(poll.poll(0))
