"""Try a task yourself, in a browser, with the pixels and the actions that a model has."""

import argparse
import webbrowser
from typing import Any

from pixelgym_env.cli.arguments import add_port, listening, whole_number

_OPTIONS = (
    "task",
    "template",
    "split",
    "difficulty",
    "viewport",
    "actions",
    "instruction",
    "keep_facts",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("task", nargs="?", help="a family, or office (default: vendor-form)")
    parser.add_argument("--template", help="see `pixelgym tasks --templates`")
    parser.add_argument("--seed", type=whole_number(0, 2**63), default=0)
    parser.add_argument("--split", default="train")
    parser.add_argument("--difficulty", default=1)
    parser.add_argument("--viewport", default="1024x768")
    parser.add_argument("--actions", help="basic, or desktop (the office's default)")
    parser.add_argument("--instruction", help="banner, text (the office's default) or both")
    parser.add_argument("--keep-facts", action="store_true", help="keep facts shown once in view")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    add_port(parser, default=0)


def run(args: argparse.Namespace) -> int:
    from pixelgym_env.env import PixelEnv
    from pixelgym_env.play.server import PlayServer
    from pixelgym_env.settings import for_one_episode
    from pixelgym_env.tasks.catalog import FAMILIES, WEB

    given = {name: value for name in _OPTIONS if (value := getattr(args, name)) is not None}

    def env_for(seed: int) -> PixelEnv[Any]:
        return PixelEnv(render_mode="rgb_array", **for_one_episode(given, seed))

    if FAMILIES.kind((env := env_for(args.seed)).settings.task) is WEB:
        raise ValueError("a web task cannot be played here; open its url in your own browser")
    with listening(args.port, lambda: PlayServer(env, args.seed, args.port, env_for)) as server:
        print(f"Play at {server.url} and press Ctrl+C to stop.", flush=True)
        if not args.no_browser:
            webbrowser.open(server.url)
        server.serve_forever()
    return 0
