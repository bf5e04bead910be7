"""The model reached a limit without submitting anything."""

from pixelgym_env.reports.causes.failed_episode import FailedEpisode

_IDLE_STEPS = 8


def cause(episode: FailedEpisode) -> str:
    replay = episode.replay
    if replay.ended_on_a_miss:
        return "missed_click"
    ended_idle = episode.record.interface == "pixels" and not any(replay.changes[-1:])
    if ended_idle and any(replay.changes) and replay.is_one_step_from_winning():
        return "never_submitted"
    is_idle = replay.changes[-_IDLE_STEPS:] == [False] * _IDLE_STEPS
    return "stuck" if is_idle or episode.ended_in_a_loop else "out_of_steps"
