"""List the task families, or the office's templates."""

import argparse
import sys
from collections.abc import Iterable
from typing import Any

from pixelgym_env.cli.arguments import add_json, show
from pixelgym_env.tasks.catalog import FAMILIES, OFFICE, ListedFamily


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--templates", action="store_true", help="list the office's templates")
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    return _list_templates(args) if args.templates else _list_families(args)


def _loaded(names: Iterable[str]) -> dict[str, ListedFamily]:
    """The families that load. Each of the others is reported."""
    families = {}
    for name in names:
        try:
            families[name] = FAMILIES[name]
        except ValueError as error:
            print(f"pixelgym tasks: {error}", file=sys.stderr)
    return families


def _list_families(args: argparse.Namespace) -> int:
    rows = []
    for name, family in _loaded(FAMILIES).items():
        entry = FAMILIES.entries[name]
        rows.append(
            {
                "name": name,
                "id": entry.env_id,
                "max_steps": family.step_limit(entry.kind.defaults["actions"]),
                "interfaces": ["pixels", "api"][: 1 + family.has_api],
                "summary": family.summary,
            }
        )
    show(args, rows, ("{name:17} {max_steps:4} steps  {summary}".format(**row) for row in rows))
    return int(len(rows) < len(FAMILIES))


def _list_templates(args: argparse.Namespace) -> int:
    families = _loaded(names := [name for name in FAMILIES if FAMILIES.kind(name) is OFFICE])
    rows: list[dict[str, Any]] = [
        {
            "name": name,
            "family": task,
            "difficulty": [1, 2, 3],
            "splits": list(template.splits),
            "needs": template.needs,
            "summary": template.summary,
            "tags": list(template.tags),
        }
        for task, family in families.items()
        for name, template in family.templates.items()
    ]
    width = max(len(row["name"]) for row in rows)
    lines = (
        f"{row['name']:{width}}  {row['needs']:7}  "
        f"{'' if 'train' in row['splits'] else 'held out':8}  {row['summary']}"
        for row in rows
    )
    show(args, rows, lines)
    return int(len(families) < len(names))
