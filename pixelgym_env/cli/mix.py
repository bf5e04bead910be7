"""Write a mix of the templates on which a run's model is neither hopeless nor perfect."""

import argparse
from pathlib import Path

from pixelgym_env.cli.arguments import add_json, amount, new_file, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="RUN", type=Path, help="from `pixelgym eval` or vf-eval")
    parser.add_argument("--out", type=new_file, default="mix.toml", help="default: mix.toml")
    for name, default in (("above", 0), ("below", 1)):
        note = f"keep templates whose success rate is {name} this (default: {default})"
        parser.add_argument(f"--{name}", type=amount, default=default, metavar="RATE", help=note)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from pixelgym_env.mixes.mix_file import MIX, is_mix_file
    from pixelgym_env.reports import banding
    from pixelgym_env.runs import reading

    if not args.above < args.below <= 1:
        raise ValueError("--above and --below are rates from 0 to 1; give --above the lower one")
    if not is_mix_file(str(args.out)):
        raise ValueError(
            f"--task would not take {args.out} for a mix; end --out in .toml, and use no comma"
        )
    MIX.check(args.out, "--out")
    opened = reading.open_run(args.folder)
    band = banding.band(opened, args.above, args.below)
    between = f"above {args.above:g} and below {args.below:g}"
    if not band.kept:
        raise ValueError(
            f"no template has a success rate {between} ({band.left_out()}); play more episodes "
            "of each with -r or -n, or another --difficulty"
        )
    origin = f"The templates that {opened.manifest.model} won at a rate {between}."
    with MIX.write(args.out, "--out") as file:
        file.write(band.as_mix(origin).encode())
    lines = [
        f"{args.out} has {len(band.kept)} of the run's templates. Left out: {band.left_out()}."
    ]
    if {"test", "shifted"} & set(band.splits):
        lines.append(
            "This mix was chosen on tasks that are meant for the final score. To keep them out of "
            "training's choices, make the run with --split train or --split validation."
        )
    lines.append(f"To use it: --task {args.out}, or task={str(args.out)!r}")
    show(args, band.figures() | {"out": str(args.out)}, lines)
    return 0
