"""The workflows about events."""

TEMPLATES = ()
