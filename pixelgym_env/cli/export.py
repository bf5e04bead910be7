"""Export the oracle's demonstrations, or a run's episodes, as Parquet. Run it again to resume."""

import argparse
import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pixelgym_env.cli import options
from pixelgym_env.cli.arguments import add_json, amount, locked, progress, show
from pixelgym_env.record import Example

_NEVER_EXPORTED = "held-out templates are never exported, because exports are for training"


class _Source(NamedTuple):
    description: dict[str, Any]
    make_rows: Callable[..., Any]
    episodes: Iterable[tuple[Any, ...]]
    with_calls: bool
    defaults: dict[str, Any]
    """The default values of the options in `description`."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, help="the folder of shards")
    parser.add_argument("--run", dest="folder", type=Path, help="export this run, not the oracle")
    parser.add_argument(
        "--mistakes",
        type=amount,
        nargs="?",
        const=0.2,
        default=0.0,
        metavar="CHANCE",
        help="of a mistake in each turn, which later ones mend (alone: 0.2)",
    )
    add_json(parser)
    options.add_task_options(parser)
    options.add_workers(parser)


def run(args: argparse.Namespace) -> int:
    from pixelgym_env.training import export
    from pixelgym_env.training.columns import Columns

    export.check(args.out)
    workers = options.pool_from(args)
    source = _of_run(args) if args.folder else _of_oracle(args)
    name, count = source.description["source"], source.description["episodes"]
    with (
        locked(args.out),
        export.begin(args.out, source.description, source.defaults) as version,
        workers as pool,
        progress(count) as done,
    ):
        columns = Columns.of(version, source.with_calls)
        totals = export.write(args.out, source.make_rows, source.episodes, columns, pool, done)
    whose = "the ORACLE, which reads the answers" if name == "oracle" else name
    line = f"{args.out} has {totals['rows']} rows from {count} episodes of {whose}."
    show(args, {"source": name, "episodes": count, **totals, "out": str(args.out)}, [line])
    return 0


def _note_held_out(left_out: int, kept: int) -> None:
    if left_out and not kept:
        raise ValueError(
            f"all these episodes are held out, and {_NEVER_EXPORTED}; choose other templates"
        )
    if left_out:
        print(f"{left_out} episodes of held-out templates are left out.", file=sys.stderr)


def _of_oracle(args: argparse.Namespace) -> _Source:
    from pixelgym_env import benchmarks
    from pixelgym_env.evaluation import preparing
    from pixelgym_env.training import rows

    if args.mistakes > 0.5:
        raise ValueError("--mistakes is a chance from 0 to 0.5")
    chosen = options.given_options(args)
    chosen = benchmarks.for_task(chosen.get("task")).with_export_defaults(chosen, args.mistakes)
    # This comes before the split is checked, whose remedy would be to use another split.
    played = {name: chosen[name] for name in ("task", "template") if name in chosen}
    if not benchmarks.checked(**played).can_train():
        raise ValueError(
            f"{played.get('template') or played['task']} is held out, and {_NEVER_EXPORTED}; "
            "choose another template"
        )
    settings = options.settings_from(chosen, "train", 1000)
    settings.need_oracle("export a model's run, with --run")
    benchmarks.check_loads(settings)

    def kept() -> Iterator[tuple[int, Example]]:
        numbered = enumerate(settings.examples("train"))
        return (each for each in numbered if not settings.is_held_out(each[1]))

    count = sum(1 for _ in kept())
    _note_held_out(sum(1 for _ in settings.examples("train")) - count, count)
    described = {
        "source": "oracle",
        "episodes": count,
        "mistakes": args.mistakes,
        **benchmarks.as_options(settings),
        **preparing.versions(settings),
    }
    make_rows = partial(rows.of_oracle, settings=settings, mistakes=args.mistakes)
    defaults = benchmarks.as_options(benchmarks.for_settings(settings).checked({}))
    return _Source(described, make_rows, kept(), bool(settings.tools), defaults)


def _of_run(args: argparse.Namespace) -> _Source:
    from pixelgym_env import benchmarks
    from pixelgym_env.reports import replaying, summary
    from pixelgym_env.runs import reading
    from pixelgym_env.training import rows

    changes = options.given_options(args)
    limit = changes.pop("num_examples", None)
    if args.mistakes or changes.keys() - {"dialect", "coordinates", "history"}:
        allowed = "-n, --dialect, --coordinates or --history"
        raise ValueError(f"a run has its own tasks; with --run give only {allowed}")
    opened = reading.open_run(args.folder)

    def scored() -> Iterable[Any]:
        kept = (e for e in opened.episodes() if not (e.record.error or e.record.held_out))
        return islice(kept, limit)

    digest, count, misgraded, with_calls = hashlib.sha256(), 0, 0, False
    for record, _ in scored():
        if not record.is_web:
            replaying.check_replayable(record)
        digest.update(ascii(record.to_json()).encode())
        with_calls |= bool(record.chat_options["tools"]) or any(
            r.get("tool_calls") for r in record.replies
        )
        count += 1
        misgraded += benchmarks.for_record(record).is_misgraded(record)
    if misgraded:
        print(summary.MISGRADED.format(misgraded), file=sys.stderr)
    _note_held_out(sum(bool(record.held_out) for record, _ in opened.episodes()), count)
    if not count:
        raise ValueError(f"{args.folder} has no scored episode; run `pixelgym eval` again")
    name = "oracle" if opened.manifest.oracle else f"model:{opened.manifest.model}"
    described = {"source": name, "episodes": count, "run": digest.hexdigest(), **changes}
    episodes = ((each.record, replaying.pngs_of(opened, each)) for each in scored())
    make_rows = partial(rows.of_run, source=name, changes=changes)
    return _Source(described, make_rows, episodes, with_calls, defaults={})
