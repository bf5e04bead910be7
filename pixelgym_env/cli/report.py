"""Summarise a run, and write one HTML file to find and step through its episodes."""

import argparse
from pathlib import Path

from pixelgym_env.cli.arguments import add_json, new_file, show, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="RUN", type=Path, help="from `pixelgym eval` or vf-eval")
    parser.add_argument("--out", type=new_file, help="the HTML file (default: RUN/report.html)")
    parser.add_argument("--no-html", action="store_true", help="only print the figures")
    add_picture_room(parser)
    parser.add_argument("--by-tag", action="store_true", help="list tags in place of templates")
    add_json(parser)


def add_picture_room(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--picture-mb",
        type=whole_number(0, 2000),
        default=200,
        help="room for frames (default: 200)",
    )


def run(args: argparse.Namespace) -> int:
    from pixelgym_env.reports import report, summary, summary_text
    from pixelgym_env.runs import reading

    opened = reading.open_run(args.folder)
    path = None if args.no_html else args.out or opened.path / "report.html"
    figures = report.write(opened, path, args.picture_mb) if path else summary.summarise(opened)
    lines = summary_text.as_lines(figures, args.by_tag) + ([f"Report: {path}"] if path else [])
    show(args, figures | {"report": path and str(path)}, lines)
    return 0
