"""An environment's options, checked in one place for Gymnasium, Verifiers and the commands."""

import difflib
import re
import reprlib
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePath
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from pixelgym_env.actions import BASIC, ActionSet
from pixelgym_env.desktop_actions import DESKTOP
from pixelgym_env.mixes.mix_file import with_mix
from pixelgym_env.mixes.picking import picked
from pixelgym_env.task import SPLITS, Split
from pixelgym_env.tasks.catalog import FAMILIES, OFFICE, PROGRAM, WEB, ListedTemplate
from pixelgym_env.tasks.office.family import check_split
from pixelgym_env.tasks.suites import IN_THE_OFFICE
from pixelgym_env.tasks.web import WebFamily

_REMEDIES = {
    "backend": "use native, chromium or osworld, or in Python a function that returns a backend",
    "image_size": "use [width, height], each from 128 to 4096",
}


def one_of(names: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"use one of {', '.join(names)}")
        return name

    return AfterValidator(check)


def _task_hint(name: str) -> str:
    """The start of a remedy for a task that is no family, or nothing if there is no good guess."""
    family, slash, _ = name.partition("/")
    if slash and family in FAMILIES and FAMILIES.kind(family) is OFFICE:
        return f"for a template, give template={name!r} (--template {name}); as the task, "
    close = difflib.get_close_matches(name, [*FAMILIES, *IN_THE_OFFICE], 1, cutoff=0.7)
    return f"try {close[0]}, or " if close and close != [name] else ""


def _known_family(name: str) -> str:
    if name not in FAMILIES and FAMILIES.is_miniwob(name):
        raise ValueError("name one of its tasks, such as miniwob/click-button")
    if name not in FAMILIES and FAMILIES.is_file(name):
        raise ValueError(f"use one of {', '.join(FAMILIES.select(name))}")
    if name not in FAMILIES:
        raise ValueError(f"{_task_hint(name)}use one of {', '.join(FAMILIES)}")
    return name


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("use a whole number")
    return value


def _split_size(value: object) -> object:
    """Split a size that a command line gives as text, such as 800x600 or [800, 600]."""
    return re.split("[x,]", value.strip("[]() ")) if isinstance(value, str) else value


AS_SIZE = BeforeValidator(_split_size)
Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Count = Annotated[Whole, Field(ge=1)]
Width = Annotated[Whole, Field(ge=800, le=1920)]
Height = Annotated[Whole, Field(ge=600, le=1080)]
ScreenSize = Annotated[tuple[Width, Height], AS_SIZE]
KIND_OPTIONS = tuple(PROGRAM.defaults)
"""The options whose default is the family's own."""


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @classmethod
    def checked(cls, /, **options: Any) -> Self:
        """Settings from a user's options. Raises a one-line `ValueError` that names each fault."""
        try:
            return cls(**options)
        except ValidationError as error:
            faults = []
            for fault in error.errors():
                name = str(fault["loc"][0]) if fault["loc"] else ""
                remedy = fault["msg"].removeprefix("Value error, ")
                if fault["type"] == "extra_forbidden":
                    known = difflib.get_close_matches(name, cls.model_fields) or cls.model_fields
                    faults.append(f"unknown option {name!r}; use {', '.join(known)}")
                    continue
                remedy = cls._remedy(name, options) or remedy
                faults.append(f"{name}={reprlib.repr(options[name])}: {remedy}" if name else remedy)
            raise ValueError("; ".join(dict.fromkeys(faults))) from None

    @classmethod
    def _remedy(cls, name: str, options: Mapping[str, Any]) -> str | None:
        """What to say of a bad option, where Pydantic's own message would not help."""
        if name == "viewport":
            return "use [width, height], from 800x600 to {}x{}".format(*cls._largest(options))
        return _REMEDIES.get(name)

    @classmethod
    def _largest(cls, options: Mapping[str, Any]) -> tuple[int, int]:
        """The largest viewport that these options allow."""
        return PROGRAM.largest_viewport


