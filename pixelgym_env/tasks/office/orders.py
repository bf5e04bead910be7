"""The family `orders`."""

from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily.of("orders", "Ship, refund and export a shop's orders, and keep its stock.")
