"""One connection's environment. OpenEnv calls it on a thread of the session's own."""

import logging
import random
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from openenv.core.env_server.interfaces import Environment
from openenv.core.env_server.types import EnvironmentMetadata, State

from pixelgym_env.env_server.episodes import ActionEpisode, ChatEpisode
from pixelgym_env.env_server.messages import Step, View
from pixelgym_env.env_server.offer import Offer, Refusal
from pixelgym_env.record import Example

_log = logging.getLogger(__name__)
_NEVER_RESET = (
    "this session has no episode; call reset first. If you did, the connection has since expired "
    "or dropped, and the client has opened a new session"
)


class Session(Environment[Step, View, State]):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self._offer, self._state, self._seeds = offer, State(), random.Random()
        self._episode: ActionEpisode | ChatEpisode | None = None

    def reset(
        self,
        seed: int | None = None,
        episode_id: str | None = None,
        chat: bool = False,
        **options: Any,
    ) -> View:
        """Start an episode. A reset that is refused leaves the present episode as it was."""
        # A web task's `setup` may give the seed to NumPy, which takes 32 bits.
        task_seed = self._seeds.getrandbits(31) if seed is None else seed
        with self._hiding_faults():
            settings = self._offer.settings(options, task_seed, chat)
            self.close()
            if seed is not None:
                self._seeds.seed(seed)
            self._state = State(episode_id=episode_id or uuid.uuid4().hex)
            example = Example(str(settings.task), str(settings.split), task_seed)
            self._episode = (ChatEpisode if chat else ActionEpisode)(settings, example)
            return self._episode.start()

    def step(self, action: Step, timeout_s: float | None = None, **unused: Any) -> View:
        if not self._episode:
            is_new = self._state.episode_id is None
            raise Refusal(_NEVER_RESET if is_new else "the episode is over; call reset")
        with self._hiding_faults():
            view = self._episode.step(action)
            self._state.step_count += 1
            if view.done:
                self.close()
            return view

    @property
    def state(self) -> State:
        """Only the episode's id and the number of steps taken."""
        return self._state

    def get_metadata(self) -> EnvironmentMetadata:
        description = f"GUI tasks for computer-use models: {', '.join(self._offer.names)}"
        return EnvironmentMetadata(
            name="pixelgym", description=description, version=version("pixelgym")
        )

    def close(self) -> None:
        episode, self._episode = self._episode, None
        if episode:
            episode.close()

    @contextmanager
    def _hiding_faults(self) -> Iterator[None]:
        """OpenEnv sends an error's text to the client, and a task's error may quote its answer."""
        try:
            yield
        except Refusal:
            raise
        except Exception:
            _log.exception("fault %s", fault := uuid.uuid4().hex[:8])
            try:
                self.close()
            except Exception:
                _log.exception("fault %s, while closing", fault)
            raise RuntimeError(
                f"the episode broke, and has no reward; see fault {fault} in the server's log, "
                "and call reset"
            ) from None
