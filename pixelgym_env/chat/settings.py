"""The options of a conversation, on top of its environment's."""

import operator
import sys
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, starmap
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import BeforeValidator, Field, model_validator

from pixelgym_env.actions import Viewport
from pixelgym_env.chat import operations, prompts
from pixelgym_env.chat.decoding import named_dialect
from pixelgym_env.chat.dialect import Dialect
from pixelgym_env.chat.dialects import DIALECTS
from pixelgym_env.chat.spaces import SPACES
from pixelgym_env.mixes.levels import level_for, read_levels
from pixelgym_env.mixes.mix_file import with_mix
from pixelgym_env.mixes.selection import (
    ONE_TEMPLATE,
    Names,
    Order,
    Selection,
    known_exclusions,
    known_names,
)
from pixelgym_env.mixes.weights import Weight, listed
from pixelgym_env.record import Example
from pixelgym_env.settings import (
    AS_SIZE,
    KIND_OPTIONS,
    Count,
    EnvSettings,
    Settings,
    Whole,
    one_of,
)
from pixelgym_env.task import Split, digest
from pixelgym_env.tasks.catalog import FAMILIES, OFFICE, WEB
from pixelgym_env.tasks.web import WebFamily
from pixelgym_env.worlds.browser import NO_ORACLE

DEFAULT_EXAMPLES = 1000
_WITH_BUILTIN_TOOL = ("openai", "anthropic")

Side = Annotated[Whole, Field(ge=128, le=4096)]


