"""Ten public schemas, each of which gives a family that passes `check_family`, or a message.

The rule was fixed before any of them was opened. From each of two repositories, take the schemas of
at most 64 KiB, and of those the five whose file names have the lowest SHA-256. The next 45 of each
are only loaded. No schema's text is kept here.

    python evidence/schemas/measure.py CLONE_OF_SCHEMASTORE CLONE_OF_VETS_JSON_SCHEMA
"""

import argparse
import subprocess
import tempfile
import warnings
from pathlib import Path
from typing import Any

from pixelgym_env.conformance import check_family
from pixelgym_env.tasks.forms.family import family_from
from pixelgym_env.verification import evidence

SOURCES = (
    ("SchemaStore/schemastore", "src/schemas/json/", ".json"),
    ("department-of-veterans-affairs/vets-json-schema", "dist/", "-schema.json"),
)
MOST_BYTES, CHECKED, LOADED = 64 << 10, 5, 45


def git(clone: Path, *arguments: str) -> bytes:
    return subprocess.check_output(["git", "-C", clone, *arguments])


def in_order(clone: Path, folder: str, suffix: str) -> list[str]:
    rows = (
        line.split(None, 4) for line in git(clone, "ls-tree", "-l", "HEAD", folder).splitlines()
    )
    small = [row[4].decode() for row in rows if row[3].isdigit() and int(row[3]) <= MOST_BYTES]
    paths = [path for path in small if path.endswith(suffix)]
    return sorted(paths, key=lambda path: evidence.sha256(Path(path).name.encode()))


def outcome_of(path: Path, is_checked: bool) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(record=True, action="always") as warned:
            family = family_from(path)
        tasks = check_family(family) if is_checked else 0
    except ValueError as error:
        return {"outcome": "refused", "message": str(error).removeprefix(f"{path}: ")}
    except AssertionError as error:
        return {"outcome": "failed", "message": str(error)}
    narrowed = any("is narrower" in str(each.message) for each in warned)
    return {"outcome": "passed" if tasks else "loaded", "tasks": tasks, "narrowed": narrowed}


def observe(clones: list[Path], scratch: Path) -> dict[str, Any]:
    seen: dict[str, Any] = {"commits": {}, "checked": [], "loaded": []}
    for clone, (repository, folder, suffix) in zip(clones, SOURCES, strict=True):
        seen["commits"][repository] = git(clone, "rev-parse", "HEAD").decode().strip()
        for at, path in enumerate(in_order(clone, folder, suffix)[: CHECKED + LOADED]):
            (copy := scratch / Path(path).name).write_bytes(git(clone, "show", f"HEAD:{path}"))
            row = {"source": f"{repository}/{path}", "sha256": evidence.sha256(copy.read_bytes())}
            seen["checked" if at < CHECKED else "loaded"].append(
                row | outcome_of(copy, at < CHECKED)
            )
    return seen


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    def count(rows: list[dict[str, Any]], *outcomes: str) -> dict[str, int]:
        found = {name: sum(row["outcome"] == name for row in rows) for name in outcomes}
        return {"schemas": len(rows), **found, "narrowed": sum(r.get("narrowed", 0) for r in rows)}

    return {
        "checked": count(seen["checked"], "passed", "refused", "failed"),
        "loaded": count(seen["loaded"], "loaded", "refused"),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, nargs=len(SOURCES))
    with tempfile.TemporaryDirectory() as folder:
        found = observe(parser.parse_args().clones, Path(folder))
    evidence.save(__file__, found, claims(found), ["jsonschema-rs", "rstr"])
