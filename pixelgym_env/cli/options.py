"""The flags that choose tasks and workers, for the commands that play many tasks."""

import argparse
import json
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from pixelgym_env.cli.arguments import need, utf8, whole_number

if TYPE_CHECKING:
    from pixelgym_env.chat.settings import ModelSettings
    from pixelgym_env.evaluation.parallel import Pool

_VALUES = {
    "task": "a family, suite, template or file; several with commas, or with weights as in "
    "mail=3,files=1; a mix's .toml file; all; or grounding (default: vendor-form)",
    "exclude": "templates, families or suites to leave out, with commas",
    "template": "one of the office's templates; see `pixelgym tasks --templates`",
    "split": "train, validation, test or shifted; for grounding also frozen",
    "seed": "picks the tasks",
    "difficulty": "1 to 3; several, as in 1,2; or weights, as in 1=3,2=1",
    "dialect": "the syntax and coordinate space of replies",
    "coordinates": "in place of the dialect's: pixels, thousandths, percent, fractions or resized",
    "actions": "basic, or desktop for gestures, whole texts and finish (the office's default)",
    "instruction": "where the task is given: banner, text (the office's default) or both",
    "condition": "for grounding: raw, marks or pixel-marks",
    "screens": "for grounding: classic or office",
    "backend": "native, chromium or osworld",
    "history": "send at most this many screenshots",
    "max_turns": "the most replies in an episode",
}
_SWITCHES = {
    "stateless": "send no earlier screenshots or replies",
    "keep_facts": "keep in view the facts that a workflow shows once",
    "skip_bad_rows": "for your own grounding set: leave out bad rows, and list them",
}


def add_task_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("tasks")
    group.add_argument(
        "-n",
        type=whole_number(1, 1_000_000),
        help="how many tasks in all; families and templates take turns",
    )
    for name, note in _VALUES.items():
        group.add_argument(f"--{name.replace('_', '-')}", help=note)
    for name, note in _SWITCHES.items():
        group.add_argument(
            f"--{name.replace('_', '-')}", action="store_const", const=True, help=note
        )
    group.add_argument(
        "-a",
        "--options",
        type=json_object,
        default={},
        metavar="JSON",
        help="any option of load_environment, as for vf-eval",
    )


def add_workers(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("workers")
    group.add_argument(
        "--workers", type=whole_number(1, 10_000), help="default: 1, or all of Ray's"
    )
    group.add_argument("--executor", choices=["local", "ray"], help="default: local")
    group.add_argument("--ray-address", help="a cluster's HOST:PORT (default: a Ray of its own)")


def pool_from(args: argparse.Namespace) -> "AbstractContextManager[Pool]":
    from pixelgym_env.evaluation import parallel

    if args.executor == "local" and args.ray_address:
        raise ValueError("--ray-address is for --executor ray")
    if args.executor == "ray" or args.ray_address:
        need("ray", "ray")
        from pixelgym_env.evaluation import on_ray

        return on_ray.pool(args.workers, args.ray_address)
    return nullcontext(parallel.Pool(args.workers or 1))


def json_object(text: str) -> dict[str, Any]:
    try:
        if isinstance(value := json.loads(utf8(text)), dict):
            return value
    except (ValueError, RecursionError):
        pass
    raise argparse.ArgumentTypeError(f"""{text!r:.60} is not a JSON object, as '{{"a": 1}}' is""")


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    flags = {name: getattr(args, name) for name in (*_VALUES, *_SWITCHES)} | {
        "num_examples": args.n
    }
    flags = {name: value for name, value in flags.items() if value is not None}
    if twice := flags.keys() & args.options:
        raise ValueError(f"{', '.join(sorted(twice))} is given both as a flag and in -a; give one")
    return {**args.options, **flags}


def settings_from(options: dict[str, Any], split: str, count: int) -> "ModelSettings":
    """Settings from a user's options, with a command's default split and number of examples."""
    from pixelgym_env import benchmarks

    benchmark = benchmarks.for_task(options.get("task"))
    return benchmarks.asked_for(**benchmark.with_command_defaults(options, split, count))
