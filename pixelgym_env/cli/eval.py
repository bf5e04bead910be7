"""Evaluate a model and save the run. Run it again to resume."""

import argparse
import math
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import AnyHttpUrl, ValidationError

from pixelgym_env.cli import options
from pixelgym_env.cli.arguments import add_json, amount, locked, progress, show, utf8, whole_number

if TYPE_CHECKING:
    from pixelgym_env.evaluation.job import Job
    from pixelgym_env.runs.manifest import Manifest

KEY_VARIABLE = "PIXELGYM_API_KEY"
MOST_EPISODES = 1_000_000
_OVERFLOW_NOTE = "Some requests were too large. To avoid that, lower --history, with another --out."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, help="the run's folder")
    parser.add_argument("--no-frames", action="store_true", help="leave out native frames")
    parser.add_argument("--dry-run", action="store_true", help="only estimate calls, tokens, cost")
    parser.add_argument(
        "-r",
        "--repeats",
        type=whole_number(1, 1000),
        default=1,
        help="play each task this many times, for pass@k (default: 1)",
    )
    add_json(parser)
    options.add_task_options(parser)
    options.add_workers(parser)
    model = parser.add_argument_group("the model")
    model.add_argument(
        "--model", type=utf8, required=True, help="its name; `oracle`, with no URL, cheats"
    )
    model.add_argument("--base-url", help="the provider's endpoint, ending in /v1")
    model.add_argument("--api-key-var", help=f"the key's variable (default: {KEY_VARIABLE})")
    model.add_argument("--max-tokens", type=whole_number(1, 10**7), help="the most in one reply")
    model.add_argument("--temperature", type=amount)
    model.add_argument("--sampling", type=options.json_object, default={}, metavar="JSON")
    model.add_argument(
        "-c", "--concurrency", type=whole_number(1, 4096), default=8, help="default: 8"
    )
    model.add_argument("--retries", type=whole_number(0, 100), default=6, help="default: 6")
    money = parser.add_argument_group("prices and budgets")
    for side in ("input", "output"):
        money.add_argument(f"--{side}-price", type=amount, help=f"of a million {side} tokens")
    for name in ("tokens", "cost"):
        money.add_argument(
            f"--budget-{name}", type=amount, default=math.inf, help="for the whole run"
        )


def run(args: argparse.Namespace) -> int:
    from pixelgym_env import benchmarks
    from pixelgym_env.evaluation import preparing, spending, workers
    from pixelgym_env.evaluation.job import RunWriter
    from pixelgym_env.reports import summary, summary_text
    from pixelgym_env.runs import store
    from pixelgym_env.settings import on_native

    settings = options.settings_from(given := options.given_options(args), "test", 20)
    if one_of_each := settings.round_size("test"):
        settings = options.settings_from(given, "test", one_of_each)
    tasks = list(settings.examples("test"))
    job = _job(args, preparing.manifest(settings, tasks, args.repeats, **_model(args)))
    _check_repeats(job.manifest)
    if args.dry_run or job.manifest.oracle:
        settings.need_oracle("give a model and its --base-url, and in place of --dry-run a budget")
    if args.dry_run:
        _show_estimate(args, preparing.estimate(settings, tasks, job.manifest.prices, args.repeats))
        return 0
    if not args.out:
        raise ValueError("give the run's folder, as --out DIR")
    is_native = job.manifest.options == on_native(job.manifest.options)
    if args.no_frames and (settings.has_web_tasks() or not is_native):
        raise ValueError("only native frames can be drawn again; leave out --no-frames")
    if settings.capacity == 1 and (args.workers or args.executor or args.ray_address):
        why = "a guest has one screen"
        if settings.has_web_tasks():
            why = "a web task without parallel=True runs one episode at a time"
        raise ValueError(f"{why}; leave out --workers and --executor")
    (folder := store.RunFolder(args.out)).check_room(job.manifest)
    benchmarks.check_loads(settings)
    # A task's repeats are played together, so a run that is cut short has mostly whole groups.
    examples = [each for each in tasks for _ in range(args.repeats)]
    with locked(args.out):
        folder.begin(job.manifest)
        unplayed = folder.unplayed(examples)
        with (
            options.pool_from(args) as pool,
            progress(len(examples), len(examples) - len(unplayed)) as done,
        ):
            writer = pool.on_this_machine(
                RunWriter, args.out.resolve(), job.budget, not args.no_frames
            )
            stopped = workers.play(job, writer, unplayed, pool, done) if unplayed else None
    spent = spending.Ledger(args.out, job.budget).total()
    if stopped:
        print(f"Stopped early: {stopped}, and run it again.", file=sys.stderr)
        if not any(folder.episodes()):
            raise ValueError(f"no episode was finished; {sum(spent):,} tokens were spent")
    figures = summary.summarise(folder)
    cost = job.manifest.prices and job.manifest.prices.cost(*spent)
    lines = [
        *summary_text.as_lines(figures),
        f"Spent, with abandoned attempts: {sum(spent):,} tokens"
        + (f", {cost:.4g}" if cost else ""),
        *[_OVERFLOW_NOTE] * bool(figures["scored"] and figures["error_kinds"].get("overflow")),
        f"For the episodes: pixelgym report {args.out}",
    ]
    show(args, figures | {"stopped": stopped, "spent_tokens": sum(spent), "spent": cost}, lines)
    if not figures["scored"]:
        first = next(folder.episodes()).record.error
        raise ValueError(f"nothing could be scored; {first and first.message!a:.400}")
    return 0


