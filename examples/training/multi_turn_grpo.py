"""Multi-turn GRPO on `pixelgym.Rollout`: python multi_turn_grpo.py OUT --model MODEL

Each step plays a group of forks of one task. Every turn is a training sample of its own, whose
prompt is the rollout's messages at that turn, so `history` and `stateless` work as they do in an
evaluation. A group is used for one update, so the probability ratio is 1 and needs no clipping.
There is no KL penalty. The recipe is written for SmolVLM, and its defaults suit a CPU.
"""

import argparse
import json
from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForImageTextToText, AutoProcessor
from transformers.modeling_outputs import BaseModelOutputWithPooling

import pixelgym

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("out", type=Path, help="a new folder, for the model and log.jsonl")
parser.add_argument("--model", required=True, help="one that sometimes wins, as from sft.py")
parser.add_argument("--steps", type=int, default=5)
parser.add_argument("--group", type=int, default=4, help="episodes of each task")
parser.add_argument("--max-tokens", type=int, default=32, help="in one reply")
parser.add_argument("--temperature", type=float, default=0.7)
parser.add_argument("--learning-rate", type=float, default=1e-5)
parser.add_argument(
    "--options",
    type=json.loads,
    default={"task": "enter-text", "curriculum": 1, "max_turns": 2, "history": 1},
    help="the options of Rollout, as JSON (default: %(default)s)",
)
args = parser.parse_args()
if args.out.exists():
    parser.error(f"{args.out} exists; name a new folder")
if args.group < 2 or args.options.get("tools"):
    parser.error("this recipe needs a group of 2 or more, and replies in text rather than tools")
pixelgym.Rollout(**args.options).close()  # Bad options are reported before the model loads.

torch.manual_seed(0)
device = "cuda" if torch.cuda.is_available() else "cpu"
processor = AutoProcessor.from_pretrained(args.model, do_image_splitting=False)
processor.tokenizer.padding_side = "left"
model = AutoModelForImageTextToText.from_pretrained(args.model, dtype="float32").to(device)
model.model.vision_model.requires_grad_(False)
weights = [each for each in model.parameters() if each.requires_grad]
optimizer = torch.optim.AdamW(weights, args.learning_rate, weight_decay=0)
end_of_reply = torch.tensor(model.generation_config.eos_token_id, device=device)
run_vision_tower = model.model.vision_model.forward
seen_pictures: dict[bytes, Any] = {}


def see_once(pixel_values: Any, patch_attention_mask: Any, **unused: Any) -> Any:
    """The vision tower is frozen, and a group sees the same screens often, so keep its results."""
    states = []
    for pixels, mask in zip(pixel_values, patch_attention_mask, strict=True):
        if (key := pixels.float().cpu().numpy().tobytes()) not in seen_pictures:
            seen_pictures[key] = run_vision_tower(pixels[None], mask[None]).last_hidden_state
        states.append(seen_pictures[key])
    return BaseModelOutputWithPooling(last_hidden_state=torch.cat(states))


model.model.vision_model.forward = see_once


class Turn(NamedTuple):
    messages: list[dict[str, Any]]
    tokens: list[int]
    """The reply as it was sampled. Tokenizing its text again could give other tokens."""
    text: str
    cut_off: bool


def encode(chats: list[list[dict[str, Any]]]) -> Any:
    return processor.apply_chat_template(
        chats,
        add_generation_prompt=True,
        tokenize=True,
        return_dict=True,
        return_tensors="pt",
        processor_kwargs={"padding": True},
    ).to(device)


@torch.autocast(device, torch.bfloat16)  # type: ignore[untyped-decorator, unused-ignore]
def sample(chats: list[list[dict[str, Any]]]) -> list[Turn]:
    inputs = encode(chats)
    # With no top-k or top-p, replies come from the distribution that `log_probability` scores.
    settings = {"do_sample": True, "temperature": args.temperature, "top_k": 0, "top_p": 1.0}
    written = model.generate(**inputs, **settings, max_new_tokens=args.max_tokens)
    turns = []
    for chat, row in zip(chats, written[:, inputs["input_ids"].shape[1] :], strict=True):
        ends = torch.isin(row, end_of_reply).nonzero().flatten().tolist()
        tokens = row[: ends[0] + 1 if ends else None].tolist()
        turns.append(
            Turn(chat, tokens, processor.decode(tokens, skip_special_tokens=True), not ends)
        )
    return turns


@torch.autocast(device, torch.bfloat16)  # type: ignore[untyped-decorator, unused-ignore]
def log_probability(turn: Turn) -> Any:
    """The sum over the reply's tokens. The prompt and the screenshots are not trained on."""
    inputs, reply = encode([turn.messages]), torch.tensor([turn.tokens], device=device)
    inputs["input_ids"] = torch.cat([inputs["input_ids"], reply[:, :-1]], 1)
    inputs["attention_mask"] = torch.ones_like(inputs["input_ids"])
    logits = model(**inputs, logits_to_keep=len(turn.tokens), use_cache=False).logits[0].float()
    return -torch.nn.functional.cross_entropy(logits / args.temperature, reply[0], reduction="sum")


def play_group(seed: int) -> tuple[list[list[Turn]], list[float]]:
    """The turns and the reward of each episode. Unfinished episodes share one batch."""
    with pixelgym.Rollout(seed=seed, **args.options) as start:
        group = [start.fork() for _ in range(args.group)]
    episodes: list[list[Turn]] = [[] for _ in group]
    while playing := [index for index, rollout in enumerate(group) if not rollout.done]:
        for index, turn in zip(playing, sample([group[i].messages for i in playing]), strict=True):
            group[index].reply(turn.text, cut_off=turn.cut_off)
            episodes[index].append(turn)
    return episodes, [rollout.reward for rollout in group]


def update(episodes: list[list[Turn]], rewards: list[float]) -> float:
    """Take one step, and return the gradient's norm. Equal rewards teach nothing, and give 0."""
    if len(set(rewards)) == 1:
        return 0.0
    scores = torch.tensor(rewards)
    advantages = (scores - scores.mean()) / scores.std()
    count = sum(len(turn.tokens) for episode in episodes for turn in episode)
    for episode, advantage in zip(episodes, advantages.tolist(), strict=True):
        for turn in episode:
            (-advantage * log_probability(turn) / count).backward()
    norm = torch.nn.utils.clip_grad_norm_(weights, 1.0, error_if_nonfinite=True)
    optimizer.step()
    optimizer.zero_grad()
    return float(norm)


args.out.mkdir(parents=True)
with (args.out / "log.jsonl").open("w", encoding="utf-8") as log:
    for seed in range(args.steps):
        episodes, rewards = play_group(seed)
        norm = update(episodes, rewards)
        seen_pictures.clear()
        replies = [[(turn.text, turn.cut_off) for turn in episode] for episode in episodes]
        entry = {"seed": seed, "options": args.options, "rewards": rewards, "grad_norm": norm}
        print(json.dumps(entry | {"replies": replies}), file=log, flush=True)
        print(f"step {seed + 1}: rewards {rewards}, gradient norm {norm:.3f}", flush=True)
model.save_pretrained(args.out)
processor.save_pretrained(args.out)
