"""An agent loop for verl 0.9.1, on `pixelgym.Rollout`. `verl_loop.yaml` registers it.

While each request extends the one before, the turns go into one sample, in which only the model's
own tokens are trained on. When `history` or `stateless` drops a screenshot, a new sample starts.
Only verl's default trainer (`trainer.use_v1`) takes several samples for one episode.
"""

import asyncio
import base64
import io
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import uuid4

from PIL import Image
from verl.experimental.agent_loop.agent_loop import AgentLoopBase, AgentLoopOutput
from verl.utils.profiler import simple_timer

import pixelgym

Messages = list[dict[str, Any]]


@dataclass
class Sample:
    messages: Messages
    """The latest request."""
    tokens: list[int]
    mask: list[int] = field(default_factory=list)
    """For each token after the first prompt, 1 if the model wrote it."""
    log_probs: list[float] | None = None
    is_cut_off: bool = False
    """Whether the token limit ended the latest reply."""
    server_fields: dict[str, Any] = field(default_factory=dict)

    def leads_to(self, messages: Messages) -> bool:
        return (
            len(messages) > len(self.messages) and messages[: len(self.messages)] == self.messages
        )


def with_pictures(messages: Messages) -> Messages:
    """The messages with each screenshot as a PIL image, which is verl's form."""
    for part in parts_of(messages):
        if part["type"] == "image_url":
            png = base64.b64decode(part.pop("image_url")["url"].partition(",")[2])
            part.update(type="image", image=Image.open(io.BytesIO(png)).convert("RGB"))
    return messages


def parts_of(messages: Messages) -> list[dict[str, Any]]:
    return [p for each in messages if isinstance(each["content"], list) for p in each["content"]]


def pictures_in(messages: Messages) -> list[Image.Image]:
    return [part["image"] for part in parts_of(messages) if part["type"] == "image"]


class PixelGymLoop(AgentLoopBase):  # type: ignore[misc]
    def __init__(self, *args: Any, max_reply_tokens: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._assert_mm_supported(True)
        self.max_reply_tokens, self.request_id = max_reply_tokens, uuid4().hex
        self.metrics: dict[str, float] = {}

    async def run(self, sampling_params: dict[str, Any], **row: Any) -> Any:
        """Play the row's task. An episode that outgrows `response_length` is lost."""
        seed, options = int(row["extra_info"]["seed"]), json.loads(row["extra_info"]["options"])
        if options.get("tools"):
            raise ValueError("this loop plays replies as text; leave out tools, and name a dialect")
        samples: list[Sample] = []
        turns = 0
        # A web task may wait for its application, and tells episodes apart by their threads.
        with ThreadPoolExecutor(1) as thread:
            call = partial(asyncio.get_running_loop().run_in_executor, thread)
            rollout = await call(partial(pixelgym.Rollout, seed=seed, **options))
            try:
                while not rollout.done:
                    messages = await call(lambda: with_pictures(rollout.messages))
                    if not (samples and samples[-1].leads_to(messages)):
                        images = pictures_in(messages)
                        tokens = await self.ct_build_initial_tokens(messages, images=images)
                        samples.append(Sample(messages, tokens))
                    elif not await self.add_observation(samples[-1], messages):
                        break
                    text = await self.add_reply(samples[-1], sampling_params)
                    await call(rollout.reply, text, samples[-1].is_cut_off)
                    turns += 1
            finally:
                await call(rollout.close)
        outputs = [self.output(sample, rollout.reward, turns) for sample in samples]
        return outputs[0] if len(outputs) == 1 else outputs

    async def add_observation(self, sample: Sample, messages: Messages) -> bool:
        """Returns False, having changed nothing, if there would be no room for a reply."""
        tokens, mask, log_probs = sample.tokens, sample.mask, sample.log_probs
        if sample.is_cut_off:
            # The template's end of turn, which the model did not get to write.
            tokens, mask = [*tokens, self.tokenizer.eos_token_id], [*mask, 0]
            log_probs = log_probs and [*log_probs, 0.0]
        replied = messages[: len(sample.messages) + 1]
        merged, mask, log_probs = await self.ct_merge_context_msg(
            replied, messages, tokens, mask, log_probs
        )
        if len(mask) >= self.rollout_config.response_length:
            return False
        sample.messages, sample.tokens = messages, merged.token_ids
        sample.mask, sample.log_probs = mask, log_probs
        return True

    async def add_reply(self, sample: Sample, sampling_params: dict[str, Any]) -> str:
        """Ask the model, and return its text."""
        room = min(self.max_reply_tokens, self.rollout_config.response_length - len(sample.mask))
        with simple_timer("generate_sequences", self.metrics):
            reply = await self.server_manager.generate(
                request_id=self.request_id,
                prompt_ids=sample.tokens,
                sampling_params={**sampling_params, "max_tokens": room},
                image_data=pictures_in(sample.messages),
                mm_processor_kwargs=self._get_mm_processor_kwargs(),
            )
        if reply.stop_reason == "aborted":
            raise RuntimeError("the model's server aborted a request, so the episode has no reward")
        merged, sample.mask, sample.log_probs = await self.ct_merge_assistant_token(
            sample.tokens,
            reply.token_ids,
            sample.mask,
            (sample.log_probs or []) if reply.log_probs else None,
            assistant_logprobs=reply.log_probs or None,
        )
        sample.tokens = merged.token_ids
        # verl judges a sample's staleness by the first and the last weights that wrote it.
        newest = {"max_global_steps": reply.extra_fields.get("max_global_steps")}
        sample.server_fields = reply.extra_fields | sample.server_fields | newest
        has_ended = reply.token_ids[-1:] == [self.tokenizer.eos_token_id]
        sample.is_cut_off = len(reply.token_ids) >= room and not has_ended
        return str(self.tokenizer.decode(reply.token_ids, skip_special_tokens=True))

    def output(self, sample: Sample, reward: float, turns: int) -> Any:
        start = len(sample.tokens) - len(sample.mask)
        return AgentLoopOutput(
            prompt_ids=sample.tokens[:start],
            response_ids=sample.tokens[start:],
            response_mask=sample.mask,
            response_logprobs=sample.log_probs,
            multi_modal_data={"images": pictures_in(sample.messages)},
            mm_processor_kwargs=self._get_mm_processor_kwargs(),
            reward_score=reward,
            num_turns=2 * turns,
            metrics=self.metrics,
            extra_fields=sample.server_fields | {"reward_extra_info": {"acc": float(reward == 1)}},
        )
