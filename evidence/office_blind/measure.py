"""What the office pays to policies that cannot read, and how much of its test split is in train.

With prefixes, such as `mail` or `files/bin`, it measures only those templates, prints those that
pay too much, and writes no record. `conformance/blind.py` describes the policies.

The overlap is of the two datasets that `task="office"` gives at level 1, which varies least.
"""

import argparse
import gc
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean
from typing import Any, cast

from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.conformance import blind
from pixelgym_env.record import Example
from pixelgym_env.task import Draw, Split
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.family import REVISION, OfficeFamily
from pixelgym_env.verification import evidence

DATASETS: dict[Split, int] = {"train": 20_000, "test": 2_000}
MOST_OF_THE_OFFICE, MOST_SHARED = 0.05, 0.01
RECHECKED = "files/who-owns"


def observe(template: str) -> dict[str, Any]:
    family = cast(OfficeFamily, FAMILIES[FAMILIES.holders(template)[0]])
    seen: dict[str, Any] = {n: [*s] for n, s in blind.blind_scores(family, template).items()}
    if family.templates[template].can_be_impossible:
        pairs, alike, guessed = blind.impossible_wording(family, template)
        seen["wording"] = [pairs, alike, guessed and [*guessed]]
    return seen


def _wording(seen: dict[str, Any]) -> blind.Wording:
    pairs, alike, guessed = seen["wording"]
    return blind.Wording(pairs, alike, guessed and blind.Score(*guessed))


def faults(template: str, seen: dict[str, Any]) -> list[str]:
    scores = {name: blind.Score(*seen[name]) for name in blind.POLICIES}
    found = blind.faults(scores, _wording(seen) if "wording" in seen else None)
    return [f"{template}: {each}" for each in found]


def _fingerprints(example: Example) -> tuple[str, int, int]:
    family = cast(OfficeFamily, FAMILIES[example.family])
    task = family.generate(Draw(family.name, 0, cast(Split, example.split), example.seed))
    return task.template, *blind.fingerprints(task)


def overlap(pool: ProcessPoolExecutor) -> dict[str, Any]:
    """The templates of the test tasks that occur in train, once for each such task."""
    datasets = (
        ChatSettings(task="office", num_examples=n).examples(s) for s, n in DATASETS.items()
    )
    train, test = (list(pool.map(_fingerprints, each, chunksize=200)) for each in datasets)
    instructions, whole = ({each[at] for each in train} for at in (1, 2))
    return {
        **{str(split): size for split, size in DATASETS.items()},
        "same_instruction": sorted(name for name, text, _ in test if text in instructions),
        "same_task": sorted(name for name, _, both in test if both in whole),
    }


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    """A policy's rate over the office is the mean over templates, as a dataset weights them."""
    templates, shared, policies = seen["templates"], seen["overlap"], {}
    for policy in blind.POLICIES:
        rates = {name: blind.Score(*each[policy]).rate for name, each in templates.items()}
        best = max(rates, key=rates.__getitem__)
        policies[policy] = {
            "over_the_office": round(fmean(rates.values()), 4),
            "best_template": best if rates[best] else None,
            "on_that_template": round(rates[best], 4),
        }
    wordings = [_wording(each) for each in templates.values() if "wording" in each]
    guessed = [each.guessed.rate for each in wordings if each.guessed]
    same_task = len(shared["same_task"]) / shared["test"]
    found = [fault for name, each in templates.items() for fault in faults(name, each)]
    found += [
        f"the blind policy {name!r} wins {each['over_the_office']:.1%} of the office"
        for name, each in policies.items()
        if cast(float, each["over_the_office"]) > MOST_OF_THE_OFFICE
    ]
    found += [f"{same_task:.1%} of test occurs in train"] * (same_task >= MOST_SHARED)
    return {
        "templates": len(templates),
        "policies": policies,
        "templates_that_may_be_impossible": len(wordings),
        "worded_alike": len(wordings) - len(guessed),
        "best_guess_from_the_words": round(max(guessed), 4) if guessed else None,
        "same_instruction": len(shared["same_instruction"]) / shared["test"],
        "same_task": same_task,
        "faults": found,
    }


def recheck(seen: dict[str, Any], chromium: bool) -> Iterator[str]:
    """One template: all of them take about ten minutes."""
    yield from claims(seen)["faults"]
    if (seen["revision"], {*seen["templates"]}) != (REVISION, {*FAMILIES.templates()}):
        yield "its templates are not the installed ones; run its measure.py"
    elif observe(RECHECKED) != seen["templates"][RECHECKED]:
        yield f"{RECHECKED} does not give the recorded counts"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*")
    parser.add_argument("--workers", type=int, default=1)
    given = parser.parse_args()
    names = [name for name in FAMILIES.templates() if name.startswith(tuple(given.prefixes) or "")]
    if not names:
        parser.error("no template starts so; `pixelgym tasks --templates` lists them")
    templates, found = {}, []
    with ProcessPoolExecutor(given.workers, None, gc.set_threshold, (50_000,)) as pool:
        for name, seen in zip(names, pool.map(observe, names), strict=True):
            templates[name] = seen
            won = [f"{n} {seen[n][0]}/{seen[n][1]}" for n in blind.POLICIES if seen[n][0]]
            print(f"{name}: {', '.join(won) or 'no blind win'}", flush=True)
            found += faults(name, seen)
        if not given.prefixes:
            whole = {"revision": REVISION, "templates": templates, "overlap": overlap(pool)}
            evidence.save(__file__, whole, claimed := claims(whole))
            found = claimed["faults"]
    print(*found, f"{len(names)} templates, {len(found)} faults", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
