"""The workflows about sales."""

TEMPLATES = ()
