"""A run's summary figures. Records are read one at a time, and little of each is kept in memory."""

import math
from collections import Counter, defaultdict
from statistics import NormalDist
from typing import Any

import numpy as np

from pixelgym_env import benchmarks
from pixelgym_env.benchmarks.benchmark import Figures
from pixelgym_env.chat.failures import true_kind
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.reports import causes
from pixelgym_env.runs.episodes import options_of
from pixelgym_env.runs.manifest import Manifest
from pixelgym_env.runs.reading import Run
from pixelgym_env.settings import KIND_OPTIONS

MISGRADED = (
    "Warning: an earlier release graded {} of these episodes wrongly, and they are counted as it "
    "graded them. `pixelgym replay` lists them."
)
EXPOSURES = ("seen", "unseen")
"""What the templates that occur in training are called, and those that are held out."""
_NOT_DEFAULT = {
    ("actions", "desktop"): "desktop actions",
    ("instruction", "text"): "instruction as text",
    ("instruction", "both"): "instruction as text and banner",
}


class Rate:
    """A success rate. The episodes of one task, and of one template, are not independent."""

    def __init__(self) -> None:
        self.tasks: set[object] = set()
        self._counts, self._wins = Counter[object](), Counter[object]()

    def add(self, record: EpisodeRecord) -> None:
        self.tasks.add(task := (record.example, record.template))
        self._counts[cluster := record.template or task] += 1
        self._wins[cluster] += record.won

    def figures(self) -> dict[str, Any] | None:
        return _rate(self._wins.total(), self._counts.total(), self._independent_tasks())

    def _independent_tasks(self) -> float:
        """How many independent tasks would give the variance that is found between clusters.

        The number lies between those of the clusters and of the tasks. A rate of one template is a
        claim about that template alone, and so its tasks count in full.
        """
        clusters, tasks = len(self._counts), len(self.tasks)
        if clusters in (1, tasks):
            return tasks
        count = self._counts.total()
        rate = self._wins.total() / count
        squares = math.fsum((self._wins[each] - rate * n) ** 2 for each, n in self._counts.items())
        variance = squares / count**2 * clusters / (clusters - 1)
        if not variance:
            return tasks if 0 < rate < 1 else clusters
        return min(max(rate * (1 - rate) / variance, clusters), tasks)


class Tally:
    def __init__(self) -> None:
        self.attempted = self.successes = self.errors = 0
        self._over_attempted, self._over_scored = Rate(), Rate()

    def add(self, record: EpisodeRecord) -> None:
        self.attempted += 1
        self.successes += record.won
        self.errors += record.error is not None
        self._over_attempted.add(record)
        if not record.error:
            self._over_scored.add(record)

    def figures(self) -> dict[str, Any]:
        return {
            "attempted": self.attempted,
            "scored": self.attempted - self.errors,
            "successes": self.successes,
            "errors": self.errors,
            "distinct_tasks": len(self._over_attempted.tasks),
            "over_scored": self._over_scored.figures(),
            "over_attempted": self._over_attempted.figures(),
        }


def _rate(successes: int, count: int, tasks: float) -> dict[str, Any] | None:
    """The rate with Wilson's 95% interval, which repeats of a task do not narrow."""
    if not count:
        return None
    # SciPy's interval takes only whole successes, and a repeated task can be half won.
    rate, pull = successes / count, NormalDist().inv_cdf(0.975) ** 2 / tasks
    spread = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = ((rate + pull / 2 + side * spread) / (1 + pull) for side in (-1, 1))
    return {"rate": rate, "interval": [low if rate else 0.0, high if rate < 1 else 1.0]}


def summarise(run: Run) -> dict[str, Any]:
    summary = Summary(run.manifest)
    for record, _ in run.episodes():
        summary.add(record, causes.cause(record))
    return summary.figures()


