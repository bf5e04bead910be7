"""Serve tasks to trainers, over OpenEnv's protocol."""

import argparse

from pixelgym_env.cli.arguments import add_address, listener_at, need, server_token, whole_number
from pixelgym_env.cli.options import json_object


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--task",
        help="the tasks, files or mix to serve, as for `pixelgym eval` (default: all installed)",
    )
    parser.add_argument(
        "-a",
        "--options",
        type=json_object,
        default={},
        metavar="JSON",
        help="options of Rollout, such as split or salt, which clients cannot change",
    )
    parser.add_argument(
        "--max-sessions",
        type=whole_number(1, 10_000),
        default=256,
        help="how many may be open at once (default: %(default)s)",
    )
    parser.add_argument(
        "--idle-seconds",
        type=whole_number(1, 1_000_000),
        default=900,
        help="close a session that sends nothing for this long (default: %(default)s)",
    )
    add_address(parser, default_port=8000)


def run(args: argparse.Namespace) -> int:
    token = server_token(args.host)
    need("openenv", "openenv")
    if args.task is not None and "task" in args.options:
        raise ValueError("task is given both as a flag and in -a; give one")
    from pixelgym_env.env_server.offer import Offer

    offer = Offer({"task": args.task} | args.options)
    # OpenEnv takes seconds to import, so bad options and a taken port are reported first.
    with listener_at(args.host, args.port) as (listener, url):
        from pixelgym_env.env_server.server import make_server

        server = make_server(offer, token, args.max_sessions, args.idle_seconds)
        note = "with the token in PIXELGYM_TOKEN" if token else "to this machine only"
        print(f"Serving at {url} {note}", flush=True)
        server.run([listener])
    return 0
