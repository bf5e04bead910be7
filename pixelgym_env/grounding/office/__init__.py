"""Grounding examples on the screens of the office."""