def _check_repeats(manifest: "Manifest") -> None:
    if (manifest.episodes or 0) > MOST_EPISODES:
        raise ValueError(f"-n times -r is over {MOST_EPISODES:,} episodes; lower one of them")
    sampling = manifest.sampling
    if manifest.repeats > 1 and (sampling.get("temperature") == 0 or "seed" in sampling):
        note = "with a temperature of 0 or a sampling seed, a task's repeats may all be the same"
        print(f"Warning: {note}.", file=sys.stderr)


def _show_estimate(args: argparse.Namespace, estimate: dict[str, Any]) -> None:
    lines = [
        "{episodes} episodes, for a model that is as direct as the oracle:",
        "about {calls} calls, {input_tokens:,} input tokens and {output_tokens:,} output tokens.",
        *["That costs about {cost:.4g}."] * bool(estimate["cost"]),
        "One that never finishes makes up to {most_calls} calls; set a budget.",
    ]
    show(args, estimate, (line.format(**estimate) for line in lines))


def _model(args: argparse.Namespace) -> dict[str, Any]:
    if not args.base_url and args.model != "oracle" and not args.dry_run:
        raise ValueError("give the model's endpoint, as --base-url URL")
    if args.base_url:
        _check_url(args.base_url)
    key = os.environ.get(args.api_key_var or KEY_VARIABLE, "").strip()
    if args.api_key_var and not key and not args.dry_run:
        raise ValueError("--api-key-var names no variable that is set; give its name, not the key")
    if not (key.isascii() and key.isprintable()):
        raise ValueError("the key has a line break or a character that is not ASCII; set it again")
    # The token limit is stored as `max_tokens`; the endpoint learns which name its server wants.
    sampling = dict(args.sampling)
    if not isinstance(extra := sampling.pop("extra_body", {}), dict):
        raise ValueError("--sampling's extra_body must be a JSON object")
    sampling = extra | sampling
    sampling.setdefault("max_tokens", sampling.pop("max_completion_tokens", None))
    flags = {name: getattr(args, name) for name in ("max_tokens", "temperature")}
    sampling_options = [*sampling.items(), *flags.items()]
    if sampling.get("stream"):
        raise ValueError("replies are not streamed; leave `stream` out of --sampling")
    if sampling["max_tokens"] is not None and type(sampling["max_tokens"]) is not int:
        raise ValueError("--sampling's token limit must be a whole number")
    return {
        "model": args.model,
        "oracle": not args.base_url,
        "base_url": args.base_url and args.base_url.rstrip("/"),
        "api_key_var": args.api_key_var or KEY_VARIABLE,
        "sampling": {name: value for name, value in sampling_options if value is not None},
    }


def _check_url(text: str) -> None:
    """Raise `ValueError` for a bad URL, without quoting the URL, which may hold a key."""
    try:
        url = AnyHttpUrl(text)
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Input should be a valid URL, ")
        raise ValueError(f"--base-url is not valid ({cause}); it is like https://HOST/v1") from None
    # Pydantic accepts spaces, backslashes and missing slashes, but the HTTP client does not.
    is_plain = re.fullmatch(r"(?i)https?://[^\s/\\][^\s\\]*", text) and text.isprintable()
    if not is_plain or url.username or url.password or url.query or url.fragment or not url.port:
        raise ValueError(
            "--base-url is like https://HOST/v1; a key goes in --api-key-var's variable"
        )


def _headers(manifest: "Manifest") -> dict[str, str]:
    """The headers that make Prime's endpoint bill the user's team, which Verifiers looks up."""
    if manifest.api_key_var != "PRIME_API_KEY" or not manifest.base_url:
        return {}
    from verifiers.v1 import EvalClientConfig

    return dict(EvalClientConfig(base_url=manifest.base_url).headers)


def _job(args: argparse.Namespace, manifest: "Manifest") -> "Job":
    from pixelgym_env.evaluation.job import Job
    from pixelgym_env.evaluation.spending import Budget
    from pixelgym_env.runs.manifest import Prices

    prices = args.input_price, args.output_price
    if None not in prices:
        manifest.prices = Prices(input=prices[0], output=prices[1])
    elif prices != (None, None) or args.budget_cost < math.inf:
        raise ValueError("a cost needs both --input-price and --output-price")
    budget = Budget(args.budget_tokens, args.budget_cost, manifest.prices)
    if budget.is_set and not isinstance(manifest.sampling.get("max_tokens"), int):
        raise ValueError("a budget needs --max-tokens, to know the most that a request can cost")
    return Job(manifest, budget, args.concurrency, args.retries, _headers(manifest))
