"""The frames of a saved episode: those that its run kept, and those that can be drawn again."""

from pixelgym_env import benchmarks
from pixelgym_env.chat.png import encode_png
from pixelgym_env.env import PixelEnv
from pixelgym_env.reports import replaying
from pixelgym_env.runs.episodes import SavedEpisode
from pixelgym_env.runs.reading import Run
from pixelgym_env.settings import on_native


class Frames:
    """Each method returns a PNG, or None if the frame is lost. Ask in the episode's order."""

    def __init__(self, run: Run, episode: SavedEpisode) -> None:
        self._run, self._episode = run, episode
        record = self._record = episode.record
        self._env: PixelEnv | None = None
        self._played = 0
        self._answered: list[bytes] | None = None
        description = benchmarks.for_record(record).describe(record)
        self.instruction = description.instruction
        """The task's words, which a record lacks if they stood in the banner."""
        if description.plays_on_backends and replaying.has_its_program(record):
            self._env = PixelEnv.from_stored(on_native(record.options))
            self.instruction = self._env.start(record.seed).world.task.instruction

    def kept(self, name: str | None) -> bytes | None:
        return (self._episode.pngs.get(name) or self._run.png(name)) if name else None

    def answered(self, turn: int) -> bytes | None:
        """What the model was sent before a turn. After a zoom, that is one region."""
        record = self._record
        if turn >= len(record.frames):
            return None
        if png := self.kept(record.frames[turn]):
            return png
        if not self._env and (not record.item or replaying.why_not_replayable(record)):
            return None
        self._answered = self._answered or replaying.pngs_of(self._run, self._episode)
        return next(iter(self._answered[turn:]), None)

    def before(self, step: int) -> bytes | None:
        """The screen on which the action with this index was made."""
        return self.kept(self._record.action_frames.get(step)) or self._drawn(step)

    def final(self) -> bytes | None:
        return self.kept(self._record.final_frame) or self._drawn(len(self._record.actions))

    def _drawn(self, steps: int) -> bytes | None:
        if not (env := self._env):
            return None
        for action in self._record.actions[self._played : steps]:
            # A corrected grader may end an old episode sooner than it ended then.
            if env.episode.outcome:
                return None
            env.episode.act(env.action_set.to_input(action, env.world.viewport))
        self._played = steps
        return encode_png(env.episode.frame(borrow=True))
