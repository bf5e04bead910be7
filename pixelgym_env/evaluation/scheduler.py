"""Playing episodes against a model, several at a time, and saving each one as it ends.

Requests go straight to the provider. Verifiers' relay would drop `Retry-After`, rename the token
limit, and reject some providers' answers.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from pixelgym_env import benchmarks
from pixelgym_env.chat.completions import Completion, RequestFailed
from pixelgym_env.chat.endpoint import Endpoint, connect, request_body
from pixelgym_env.chat.failures import backend_failure, provider_failure
from pixelgym_env.chat.turns import Chat
from pixelgym_env.chat.wires.computer_tool import ComputerTool
from pixelgym_env.evaluation.job import Job, RunWriter
from pixelgym_env.evaluation.metering import BudgetSpent, Meter
from pixelgym_env.evaluation.spending import Tokens, request_tokens
from pixelgym_env.record import Example
from pixelgym_env.runs.episodes import is_final, saved

_ERRORS_IN_A_ROW = 32


def run(
    job: Job,
    writer: RunWriter,
    examples: Iterable[tuple[int, Example]],
    done: Callable[[int], object],
) -> str | None:
    """Play the examples that are not done. Returns why the run stopped early, or None."""
    return asyncio.run(_Scheduler(job, writer, done).play_all(iter(examples)))


class _Scheduler:
    def __init__(self, job: Job, writer: RunWriter, done: Callable[[int], object]) -> None:
        manifest = job.manifest
        self._job, self._writer, self._done = job, writer, done
        self._settings = benchmarks.asked_for(**manifest.options)
        self._client = connect(manifest.base_url, manifest.api_key_var)
        self._endpoints: dict[ComputerTool | None, Endpoint] = {}
        """In a mix of families, a built-in tool is offered as each family's actions need it."""
        self._meter = Meter(writer, job.budget, manifest.sampling.get("max_tokens", 0))
        self._stop: str | None = None
        self._disk_error: OSError | None = None
        self._errors_in_a_row = 0

    async def play_all(self, examples: Iterator[tuple[int, Example]]) -> str | None:
        at_once = min(self._job.concurrency, self._settings.capacity)
        async with self._client:
            await asyncio.gather(*(self._work(examples) for _ in range(at_once)))
        if self._disk_error:
            raise self._disk_error
        return self._stop

    async def _work(self, examples: Iterator[tuple[int, Example]]) -> None:
        for index, example in examples:
            try:
                if not self._stop and not self._writer.is_done(index):
                    async with self._meter.episode() as charges:
                        await self._play(index, example, charges)
            except BudgetSpent:
                self._stop = self._stop or "the budget is spent; raise it"
            except OSError as error:
                # A full disk stops the run; it is no error of the episode.
                self._stop, self._disk_error = "the disk failed", error

    async def _play(self, index: int, example: Example, charges: list[Tokens]) -> None:
        """Play and save one episode.

        If the run stops first, the episode is not saved, and is played when the run resumes.
        """
        chat, completions = benchmarks.new_chat(self._settings, example), list[Completion]()
        # A router that reads this header keeps an episode on the server that has its prefix.
        headers = {**self._job.headers, "X-Session-ID": secrets.token_hex(16)}
        try:
            await _in_environment(chat, chat.start)
            while not chat.outcome:
                if self._stop:
                    return
                completions.append(last := await self._ask(chat, headers, charges))
                await _in_environment(chat, partial(chat.reply, last.message, last.cut_off))
        except RequestFailed as failure:
            chat.fail(provider_failure(str(failure)))
        finally:
            record = await asyncio.to_thread(chat.finish)
        seconds = [round(each.seconds, 4) for each in completions]
        self._writer.save(index, saved(chat, record, seconds, _usage(completions)))
        self._done(1)
        self._errors_in_a_row = 0 if is_final(record) else self._errors_in_a_row + 1
        if self._errors_in_a_row >= _ERRORS_IN_A_ROW:
            self._stop = f"{_ERRORS_IN_A_ROW} episodes in a row ended in errors; mend that"

    async def _ask(self, chat: Chat, headers: dict[str, str], charges: list[Tokens]) -> Completion:
        manifest, settings = self._job.manifest, chat.settings
        body = manifest.sampling | request_body(manifest.model, chat.messages, settings.functions())
        metered = partial(self._meter.request, estimate=request_tokens(chat), charges=charges)
        if (tool := ComputerTool.of(settings)) not in self._endpoints:
            self._endpoints[tool] = Endpoint(self._client, self._job.retries, tool=tool)
        return await self._endpoints[tool].ask(body, settings.request_timeout, headers, metered)


async def _in_environment(chat: Chat, work: Callable[[], Any]) -> None:
    """Run `work` in a thread. An exception ends this episode, and not the run."""
    try:
        await asyncio.to_thread(work)
    except Exception as error:
        chat.fail(backend_failure(error))


def _usage(completions: list[Completion]) -> dict[str, int] | None:
    """The episode's total tokens, or None unless the server counted every request."""
    if not all(each.input_tokens for each in completions):
        return None
    names = ("input_tokens", "output_tokens")
    return {name: sum(getattr(each, name) for each in completions) for name in names}
