"""The cause in an office or web episode's record, made more exact where it would mislead."""

import re

from pixelgym_env.record import EpisodeRecord
from pixelgym_env.reports.causes.failed_episode import SIDE_EFFECT, FailedEpisode


def cause(episode: FailedEpisode) -> str | None:
    record = episode.record
    if record.cause == "out_of_steps" and episode.ended_in_a_loop:
        return "stuck"
    if record.cause == "side_effect" and _took_another_record(record):
        return "wrong_record"
    return record.cause


def _took_another_record(record: EpisodeRecord) -> bool:
    """Whether each side effect is a change that another record of its kind is still waiting for."""
    goal, found = record.verdict.goal, record.changes
    strays = [name.removeprefix(SIDE_EFFECT) for name in record.faults if SIDE_EFFECT in name]
    unmet = [name for name in record.faults if name in goal]

    def was_meant_for(stray: str, target: str) -> bool:
        made, asked = _fields(found[stray]), _fields(goal[target])
        if target not in found:
            return bool(made.keys() & asked.keys())
        return bool(made.items() & (asked.items() - _fields(found[target]).items()))

    return all(
        stray in found
        and stray not in goal
        and any(stray.split()[0] == n.split()[0] and was_meant_for(stray, n) for n in unmet)
        for stray in strays
    )


def _fields(change: object) -> dict[str, str]:
    """The fields and values that the text of a change names. A removal counts as a field."""
    _, *parts = re.split(r"(?:^|[:,;] )(\w+=|removed$)", str(change))
    return dict(zip(parts[::2], parts[1::2], strict=True))
