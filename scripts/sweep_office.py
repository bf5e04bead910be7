"""Check many tasks of each of the office's templates: sweep_office.py [PREFIX ...] [-n TASKS].

A prefix is a family or the start of a template's name; `workflows` is the suite `hard`, which is
left out by default. The first five tasks get the slow checks
too. The last lines count the failures, and the exit status is 1 if there are any.
"""

import argparse
import gc
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from pixelgym_env.conformance.office import CHECKS, SLOW_CHECKS, SLOW_TASKS, Trial
from pixelgym_env.conformance.workflows import WORKFLOW_CHECKS
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.tasks.suites import IN_THE_OFFICE


def office_families() -> dict[str, OfficeFamily]:
    loaded = (FAMILIES[name] for suite in IN_THE_OFFICE for name in FAMILIES.suites[suite])
    return {each.name: each for each in loaded if isinstance(each, OfficeFamily)}


def failures(template: str, indices: range, with_traces: bool) -> list[str]:
    family, found = office_families()[template.partition("/")[0]], []
    checks = CHECKS + WORKFLOW_CHECKS * (family.name in FAMILIES.suites["hard"])
    for index in indices:
        trial = Trial(family, template, index)
        for check in checks + SLOW_CHECKS * (index < indices.start + SLOW_TASKS):
            try:
                check(trial)
            except Exception as error:
                cause = traceback.format_exc(-6) if with_traces else f"{error!r:.700}"
                found.append(f"{template} task {index}, {check.__name__}: {cause}")
                break
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[f"{n}/" for n in FAMILIES.suites["office"]])
    parser.add_argument("-n", type=int, default=50, help="tasks of each template")
    parser.add_argument("--first", type=int, default=0, help="the first task's number")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--traces", action="store_true")
    given = parser.parse_args()
    names = [name for family in office_families().values() for name in family.templates]
    names = [name for name in names if name.startswith(tuple(given.prefixes))]
    indices, count = range(given.first, given.first + given.n), 0
    # Layout makes many short-lived tuples and few cycles, so the default threshold wastes time.
    with ProcessPoolExecutor(
        given.workers, initializer=gc.set_threshold, initargs=(50_000,)
    ) as pool:
        for found in pool.map(partial(failures, indices=indices, with_traces=given.traces), names):
            count += len(found)
            print(*found[:3], sep="\n", end="\n" * bool(found), flush=True)
    print(f"{len(names)} templates, {len(names) * given.n} tasks, {count} failed")
    return int(count > 0 or not names)


if __name__ == "__main__":
    sys.exit(main())
