"""The model ended the episode itself, without submitting anything."""

from pixelgym_env.reports.causes.failed_episode import FailedEpisode


def cause(episode: FailedEpisode) -> str | None:
    replay = episode.replay
    if not replay.finish:
        return None
    if replay.finish.impossible:
        return "gave_up"
    if replay.ended_on_a_miss:
        return "missed_click"
    is_nearly_done = any(replay.changes) and replay.is_one_step_from_winning()
    return "never_submitted" if is_nearly_done else "finished_early"
