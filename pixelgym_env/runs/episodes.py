"""An episode as a run keeps it: its record, with the transcript and the screenshots."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pixelgym_env import benchmarks
from pixelgym_env.chat.failures import true_kind
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.saved_logs import Screenshot, screenshots
from pixelgym_env.chat.turns import Chat
from pixelgym_env.record import EpisodeRecord


class SavedEpisode(NamedTuple):
    record: EpisodeRecord
    pngs: dict[str, bytes]
    """The episode's screenshots that are in memory, by hash."""


def with_transcript(
    record: EpisodeRecord,
    log: Sequence[Message],
    seconds: Sequence[float] = (),
    usage: Mapping[str, float] | None = None,
) -> SavedEpisode:
    """Add a chat's replies to its record, with the hash of the frame that each reply answered."""
    shots, texts = list[Screenshot](), list[str]()
    for message in (each for each in log if each["role"] == "user"):
        shots += (own := list(screenshots(message)))
        if not own and isinstance(message["content"], list):
            texts += [part["text"] for part in message["content"][-1:]]
    whole = record.with_fields(
        system_prompt=next((each["content"] for each in log if each["role"] == "system"), None),
        frames=[shot.sha256 for shot in shots],
        observations=texts,
        replies=[each for each in log if each["role"] == "assistant"],
        checksums=[shot.checksum for shot in shots],
        seconds=list(seconds),
        usage=usage,
    )
    return SavedEpisode(whole, {shot.sha256: shot.png for shot in shots if shot.png})


def saved(
    chat: Chat,
    record: EpisodeRecord,
    seconds: Sequence[float] = (),
    usage: Mapping[str, float] | None = None,
) -> SavedEpisode:
    """A finished chat with its transcript, and with the further frames that it has kept."""
    episode = with_transcript(record, chat.log, seconds, usage)
    if not chat.stills:
        return episode
    stills = screenshots({"role": "user", "content": list(chat.stills.values())})
    shots = dict(zip(chat.stills, stills, strict=True))
    whole = episode.record.with_fields(
        action_frames={str(step): shot.sha256 for step, shot in shots.items() if step is not None},
        final_frame=shots[None].sha256 if None in shots else None,
    )
    if missed := list(screenshots({"role": "user", "content": chat.missed_stills})):
        whole = whole.with_fields(missed_frames=[shot.sha256 for shot in missed])
    kept = {shot.sha256: shot.png for shot in (*shots.values(), *missed) if shot.png}
    return SavedEpisode(whole, episode.pngs | kept)


def options_of(record: EpisodeRecord) -> dict[str, Any]:
    """The options of a saved episode. An option that the record lacks has its default."""
    benchmark = benchmarks.for_record(record)
    return benchmark.as_options(benchmark.checked({})) | record.options | record.chat_options


def is_final(record: EpisodeRecord) -> bool:
    """Whether resuming keeps the episode.

    Every error is retried but an overflow, which would recur.
    """
    return not record.error or record.error.kind == true_kind(record.error) == "overflow"
