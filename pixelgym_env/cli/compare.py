"""Compare two runs on the same tasks, or two columns of a CSV of paired outcomes."""

import argparse
from pathlib import Path
from typing import Any

from pixelgym_env.cli.arguments import add_json, new_file, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", type=Path, help="a run, or a CSV")
    parser.add_argument("b", metavar="B", type=Path, nargs="?", help="another run")
    parser.add_argument("--columns", nargs=2, metavar=("A", "B"), help="the CSV's outcomes")
    parser.add_argument("--cluster", help="the CSV's column of clusters")
    parser.add_argument("--plot", type=new_file, default="compare.png", help="default: compare.png")
    add_json(parser)


def _pairs(count: int) -> str:
    return f"{count} pair{'s' * (count != 1)}"


def run(args: argparse.Namespace) -> int:
    from pixelgym_env.reports import comparison, outcomes_csv
    from pixelgym_env.runs import reading

    if bool(args.b) == bool(args.columns) or (args.b and args.cluster):
        raise ValueError("give two runs, or one CSV with --columns A B")
    comparison.PLOT.check(args.plot)
    if args.columns:
        names, differing, revision = args.columns, {}, None
        pairing = comparison.Pairing(outcomes_csv.read(args.a, args.columns, args.cluster))
    else:
        runs = reading.open_run(args.a), reading.open_run(args.b)
        names = [
            f"{path} ({'an ORACLE' if each.manifest.oracle else each.manifest.model})"
            for path, each in zip((args.a, args.b), runs, strict=True)
        ]
        pairing = comparison.paired(*runs)
        differing = comparison.differing_options(*runs)
        revision = comparison.shared_revision(*runs)
    pairs, left_out, repeats, short = pairing
    result = comparison.compare(pairs)
    comparison.plot(result, names, args.plot)

    def interval(name: str, of: dict[str, Any] = result) -> str:
        return "[{:+.3f}, {:+.3f}]".format(*of[name]) if of[name] else "none"

    unit, test = ("example", "McNemar") if repeats == (1, 1) else ("task", "sign test")
    lines = [
        f"A, {names[0]}: {result['a']:.1%}. B, {names[1]}: {result['b']:.1%}. "
        f"{_pairs(len(pairs))}.",
        f"B minus A: {result['difference']:+.3f}",
        f"By {unit}: 95% interval {interval('interval')}, {test} p = {result['mcnemar_p']:.3g}",
    ]
    if result["sign_test_p"] is not None:
        lines.append(
            f"By {len(result['clusters'])} clusters: "
            f"95% interval {interval('clustered_interval')}, "
            f"sign test p = {result['sign_test_p']:.3g}"
        )
    apart = comparison.by_exposure(pairs)
    lines += [
        f"{name.title()} templates, {_pairs(part['pairs'])}: "
        f"A {part['a']:.1%}, B {part['b']:.1%}, "
        f"B minus A {part['difference']:+.3f}, "
        f"95% interval by template {interval('clustered_interval', part)}"
        for name, part in apart.items()
        if part and apart["unseen"]
    ]
    if sum(pair.a != pair.b for pair in pairs) < 10:
        lines.append("Fewer than 10 pairs differ, so trust the exact tests and not the intervals.")
    verb = "is" if left_out == 1 else "are"
    lines += [f"{_pairs(left_out)} {verb} left out for errors."] * bool(left_out)
    if differing:
        changes = (
            f"{name} is {a!a:.80} in A and {b!a:.80} in B" for name, (a, b) in differing.items()
        )
        lines.append(f"The runs have different options: {'; '.join(changes)}.")
    more: dict[str, object] = {"names": names, "left_out": left_out, "differing_options": differing}
    if repeats != (1, 1):
        lines.append(
            "A task's outcome is the share of its episodes that were won: "
            "{} a task in A, and {} in B.".format(*repeats)
        )
        lines += [f"Errors or a stop left fewer episodes in {_pairs(short)}."] * bool(short)
        more |= {"repeats": repeats, "short_pairs": short}
    if revision:
        lines.append(f"Both runs are of office revision {revision} (a preview).")
        more["revision"] = revision
    show(args, result | apart | more | {"plot": str(args.plot)}, [*lines, f"Plot: {args.plot}"])
    return 0