class EnvSettings(Settings):
    task: Annotated[str, AfterValidator(_known_family)] = "vendor-form"
    """The task family."""
    split: Split | None = None
    """Which set of tasks to draw from."""
    backend: Literal["native", "chromium", "osworld"] = "native"
    """What draws the screen."""
    guest_address: str | None = None
    """For `osworld`: the guest server's host:port."""
    viewport: Annotated[tuple[Whole, Whole], AS_SIZE] = (1024, 768)
    """The screen's width and height."""
    max_steps: Count | None = None
    """The step limit. The default is the family's."""
    difficulty: Annotated[Whole, Field(ge=1, le=3)] = 1
    """How hard the tasks are, from 1 to 3."""
    keep_facts: bool = False
    """Keep on the screen the facts that a workflow shows once."""
    curriculum: Count | None = None
    """Start this many oracle steps away from the goal. For the train split only."""
    salt: str | None = None
    """Any text. The tasks that it generates cannot be reproduced without it."""
    actions: Literal["basic", "desktop"] = "basic"
    """`basic` is NOOP, CLICK and KEY. `desktop` adds gestures, whole texts and `finish`, and is
    the default in the office."""
    instruction: Literal["banner", "text", "both"] = "banner"
    """Whether the instruction is drawn in a banner on the screen, given as text, or both. In the
    office the default is `text`."""
    # This option is saved only when it is set, so it changes nothing in the records of other runs.
    template: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """For the office: the one template to play, such as `files/rename-file`."""
    _default_split: ClassVar[Split | None] = "train"
    """None where the default depends on what the settings are used for."""

    @classmethod
    def _chosen(cls, options: Mapping[str, Any]) -> Sequence[str]:
        """The families that unchecked options choose. Empty if they choose none that exists."""
        return [str(task)] if (task := options.get("task")) in FAMILIES else []

    @classmethod
    def _largest(cls, options: Mapping[str, Any]) -> tuple[int, int]:
        sizes = (FAMILIES.kind(name).largest_viewport for name in cls._chosen(with_task(options)))
        return min(sizes, default=PROGRAM.largest_viewport)

    @model_validator(mode="before")
    @classmethod
    def _with_family_defaults(cls, given: Any) -> Any:
        return cls._filled_in(given) if isinstance(given, dict) else given

    @classmethod
    def _filled_in(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """An option on whose default the families differ stays unset."""
        options = with_task(given)
        kinds = [FAMILIES.kind(name) for name in cls._chosen(options)] or [PROGRAM]
        for name in KIND_OPTIONS:
            if options.get(name) is None:
                options.pop(name, None)
                if len(defaults := {kind.defaults[name] for kind in kinds}) == 1:
                    options[name] = defaults.pop()
        return options

    @field_validator("viewport")
    @classmethod
    def _fits_the_families(cls, size: tuple[int, int], info: ValidationInfo) -> tuple[int, int]:
        width, height = cls._largest(info.data)
        if not (800 <= size[0] <= width and 600 <= size[1] <= height):
            raise ValueError(cls._remedy("viewport", info.data))
        return size

    @property
    def action_set(self) -> ActionSet:
        return DESKTOP if self.actions == "desktop" else BASIC

    @model_validator(mode="after")
    def _checked_together(self) -> Self:
        self._check_options_agree()
        return self

    def _check_options_agree(self) -> None:
        if self.curriculum and self.split not in (None, "train"):
            raise ValueError(f"a curriculum would inflate a {self.split} score; use split='train'")
        if (self.backend == "osworld") != (self.guest_address is not None):
            raise ValueError('backend="osworld" and guest_address="host:port" go together')
        for name in self._chosen(vars(self)):
            if FAMILIES.kind(name) is WEB:
                self._check_web_options(cast(WebFamily, FAMILIES[name]))
        if self.template is not None:
            found = _named_template(self.template, self._chosen(vars(self) | {"template": None}))
            if found.needs not in ("basic", self.actions):
                raise ValueError(
                    f"template={self.template!r} needs the {found.needs} actions; leave out "
                    f"actions={self.actions!r}, or choose another template"
                )
            if split := self.split or self._default_split:
                check_split(self.template, found.splits, split)

    def _check_web_options(self, family: WebFamily) -> None:
        for name in ("difficulty", "keep_facts", "curriculum", "salt", "guest_address"):
            if getattr(self, name) != EnvSettings.model_fields[name].default:
                raise ValueError(f"a web task takes no {name}; leave it out")
        is_basic = "actions" in self.model_fields_set and self.actions == "basic"
        if is_basic and family.task and not family.task.ends_when:
            raise ValueError("a web task ends with finish, which basic lacks; leave out actions")


def with_task(options: Mapping[str, Any]) -> dict[str, Any]:
    """A template that is given with no task names its family. A path becomes text."""
    if isinstance(path := options.get("task"), PurePath):
        return {**options, "task": str(path)}
    template = options.get("template")
    if "task" in options or not isinstance(template, str):
        return dict(options)
    return {**options, "task": (FAMILIES.holders(template) or FAMILIES.suites[OFFICE.name])[0]}


def _named_template(template: str, families: Sequence[str]) -> ListedTemplate:
    if "," in template:
        raise ValueError(
            f"template={reprlib.repr(template)}: this option takes one template; give one, or "
            "name several in task (--task)"
        )
    if not (holders := FAMILIES.holders(template)):
        known = [each for suite in IN_THE_OFFICE for each in FAMILIES.templates(suite)]
        if (family := template.partition("/")[0]) in FAMILIES:
            known = [*dict.fromkeys([*known, *FAMILIES[family].templates])]
        close = [name for name in known if name.endswith(f"/{template}")]
        close = close or difflib.get_close_matches(template, known)
        listed = "`pixelgym tasks --templates` lists them"
        remedy = f"try {' or '.join(close)}; {listed}" if close else listed
        raise ValueError(f"template={reprlib.repr(template)}: there is no such template; {remedy}")
    for name in holders:
        if name in map(FAMILIES.task_name, families):
            return FAMILIES[name].templates[template]
    raise ValueError(
        f"template={template!r} is of the family {holders[0]}; use task={holders[0]!r} "
        f"(in Gymnasium, the id {FAMILIES.entries[holders[0]].env_id}), or leave out template"
    )


def for_one_episode(options: Mapping[str, Any], seed: int) -> dict[str, Any]:
    """The options with one family and one level. Where they name several, the seed picks in turn.

    The options must be the user's own, because a task file among them is imported.
    """
    # A split that does not exist is reported when the options are checked.
    split: Split = next((each for each in SPLITS if each == options.get("split")), "train")
    options = picked(with_task(with_mix(options)), split, seed)
    is_one_name = isinstance(task := options.get("task", ""), str) and "," not in task
    if is_one_name and (FAMILIES.is_file(task) or FAMILIES.is_miniwob(task)):
        FAMILIES.open_files(task)
        in_file = FAMILIES.select(task)
        return options | {"task": in_file[seed % len(in_file)]}
    if (suite := options.get("task")) not in IN_THE_OFFICE or suite in FAMILIES:
        return options
    del options["task"]
    if options.get("template") is None:
        is_basic = options.get("actions") == "basic"
        names = [
            name
            for family in FAMILIES.suites[suite]
            for name in FAMILIES[family].turns(split)
            if not is_basic or FAMILIES[family].templates[name].needs == "basic"
        ]
        options["template"] = names[seed % len(names)]
    return with_task(options)


def on_native(options: Mapping[str, Any]) -> dict[str, Any]:
    """The same options with the native backend, for work that should need no browser or guest."""
    native = {"backend": "native", "guest_address": None}
    return {name: native.get(name, value) for name, value in options.items()}
