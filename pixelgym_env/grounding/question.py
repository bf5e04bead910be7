"""A grounding example as a chat of one turn."""

import json
import math
from dataclasses import replace
from typing import Any

from pixelgym_env.actions import Point
from pixelgym_env.backends import Frame
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.interfaces import image_part
from pixelgym_env.chat.turns import Chat
from pixelgym_env.grounding import marks, prompts, replies
from pixelgym_env.grounding.items import GROUNDING_VERSION, Bounds, Item, Spot
from pixelgym_env.grounding.settings import GroundingSettings
from pixelgym_env.record import EpisodeRecord, Example, ItemSummary, RecordedVerdict, Turn
from pixelgym_env.tasks.catalog import OFFICE


class GroundingRequest:
    """What a model is sent, and how its reply is read. It is never given the target."""

    def __init__(
        self,
        settings: GroundingSettings,
        frame: Frame,
        instruction: str,
        controls: tuple[Bounds, ...] = (),
    ) -> None:
        self.settings, self.instruction = settings, instruction
        self.dialect, self.marked = settings.reply_dialect, settings.condition != "raw"
        self.size = frame.shape[1], frame.shape[0]
        self.sent_size = settings.image_size or self.size
        self.frame, self.boxes = frame, list[Bounds]()
        if self.marked:
            true_boxes = controls if settings.condition == "marks" else None
            self.frame, self.boxes = marks.marked(frame, true_boxes, settings.is_office)

    def messages(self) -> list[Message]:
        text = prompts.request(self.instruction, self.dialect, self.marked, self.sent_size)
        parts = [image_part(self.frame, self.sent_size), {"type": "text", "text": text}]
        system = self.settings.prompt(Example("grounding", self.settings.split or "test", 0))
        return [{"role": "system", "content": system}, {"role": "user", "content": parts}]

    def read(self, message: Message) -> Spot | None:
        """The point that a reply names, or None for "absent". A mark names its box's centre."""
        if self.marked:
            number = replies.read_mark(message, len(self.boxes))
            return self.boxes[number - 1].center if number else None
        aim = replies.read_aim(message, self.dialect)
        return aim and replies.to_spot(aim, self.dialect.space, self.sent_size, self.size)


class Question(Chat):
    METRICS = ("covered", "refused_replies", "errors")
    settings: GroundingSettings
    item: Item
    request: GroundingRequest

    def __init__(self, settings: GroundingSettings, example: Example) -> None:
        super().__init__(example, turn_limit=1)
        self.settings = settings
        self._spot: Spot | None = None

    def oracle_reply(self) -> Message | str:
        """The privileged right reply. If no mark covers the target, the reply says "absent"."""
        request, target = self.request, self.item.target
        if request.marked:
            return json.dumps({"mark": next(iter(self._right_marks()), -1)})
        clicks = [request.dialect.spelling.click(-1, -1)]
        if target:
            center = Point(*map(int, target.center))
            clicks = request.dialect.spell([center], request.sent_size, request.size)
        return request.dialect.reply(clicks, self.settings.tools)

    def _open(self) -> None:
        item = self.settings.item(self.example)
        if self._followed and self._followed.item:
            # An item's words may have been corrected since they were sent.
            item = replace(item, instruction=self._followed.item.instruction)
        self.item = item
        self.request = GroundingRequest(
            self.settings, item.frame(), item.instruction, item.controls
        )
        self.image_size = self.request.sent_size
        self.log = self.request.messages()

    def _play(self, message: Message) -> Turn:
        self._spot = self.request.read(message)
        return Turn(steps=1)

    def _repeat(self, record: EpisodeRecord, steps: int) -> int:
        self._spot = record.verdict.point
        return steps

    def _outcome(self) -> str:
        if self.turns[-1].refused:
            return "refused_replies"
        return "success" if self.item.is_hit(self._spot) else "miss"

    def _right_marks(self) -> list[int]:
        """On the office's screens, where boxes nest, the closest to the target comes first."""
        boxes, target = self.request.boxes, self.item.target
        right = [n for n, box in enumerate(boxes, 1) if self.item.is_hit(box.center)]
        if target and self.settings.is_office:
            right.sort(key=lambda number: math.dist(boxes[number - 1], target))
        return right

    def _own_fields(self) -> dict[str, Any]:
        dump, of_chat = self.settings.model_dump, {"dialect", "coordinates", "tools", "image_size"}
        unsaved = {"num_examples", "seed", "request_timeout", "system_prompt"}
        fields: dict[str, Any] = {
            "options": {
                "task": self.example.family,
                **dump(mode="json", exclude=of_chat | unsaved),
            },
            "chat_options": dump(mode="json", include=of_chat),
            "interface": "pixels",
            "task_version": GROUNDING_VERSION,
        }
        if self.settings.is_office:
            fields["options"]["split"] = self.example.split
            held_out = self.settings.is_held_out(self.example)
            fields |= {"revision": OFFICE.revision, "held_out": held_out}
        if not self.log:
            return fields | {"metrics": {"covered": 0}, "verdict": RecordedVerdict(success=False)}
        item, spot = self.item, self._spot
        covered = not (self.request.marked and item.target) or bool(self._right_marks())
        return fields | {
            "item": ItemSummary(
                item.id,
                item.instruction,
                item.kind,
                item.cluster,
                self.request.size,
                item.polygon or None,
            ),
            "metrics": {"covered": int(covered)},
            "verdict": RecordedVerdict(
                success=self.outcome == "success",
                expected=list(item.target) if item.target else None,
                point=(float(spot[0]), float(spot[1])) if spot else None,
            ),
        }