Families = Annotated[Names, BeforeValidator(known_names)]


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

    @property
    def is_shaped(self) -> bool:
        """Whether training is paid a shaped reward in place of the terminal 0 or 1."""
        return False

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
        """False if the options name no split, and name a held-out template or choose no other."""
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
    """A family, a suite, a template, a file or `all`; several, as a list or separated by commas;
    weights, as a mapping or as in `mail=3,files=1`; or a mix's `.toml` file."""
    # This option is saved only when it is set, so it changes nothing in the records of other runs.
    exclude: Annotated[str | list[str] | None, BeforeValidator(known_exclusions)] = Field(
        default=None, exclude_if=operator.not_
    )
    """Templates, families or suites to leave out of `task`."""
    difficulty: Annotated[int | dict[int, Weight], BeforeValidator(read_levels)] = 1  # type: ignore[assignment]
    """How hard the tasks are, from 1 to 3; several levels, as in `1,2`; or weights, `1=3,2=1`."""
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
    # This option is saved only when it is set, so it changes nothing in the records of other runs.
    reward: Literal["success", "shaped"] = Field(
        default="success", exclude_if=lambda value: value == "success"
    )
    """`shaped` also pays a loss a little for its progress. For the train split only."""
    _default_split: ClassVar[Split | None] = None

    @model_validator(mode="before")
    @classmethod
    def _with_family_defaults(cls, given: Any) -> Any:
        return cls._filled_in(with_mix(given)) if isinstance(given, dict) else given

    @classmethod
    def _remedy(cls, name: str, options: Mapping[str, Any]) -> str | None:
        return super()._remedy(name, with_mix(options) if name == "viewport" else options)

    @classmethod
    def _chosen(cls, options: Mapping[str, Any]) -> Sequence[str]:
        template = options.get("template")
        names = Selection(options.get("task"), listed(options.get("exclude"))).families
        holders = FAMILIES.holders(template) if isinstance(template, str) else []
        return [name for name in names if name in holders] or names

    def _selection(self) -> Selection:
        if self.template:
            own = self.template.partition("/")[2]
            return Selection([f"{family}/{own}" for family in self._chosen(vars(self))])
        return Selection(self.task, self.exclude)

    def _check_options_agree(self) -> None:
        if self.template and (self.exclude or isinstance(self.task, dict)):
            raise ValueError(ONE_TEMPLATE)
        super()._check_options_agree()
        self._selection().check(self.split, self._given_actions)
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
        if self.is_shaped and self.split != "train":
            raise ValueError("a shaped reward is only for training; set split='train'")
        if self.is_shaped and self.has_web_tasks():
            raise ValueError("a web task has no progress to shape a reward with; leave out reward")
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

    @property
    def _given_actions(self) -> str | None:
        return None if "actions" in self.by_family else self.actions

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

    @property
    def is_shaped(self) -> bool:
        return self.reward == "shaped"

    def has_web_tasks(self) -> bool:
        return bool(self._web_families())

    def _web_families(self) -> list[WebFamily]:
        names = (name for name in self._chosen(vars(self)) if FAMILIES.kind(name) is WEB)
        return [cast(WebFamily, FAMILIES[name]) for name in names]

    def examples(self, default_split: Split) -> Iterator[Example]:
        """Yield an example of each template of the split in turn. A classic family is one.

        The tasks of a family or a template do not depend on which others are chosen, or on weights.
        """
        order = self._order(split := self.split or default_split)
        levels = self._levels
        for source, number in islice(order, self.num_examples or DEFAULT_EXAMPLES):
            seed = self.task_seed(number)
            if FAMILIES.kind(source.family) is WEB:
                # A `setup` is told only the seed, which must differ by split, and fit NumPy's.
                seed = digest(seed, split) >> 33
            # The seed's remainders say which template and level it plays, so a row needs no more.
            at = list(levels).index(level_for(levels, source, number)) if len(levels) > 1 else 0
            seed -= seed % (source.places * len(levels))
            yield Example(source.family, split, seed + at * source.places + source.place)

    @property
    def _levels(self) -> Mapping[int, Weight]:
        return self.difficulty if isinstance(self.difficulty, dict) else {self.difficulty: 1}

    def level_of(self, example: Example) -> int:
        """The difficulty of one of `examples`."""
        if not isinstance(levels := self.difficulty, dict):
            return levels
        places = len(FAMILIES[example.family].turns(cast(Split, example.split))) or 1
        return list(levels)[example.seed // places % len(levels)]

    def round_size(self, default_split: Split) -> int | None:
        names = self.families()
        # Each task of MiniWoB++ counts as a template, so that a run of all of them leaves none out.
        is_miniwob = sum(map(FAMILIES.is_miniwob, names)) > 1
        has_templates = is_miniwob or OFFICE in map(FAMILIES.kind, names)
        if not has_templates:
            return None
        return self._order(self.split or default_split).source_count * len(self._levels)

    def template_of(self, example: Example) -> str | None:
        """The template of one of `examples`, which is known without generating its task."""
        names = FAMILIES[example.family].turns(cast(Split, example.split))
        return self.template or (names[example.seed % len(names)] if names else None)

    def is_held_out(self, example: Example) -> bool:
        name = self.template_of(example)
        return name is not None and "train" not in FAMILIES[example.family].templates[name].splits

    def can_train(self) -> bool:
        def trains(family: str, template: str) -> bool:
            return "train" in FAMILIES[family].templates[template].splits

        selection = self._selection()
        chosen = [(name, each) for name in self.families() for each in selection.templates(name)]
        has_some = not chosen or any(starmap(trains, chosen))
        return bool(self.split) or (has_some and all(starmap(trains, selection.named_templates)))

    def _order(self, split: Split) -> Order:
        return self._selection().order(split, self._given_actions, self.families())

    def functions(self) -> list[dict[str, Any]]:
        return self.reply_dialect.tools(self.actions) if self.tools else []

    def turn_limit(self, family: str) -> int:
        return self.max_turns or self._step_limit(family)

    def _step_limit(self, family: str) -> int:
        return self.max_steps or FAMILIES[family].step_limit(self.for_family(family).actions)

    def env_options(self, example: Example) -> dict[str, Any]:
        own = self.for_family(example.family)
        options = own.model_dump(mode="json", include=set(EnvSettings.model_fields))
        level = self.level_of(example)
        return options | {"task": example.family, "split": example.split, "difficulty": level}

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
