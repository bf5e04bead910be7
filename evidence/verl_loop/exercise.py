"""Runs `examples/training/verl_loop.py` inside verl's own worker, with no GPU and no model.

verl's configuration, dataset, worker and token builder are real. The model's server is a script,
and the processor is Qwen2-VL's class around SmolVLM's vocabulary, which is a small download.
"""

import asyncio
import json
import re
import runpy
import sys
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import hydra
import transformers
from PIL import Image
from verl import DataProto
from verl.experimental.agent_loop.agent_loop import AgentLoopWorker
from verl.utils.dataset.rl_dataset import RLHFDataset, collate_fn
from verl.workers.rollout.replica import TokenOutput

import pixelgym
from pixelgym_env.agents import oracle
from pixelgym_env.env import PixelEnv

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/training"
PICTURE = "<|vision_start|><|image_pad|><|vision_end|>"
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n"
    "{% if m.content is string %}{{ m.content }}{% else %}{% for p in m.content %}"
    "{% if p.type != 'text' %}" + PICTURE + "{% else %}{{ p.text }}{% endif %}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
TOO_LONG = "Let me think." * 300
CASES: dict[str, tuple[dict[str, Any], list[str], int]] = {
    "won": ({}, ['{"action": "NOOP"}'], 8192),
    "won after a refused and a cut-off reply": ({}, ["Hello.", TOO_LONG], 8192),
    "lost": ({}, ["Hello."] * 3, 8192),
    "out of room": ({}, ["Hello."], 600),
    "history of 1": ({"history": 1}, ["Hello."], 8192),
}
"""The options, the replies that come before the oracle's click, and `response_length`."""


def save_processor(folder: Path) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        "HuggingFaceTB/SmolVLM-256M-Instruct",
        eos_token="<|im_end|>",
        extra_special_tokens={"image_token": "<|image_pad|>", "video_token": "<|video_pad|>"},
    )
    tokenizer.add_tokens(["<|vision_start|>", "<|vision_end|>"], special_tokens=True)
    tokenizer.chat_template = TEMPLATE
    pictures, videos = transformers.Qwen2VLImageProcessor(), transformers.Qwen2VLVideoProcessor()
    transformers.Qwen2VLProcessor(pictures, tokenizer, videos, TEMPLATE).save_pretrained(folder)
    transformers.Qwen2VLConfig(
        architectures=["Qwen2VLForConditionalGeneration"],
        image_token_id=tokenizer.image_token_id,
        video_token_id=tokenizer.video_token_id,
    ).save_pretrained(folder)


def winning_reply() -> str:
    (env := PixelEnv(task="click-button")).reset(seed=0)
    (click,) = oracle(env)
    return json.dumps({"action": "CLICK", "x": click["x"], "y": click["y"]})


class ScriptedServer:
    """Plays a rollout of its own, to know what each request should be."""

    def __init__(self, options: dict[str, Any], first_replies: list[str]) -> None:
        self.twin, self.first_replies = pixelgym.Rollout(**options), list(first_replies)
        self.processor: Any = None
        self.written: list[int] = []
        self.exact_requests: list[bool] = []

    async def generate(
        self, prompt_ids: list[int], sampling_params: Any, image_data: Any, **unused: Any
    ) -> Any:
        messages = self.twin.messages
        urls = re.findall(r'data:image/png[^"]+', json.dumps(messages))
        expected = self.processor(
            text=[self.processor.apply_chat_template(messages, add_generation_prompt=True)],
            images=[Image.open(urlopen(url)) for url in urls],
        )
        pixels = self.processor.image_processor(image_data)["pixel_values"]
        self.exact_requests.append(
            prompt_ids == list(expected["input_ids"][0])
            and bool((pixels == expected["pixel_values"]).all())
        )
        text = self.first_replies.pop(0) if self.first_replies else winning_reply()
        whole = self.processor.tokenizer.encode(f"{text}<|im_end|>", add_special_tokens=False)
        tokens = whole[: sampling_params["max_tokens"]]
        self.twin.reply(self.processor.decode(tokens, skip_special_tokens=True), tokens != whole)
        self.written += tokens
        return TokenOutput(token_ids=tokens, log_probs=[-1.0] * len(tokens))


class EachSample(AgentLoopWorker):  # type: ignore[misc]
    """Takes several samples for an episode, as the default trainer's worker does under Ray."""

    async def _agent_loop_postprocess(self, output: Any, validate: bool, **row: Any) -> Any:
        finish = super()._agent_loop_postprocess
        samples = output if isinstance(output, list) else [output]
        return [await finish(each, validate, **row) for each in samples]

    def _postprocess(self, inputs: Any, **unused: Any) -> Any:
        return super()._postprocess([sample for episode in inputs for sample in episode])


async def play(folder: Path, options: dict[str, Any], replies: list[str], room: int) -> Any:
    options, tasks = {"task": "click-button", **options}, str(folder / "tasks.parquet")
    sys.argv[1:] = [tasks, json.dumps(options), "-n", "1"]
    runpy.run_path(str(EXAMPLES / "verl_tasks.py"))
    overrides = [
        f"actor_rollout_ref.model.path={folder}",
        "actor_rollout_ref.rollout.name=vllm",
        f"actor_rollout_ref.rollout.agent.agent_loop_config_path={EXAMPLES / 'verl_loop.yaml'}",
        "data.max_prompt_length=2048",
        f"data.max_response_length={room}",
    ]
    with hydra.initialize_config_module("verl.trainer.config", version_base=None):
        config = hydra.compose("ppo_trainer", overrides)
    server = ScriptedServer(options, replies)
    worker = (EachSample if "history" in options else AgentLoopWorker)(config, server)
    server.processor = worker.processor
    row = RLHFDataset(tasks, worker.tokenizer, config.data, worker.processor)[0]
    result = await worker.generate_sequences(DataProto.from_single_dict(collate_fn([row])))
    batch, picture_token = result.batch, worker.processor.image_token_id
    is_trained = batch["response_mask"].bool()
    features = result.non_tensor_batch["multi_modal_inputs"]
    return {
        "rewards": batch["rm_scores"].sum(1).tolist(),
        "reward_in_process": server.twin.reward,
        "exact_requests": server.exact_requests,
        "only_the_replies_are_trained": batch["responses"][is_trained].tolist() == server.written,
        "log_probs_are_aligned": bool(((batch["rollout_log_probs"] == -1) == is_trained).all()),
        "picture_tokens": (batch["input_ids"] == picture_token).sum(1).tolist(),
        # Qwen2-VL merges four patches into one token.
        "picture_features": [len(each["pixel_values"]) // 4 for each in features],
    }


def observe(folder: Path) -> dict[str, Any]:
    sys.path.insert(0, str(EXAMPLES))
    save_processor(folder)
    return {name: asyncio.run(play(folder, *case)) for name, case in CASES.items()}
