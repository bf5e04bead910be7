"""The workflows about finance."""

TEMPLATES = ()
