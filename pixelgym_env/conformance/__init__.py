"""Checks that the author of a backend or a family can run, with or without pytest."""

from pixelgym_env.conformance.backends import check_backend
from pixelgym_env.conformance.blind import check_blind
from pixelgym_env.conformance.families import check_family
from pixelgym_env.conformance.floors import measure_floors
from pixelgym_env.conformance.scenes import check_scenes

__all__ = ["check_backend", "check_blind", "check_family", "check_scenes", "measure_floors"]
