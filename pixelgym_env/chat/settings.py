"""The options of a conversation, on top of its environment's."""

import operator
import sys
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import AfterValidator, Field

from pixelgym_env.actions import Viewport
from pixelgym_env.chat import operations, prompts
from pixelgym_env.chat.decoding import named_dialect
from pixelgym_env.chat.dialect import Dialect
from pixelgym_env.chat.dialects import DIALECTS
from pixelgym_env.chat.spaces import SPACES
from pixelgym_env.record import Example
from pixelgym_env.settings import (
    AS_SIZE,
    KIND_OPTIONS,
    Count,
    EnvSettings,
    Settings,
    Whole,
    one_of,
    task_hint,
)
from pixelgym_env.task import Split, digest
from pixelgym_env.tasks.catalog import FAMILIES, OFFICE, WEB, ListedTemplate
from pixelgym_env.tasks.office.family import check_split
from pixelgym_env.tasks.web import WebFamily
from pixelgym_env.worlds.browser import NO_ORACLE

DEFAULT_EXAMPLES = 1000
_WITH_BUILTIN_TOOL = ("openai", "anthropic")

Side = Annotated[Whole, Field(ge=128, le=4096)]


def _names(task: str | list[str]) -> list[str]:
    return list(dict.fromkeys(map(str.strip, task.split(",") if isinstance(task, str) else task)))


def _known_families(task: str | list[str]) -> str | list[str]:
    if task != "all" and not (_names(task) and all(map(FAMILIES.select, _names(task)))):
        unknown = next((name for name in _names(task) if not FAMILIES.select(name)), "")
        hint = task_hint(unknown, [*FAMILIES.suites, "all", "grounding"])
        known = ", ".join([*FAMILIES, *FAMILIES.suites])
        raise ValueError(f"{hint}use all, or one or more of {known}")
    return _with_task_names(task) if isinstance(task, str) else [*map(_with_task_names, task)]


def _with_task_names(text: str) -> str:
    """Spell each family as the catalog does, so that a run resumes under either of its names."""

    def spelled(part: str) -> str:
        name = part.strip()
        return (
            part if FAMILIES.is_file(name) else part.replace(name, FAMILIES.task_name(name) or name)
        )

    return ",".join(map(spelled, text.split(",")))


Families = Annotated[str | list[str], AfterValidator(_known_families)]


class ModelSettings(Settings):
    """The options that every kind of chat has, and the methods that an adapter calls on them."""

    num_examples: Annotated[Count, Field(le=1_000_000)] | None = None
    """How many tasks there are. The default is 1000."""
    seed: Annotated[Whole, Field(ge=0)] = 0
    """The seed that picks the tasks."""
    dialect: Annotated[str, one_of(DIALECTS)] = "json"
    """The syntax and coordinate space of replies."""
    # This option is saved only when it is set, so it changes nothing in the records of other runs.
    coordinates: Annotated[str, one_of(SPACES)] | None = Field(
        default=None, exclude_if=operator.not_
    )
    """A coordinate space to use in place of the dialect's own."""
    tools: bool = False
    """Offer the actions as functions to call."""
    image_size: Annotated[tuple[Side, Side], AS_SIZE] | None = None
    """Resize screenshots to this width and height; clicks are scaled back."""
    request_timeout: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 600.0
    """Seconds to wait for a reply, retries included."""
    system_prompt: str | None = None
    """Text that replaces the system prompt."""

    @property
    def reply_dialect(self) -> Dialect:
        """The dialect, in the space that `coordinates` names."""
        return named_dialect(self.dialect, self.coordinates)

    @property
    def capacity(self) -> int:
        """How many chats can run at once."""
        return sys.maxsize

    @abstractmethod
    def families(self) -> list[str]:
        """The families that the examples are drawn from."""

    @abstractmethod
    def examples(self, default_split: Split) -> Iterator[Example]:
        """Yield the examples, which depend only on the options.

        A smaller `num_examples` gives the first few of the same examples.
        """

    @abstractmethod
    def prompt(self, example: Example) -> str:
        """The system prompt."""

    def for_family(self, family: str) -> Self:
        """These settings with the defaults of one family, which matters where families differ."""
        return self

    def round_size(self, default_split: Split) -> int | None:
        """How many examples play each of the split's templates once, or None if there are none."""
        return None

    def is_held_out(self, example: Example) -> bool:
        """Whether one of `examples` is of a template that training must never see."""
        return False

    def can_train(self) -> bool:
        """False if the options name no split, and choose only templates that are held out."""
        return True

    def has_web_tasks(self) -> bool:
        """Whether any example is on someone else's pages, with no oracle and no way to redraw."""
        return False

    def need_oracle(self, remedy: str) -> None:
        if self.has_web_tasks():
            raise ValueError(f"{NO_ORACLE}; {remedy}")

    def task_seed(self, number: int) -> int:
        """The seed of the task with this number.

        It has 48 bits, so that every JSON reader keeps it exact.
        """
        return digest(self.seed, number) >> 16

    def functions(self) -> list[dict[str, Any]]:
        return self.reply_dialect.tools() if self.tools else []


