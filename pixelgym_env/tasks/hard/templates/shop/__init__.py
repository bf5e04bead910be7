"""The workflows about shop."""

TEMPLATES = ()
