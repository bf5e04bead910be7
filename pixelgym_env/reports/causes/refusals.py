"""The model's replies could not be carried out."""

from pixelgym_env.chat.dialogue import CUT_OFF
from pixelgym_env.reports.causes.failed_episode import FailedEpisode


def cause(episode: FailedEpisode) -> str | None:
    record = episode.record
    if record.outcome != "refused_replies":
        return None
    last = [turn.refused for turn in record.turns[-3:]]
    return "cut_off" if 2 * last.count(CUT_OFF) > len(last) else "refused_replies"