class ChatSettings(EnvSettings, ModelSettings):
    task: Families = "vendor-form"  # type: ignore[assignment]
    """A family, a suite or a file; several, as a list or separated by commas; or `all`."""
    tools: bool | Literal["builtin"] = False  # type: ignore[assignment]
    """Offer the actions as functions to call, or with `builtin` as the maker's computer tool."""
    interface: Literal["pixels", "api"] = "pixels"
    """`api` is a text-only baseline, for the families that have one."""
    batch: bool = True
    """Allow several actions in a reply."""
    history: Count | None = None
    """Send at most this many screenshots."""
    stateless: bool = False
    """Send no earlier screenshots or replies."""
    max_turns: Count | None = None
    """The most replies in an episode. The default is the step limit."""
    _default_split: ClassVar[Split | None] = None

    @classmethod
    def _chosen(cls, options: Mapping[str, Any]) -> Sequence[str]:
        task, template = options.get("task"), options.get("template")
        parts = task if isinstance(task, list | tuple) else [task]
        if task == "all" or not all(isinstance(each, str) for each in parts):
            return FAMILIES.all if task == "all" else []
        given = _names(task if isinstance(task, str) else [*map(str, parts)])
        names = list(dict.fromkeys(name for each in given for name in FAMILIES.select(each)))
        holders = FAMILIES.holders(template) if isinstance(template, str) else []
        return [name for name in names if name in holders] or names

    def _check_options_agree(self) -> None:
        super()._check_options_agree()
        if self.interface == "api" and OFFICE in map(FAMILIES.kind, self._chosen(vars(self))):
            raise ValueError("the office has no api interface; leave out interface")
        if self.interface == "api" and self.has_web_tasks():
            raise ValueError("a web task has no api interface; leave out interface")
        if self.interface == "api" and (
            self.tools or self.image_size or (self.dialect, self.backend) != ("json", "native")
        ):
            raise ValueError("the api interface takes no dialect, tools, image_size or backend")
        if self.interface == "api" and (self.coordinates or self.actions != "basic"):
            raise ValueError("the api interface takes no coordinates or actions; leave them out")
        if self.tools == "builtin" and self.dialect not in _WITH_BUILTIN_TOOL:
            raise ValueError("tools='builtin' needs dialect='openai' or dialect='anthropic'")
        if self.tools == "builtin" and self.coordinates not in (None, "pixels"):
            raise ValueError("a built-in computer tool works in pixels; leave out coordinates")
        if self.curriculum and (self.split, self.interface) != ("train", "pixels"):
            raise ValueError("a curriculum is only for training on pixels; set split='train'")
        if self.stateless and self.history:
            raise ValueError("stateless sends no history at all; leave out history")

    def families(self) -> list[str]:
        """The families that `task` names. `all` leaves out families that lack the interface.

        A `template` leaves out every family but its own.
        """
        names = list(self._chosen(vars(self)))
        able = [name for name in names if self.interface == "pixels" or FAMILIES[name].has_api]
        if able != names and self.task != "all":
            offered = ", ".join(name for name, family in FAMILIES.items() if family.has_api)
            raise ValueError(f"interface='api' is only for {offered}")
        return able

    @property
    def by_family(self) -> list[str]:
        """The options that are left to each family, as in a mix of classic tasks and the office.

        Their attributes mean nothing until `for_family` has set them.
        """
        return [name for name in KIND_OPTIONS if name not in self.model_fields_set]

    def for_family(self, family: str) -> Self:
        own = {name: FAMILIES.kind(family).defaults[name] for name in self.by_family}
        return self.model_copy(update=own) if own else self

    @property
    def image(self) -> Viewport:
        """The size of the screenshots that are sent."""
        return self.image_size or self.viewport

    @property
    def capacity(self) -> int:
        """An OSWorld guest has one screen, and a web application has one set of data."""
        tasks = (family.task for family in self._web_families())
        shares_data = any(task and not task.parallel for task in tasks)
        return 1 if self.backend == "osworld" or shares_data else super().capacity

    def has_web_tasks(self) -> bool:
        return bool(self._web_families())

    def _web_families(self) -> list[WebFamily]:
        names = (name for name in self._chosen(vars(self)) if FAMILIES.kind(name) is WEB)
        return [cast(WebFamily, FAMILIES[name]) for name in names]

    def examples(self, default_split: Split) -> Iterator[Example]:
        """Yield an example of each template of the split in turn. A classic family is one.

        The tasks of a family or a template do not depend on which others are chosen.
        """
        sources = self._sources(split := self.split or default_split)
        for index in range(self.num_examples or DEFAULT_EXAMPLES):
            number, source = divmod(index, len(sources))
            family, place, count = sources[source]
            seed = self.task_seed(number)
            if FAMILIES.kind(family) is WEB:
                # A `setup` is told only the seed, which must differ by split, and fit NumPy's.
                seed = digest(seed, split) >> 33
            yield Example(family, split, seed - seed % count + place)

    def round_size(self, default_split: Split) -> int | None:
        names = self.families()
        # Each task of MiniWoB++ counts as a template, so that a run of all of them leaves none out.
        is_miniwob = sum(map(FAMILIES.is_miniwob, names)) > 1
        has_templates = is_miniwob or OFFICE in map(FAMILIES.kind, names)
        return len(self._sources(self.split or default_split)) if has_templates else None

    def template_of(self, example: Example) -> str | None:
        """The template of one of `examples`, which is known without generating its task."""
        names = FAMILIES[example.family].turns(cast(Split, example.split))
        return self.template or (names[example.seed % len(names)] if names else None)

    def is_held_out(self, example: Example) -> bool:
        name = self.template_of(example)
        return name is not None and "train" not in FAMILIES[example.family].templates[name].splits

    def can_train(self) -> bool:
        templates = [each for name in self.families() for each in self._templates_of(name)]
        return bool(self.split) or not templates or any("train" in t.splits for t in templates)

    def _templates_of(self, family: str) -> list[ListedTemplate]:
        templates = FAMILIES[family].templates
        return [each for name, each in templates.items() if self.template in (None, name)]

    def _sources(self, split: Split) -> list[tuple[str, int, int]]:
        """The family of each template to play, its place there, and the number of such places.

        Families take turns, so that a few examples already show them all.
        """
        by_family = []
        for name in self.families():
            family, actions = FAMILIES[name], self.for_family(name).actions
            if self.template:
                check_split(self.template, family.templates[self.template].splits, split)
            turns = family.turns(split)
            playable = [
                (name, place, len(turns))
                for place, each in enumerate(turns)
                if self.template in (None, each)
                and family.templates[each].needs in ("basic", actions)
            ]
            if turns and not playable:
                raise ValueError(f"{name} needs the desktop actions; leave out {actions=}")
            by_family.append(playable or [(name, 0, 1)])
        return [each for row in zip_longest(*by_family) for each in row if each]

    def functions(self) -> list[dict[str, Any]]:
        return self.reply_dialect.tools(self.actions) if self.tools else []

    def turn_limit(self, family: str) -> int:
        return self.max_turns or self._step_limit(family)

    def _step_limit(self, family: str) -> int:
        return self.max_steps or FAMILIES[family].step_limit(self.for_family(family).actions)

    def env_options(self, example: Example) -> dict[str, Any]:
        own = self.for_family(example.family)
        options = own.model_dump(mode="json", include=set(EnvSettings.model_fields))
        return options | {"task": example.family, "split": example.split}

    def prompt(self, example: Example) -> str:
        if self.system_prompt is not None:
            return self.system_prompt
        if self.interface == "api":
            return operations.SYSTEM_PROMPT
        own, steps = self.for_family(example.family), self._step_limit(example.family)
        writers = {OFFICE.name: prompts.office_prompt, WEB.name: prompts.web_prompt}
        write = writers.get(FAMILIES.kind(example.family).name, prompts.system_prompt)
        dialect = self.reply_dialect
        return write(
            own.action_set, dialect, self.image, self.batch, self.tools, steps, own.instruction
        )
