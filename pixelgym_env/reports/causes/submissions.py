"""The model submitted something wrong, or tried to and was turned back."""

from difflib import SequenceMatcher

from pixelgym_env.reports.causes.failed_episode import Attempt, FailedEpisode

_NEARLY_RIGHT = 0.75
"""The least similarity of a misread text to the right one: one wrong character in four."""


def cause(episode: FailedEpisode) -> str | None:
    """Faults of different kinds have no one cause."""
    if not (last := episode.attempt):
        return None
    if episode.replay.edited_since_submitting and episode.replay.is_one_step_from_winning():
        return "never_submitted"
    asked = [name for name in last.wrong if name not in episode.unasked]
    if not asked:
        return "side_effect"
    wanted = {name: text for name in asked if (text := _text(last.wanted[name]))}
    for name in last.wrong:
        if _text(last.values.get(name)) in {text for n, text in wanted.items() if n != name}:
            return "wrong_field"
    kinds = {_fault(episode, last, name) for name in asked}
    if episode.unasked:
        return "wrong_field" if kinds == {"left_out"} else "unknown"
    if kinds == {"misread_value", "wrong_value"}:
        return "wrong_value"
    return kinds.pop() if len(kinds) == 1 else "unknown"


def _fault(episode: FailedEpisode, attempt: Attempt, name: str) -> str:
    replay = episode.replay
    wanted, found = attempt.wanted[name], attempt.values.get(name)
    if found in (None, "") or found == replay.starting_values.get(name):
        is_typed_in_vain = _text(wanted) and _text(wanted) in replay.typed_after_misses
        return "missed_click" if is_typed_in_vain or name in replay.nearly_hit else "left_out"
    is_on_screen = episode.record.interface == "pixels"
    if is_on_screen and (name in replay.choices or not replay.typed):
        return "wrong_choice"
    is_text = name in replay.starting_values or _text(found) in replay.typed
    # A value that no screen shows was worked out, and one that a screen shows was mistaken for it.
    shown = " ".join([*replay.shown_texts, episode.record.instruction or ""])
    is_copied = _text(wanted) in shown and _text(found) not in shown
    is_close = SequenceMatcher(None, _text(wanted), _text(found)).ratio() >= _NEARLY_RIGHT
    return "misread_value" if is_text and is_copied and is_close else "wrong_value"


def _text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""