class Summary:
    def __init__(self, manifest: Manifest) -> None:
        self._manifest, self._all = manifest, Tally()
        self._groups = defaultdict[tuple[str, str], Tally](Tally)
        self._templates = defaultdict[tuple[str, str, str], Tally](Tally)
        self._exposures = {name: Tally() for name in EXPOSURES}
        self._tags = defaultdict[str, Tally](Tally)
        self._obeyed = Counter[bool | None]()
        self._held_out: dict[str, bool | None] = {}
        self._revisions: set[int] = set()
        self._versions: dict[str, int] = {}
        self._difficulties: set[int] = set()
        self._causes, self._errors, self._tokens = Counter[str](), Counter[str](), Counter[str]()
        self._outcomes = Counter[str]()
        self._options: dict[str, Any] = {}
        self._kinds: set[tuple[str, str | None]] = set()
        self._seconds: list[float] = []
        self._own_figures: Figures | None = None
        self._unmetered = self._misgraded = 0

    def add(self, record: EpisodeRecord, cause: str | None = None) -> None:
        benchmark = benchmarks.for_record(record)
        described = benchmark.describe(record)
        if not self._kinds:
            self._own_figures, self._options = benchmark.own_figures(), options_of(record)
        self._kinds.add((record.interface, described.condition))
        if len(self._kinds) > 1:
            raise ValueError("the run mixes interfaces or conditions, which are never pooled")
        for tally in (self._all, self._groups[described.group, record.split], self._own_figures):
            if tally:
                tally.add(record)
        if record.template and record.revision is not None:
            self._templates[record.template, described.group, record.split].add(record)
            self._held_out[record.template] = record.held_out
            self._obeyed[record.obeyed] += 1
            for tag in record.tags:
                self._tags[tag].add(record)
            if record.held_out is not None:
                self._exposures[EXPOSURES[record.held_out]].add(record)
            self._revisions.add(record.revision)
            self._difficulties.add(record.options.get("difficulty", 1))
            if len(self._revisions) > 1:
                raise ValueError("the run mixes revisions of the office, which are never pooled")
            if self._versions.setdefault(record.family, record.task_version) != record.task_version:
                raise ValueError(f"{record.family} changed during the run; start a new run")
        for name in KIND_OPTIONS:
            if record.options.get(name, self._options.get(name)) != self._options.get(name):
                self._options[name] = None
        self._outcomes[record.outcome] += 1
        self._causes.update([cause] if cause else [])
        self._errors.update([true_kind(record.error)] if record.error else [])
        self._tokens.update(record.usage or {})
        self._unmetered += not record.usage
        self._misgraded += benchmark.is_misgraded(record)
        self._seconds += record.seconds

    def figures(self) -> dict[str, Any]:
        manifest, tokens = self._manifest, self._tokens
        if not self._kinds:
            raise ValueError("the run has no episodes yet; run `pixelgym eval` again")
        ((interface, condition),) = self._kinds
        usage = (
            None if self._unmetered else {n: tokens[n] for n in ("input_tokens", "output_tokens")}
        )
        return {
            "model": manifest.model,
            "oracle": manifest.oracle,
            "interface": interface,
            "condition": condition,
            **{name: self._options.get(name) for name in ("actions", "instruction")},
            **self._all.figures(),
            "missing": max((manifest.episodes or 0) - self._all.attempted, 0),
            "misgraded": self._misgraded,
            "groups": [
                {"family": family, "split": split, **tally.figures()}
                for (family, split), tally in sorted(self._groups.items())
            ],
            **self._office_figures(),
            "outcomes": dict(self._outcomes.most_common()),
            "causes": dict(self._causes.most_common()),
            "error_kinds": dict(self._errors.most_common()),
            **(self._own_figures.figures() if self._own_figures else {}),
            "usage": usage,
            "cost": manifest.prices.cost(**usage) if manifest.prices and usage else None,
            "p95_seconds": float(np.percentile(self._seconds, 95)) if self._seconds else None,
        }

    def _office_figures(self) -> dict[str, Any]:
        templates = [
            {"template": template, "family": family, "split": split}
            | {"held_out": self._held_out[template], **tally.figures()}
            for (template, family, split), tally in sorted(self._templates.items())
        ]
        if not templates:
            return {}
        return {
            "revision": min(self._revisions),
            "difficulties": sorted(self._difficulties),
            "templates": templates,
            "tags": [{"tag": tag, **each.figures()} for tag, each in sorted(self._tags.items())],
            "baited": self._obeyed[True] + self._obeyed[False],
            "obeyed": self._obeyed[True],
            **{
                n: each.figures() if each.attempted else None for n, each in self._exposures.items()
            },
        }


