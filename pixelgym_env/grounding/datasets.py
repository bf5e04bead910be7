"""Grounding splits as Hugging Face datasets."""

from collections.abc import Iterator
from typing import Any

from pixelgym_env.backends.native import RENDERER_VERSION
from pixelgym_env.chat import encode_png
from pixelgym_env.grounding.items import GROUNDING_VERSION, WORDING_REVISION
from pixelgym_env.grounding.question import GroundingRequest
from pixelgym_env.grounding.settings import GroundingSettings
from pixelgym_env.tasks.catalog import OFFICE


def load_dataset(split: str | None = None, **options: Any) -> Any:
    """Return a split, with its answers, as a `datasets.Dataset` in that library's disk cache.

    `box` is null where the target is absent. `marks` lists the marked boxes, starting at mark 1.
    The default split is `frozen`, or `test` with `screens="office"`.
    """
    from datasets import Dataset, Features, Image, Sequence, Value

    settings = GroundingSettings.checked(split=split, **options)
    if settings.annotations:
        raise ValueError("load your own set with datasets.load_dataset")
    revision = [OFFICE.revision] if settings.is_office else []
    box, texts = Sequence(Value("float32")), ("id", "instruction", "kind", "cluster")
    columns = {**dict.fromkeys(texts, Value("string")), "box": box, "marks": Sequence(box)}
    row_arguments = {
        "options": settings.model_dump_json(),
        "versions": (GROUNDING_VERSION, WORDING_REVISION, RENDERER_VERSION, *revision),
    }
    return Dataset.from_generator(
        _rows, Features(columns | {"image": Image()}), gen_kwargs=row_arguments
    )


def _rows(options: str, versions: object) -> Iterator[dict[str, Any]]:
    """`versions` is part of the key under which the rows are cached."""
    settings = GroundingSettings.model_validate_json(options)
    for item in map(settings.item, settings.examples("test")):
        asking = GroundingRequest(settings, item.frame(), item.instruction, item.controls)
        yield {
            **{name: getattr(item, name) for name in ("id", "instruction", "kind", "cluster")},
            "box": item.target and list(item.target),
            "marks": [list(each) for each in asking.boxes],
            "image": {"bytes": encode_png(asking.frame), "path": None},
        }
