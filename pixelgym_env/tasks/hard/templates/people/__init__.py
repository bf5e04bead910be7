"""The workflows about people."""

TEMPLATES = ()