def as_lines(figures: dict[str, Any], by_tag: bool = False) -> list[str]:
    def rate(estimate: dict[str, Any] | None) -> str:
        return (
            "{:.1%} [{:.1%}, {:.1%}]".format(estimate["rate"], *estimate["interval"])
            if estimate
            else "-"
        )

    by_template = tag_rows(figures) if by_tag else template_rows(figures)
    width = max([28, *(len(name) for name, _ in [*by_template, *rows(figures)])])

    def row(name: str, group: dict[str, Any]) -> str:
        counts = "{successes:>5} {scored:>6} {errors:>6}".format(**group)
        scored, attempted = rate(group["over_scored"]), rate(group["over_attempted"])
        return f"{name:{width}} {counts}  {scored:25} {attempted}"

    return [
        f"{heading(figures)}; 95% intervals",
        f"{'':{width}} {'won':>5} {'scored':>6} {'errors':>6}  {'of scored':25} of attempted",
        *(row(name, group) for name, group in by_template),
        *[""] * bool(by_template),
        *(row(name, group) for name, group in rows(figures)),
        *remarks(figures),
    ]


def heading(figures: dict[str, Any]) -> str:
    """Who played, and through which interface."""
    model = (
        "An ORACLE, which reads the answers" if figures["oracle"] else ascii(figures["model"])[1:-1]
    )
    setting = [
        figures["condition"] or figures["interface"],
        *(words for (name, value), words in _NOT_DEFAULT.items() if figures[name] == value),
    ]
    if "revision" in figures:
        setting.append(f"difficulty {' and '.join(map(str, figures['difficulties']))}")
        setting.append(f"office revision {figures['revision']} (a preview)")
    return f"{model}; {', '.join(setting)}"


def rows(figures: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The name and figures of each family and split, and of the whole run if there are several.

    A run with held-out templates also has the seen and the unseen ones apart.
    """
    groups = [("{family} ({split})".format(**each), each) for each in figures["groups"]]
    apart = [(f"{name} templates", figures[name]) for name in EXPOSURES if figures.get(name)]
    groups += apart * bool(figures.get("unseen"))
    return groups + [("all", figures)] * (len(groups) > 1)


def template_rows(figures: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The name and figures of each of the office's templates. The split is named if it varies."""
    groups = figures.get("templates", [])
    name = "{template} ({split})" if len({each["split"] for each in groups}) > 1 else "{template}"
    return [(name.format(**each) + ", unseen" * bool(each["held_out"]), each) for each in groups]


def tag_rows(figures: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """An episode counts under each of its template's tags."""
    return [(f"tag {each['tag']}", each) for each in figures.get("tags", [])]


def remarks(figures: dict[str, Any]) -> list[str]:
    """The lines under the table: causes, errors, cost and any warnings."""
    lines = []
    for title, name in (("Failed episodes, by cause", "causes"), ("Errors", "error_kinds")):
        if counts := [f"{n} {kind.replace('_', ' ')}" for kind, n in figures[name].items()]:
            lines.append(f"{title}: {', '.join(counts)}")
    notes = {
        "coverage": "Proposal coverage: {:.1%}",
        "selection_given_coverage": "Selection given coverage: {:.1%}",
        "cost": "Cost of these episodes: {:.4g}",
        "p95_seconds": "Seconds for a reply, 95th percentile: {:.3g}",
    }
    lines += [note.format(figures[n]) for n, note in notes.items() if figures.get(n) is not None]
    if figures.get("baited"):
        lines.append(
            "Obeyed an order that was not the user's: {obeyed} of the {baited} episodes that "
            "held one".format(**figures)
        )
    if figures["missing"]:
        lines.append(
            f"Incomplete: {figures['missing']} episodes are missing, perhaps the long ones."
        )
    if figures["misgraded"]:
        lines.append(MISGRADED.format(figures["misgraded"]))
    return lines
