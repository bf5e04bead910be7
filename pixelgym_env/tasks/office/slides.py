"""The family `slides`."""

from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily.of(
    "slides", "Edit presentations: move, align, layer and colour their shapes."
)
