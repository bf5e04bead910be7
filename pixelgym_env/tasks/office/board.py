"""The family `board`."""

from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily.of("board", "Move, order, assign and link the cards of an issue tracker.")
