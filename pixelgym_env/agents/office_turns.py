"""The office's oracle, playing only what a dialect can say, in turns that a model could take."""

from collections.abc import Sequence
from random import Random

from pixelgym_env.actions import Finish, Input, InvalidAction, Wheel, points_of
from pixelgym_env.agents import office_aims
from pixelgym_env.agents.planned import PlannedTurn, Sight
from pixelgym_env.chat import decoding
from pixelgym_env.chat.dialect import in_words
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.episode import Episode
from pixelgym_env.planning.office.oracle import Oracle
from pixelgym_env.worlds.office import OfficeWorld


def turns(episode: Episode[OfficeWorld], settings: ChatSettings) -> list[list[Input]]:
    return [each.inputs for each in planned(episode, settings)]


def planned(
    episode: Episode[OfficeWorld], settings: ChatSettings, dice: Random | None = None
) -> list[PlannedTurn]:
    """Turns that win from the episode's present state. Raises `ValueError` if there are none.

    A turn ends when the screen is laid out anew, so no reply uses what its frame did not show.
    Where the dialect cannot say a gesture, the oracle takes its way by clicks and keys.
    """
    trial = episode.native_copy()
    (by_clicks := trial.world.native_copy()).actions = "basic"
    oracle, plain_oracle = Oracle(trial.world, dice=dice), Oracle(by_clicks, dice=dice)
    grouped: list[PlannedTurn] = []
    layers, unsaid = None, None
    while not trial.outcome:
        desktop = trial.world.desktop
        inputs = oracle.inputs(desktop)
        try:
            heard = [as_heard(each, settings) for each in inputs]
        except ValueError as error:
            unsaid = error
            try:
                inputs = plain_oracle.inputs(desktop)
                heard = [as_heard(each, settings) for each in inputs]
            except ValueError:
                raise error from None
        for user_input, played in zip(inputs, heard, strict=True):
            stands_alone = points_of(user_input) or isinstance(user_input, Finish)
            if stands_alone or not settings.batch or desktop.layers is not layers:
                grouped.append(_new_turn(trial.world, oracle))
            grouped[-1].inputs.append(user_input)
            layers = desktop.layers
            for each in played:
                if not trial.outcome:
                    trial.act(each)
    if trial.outcome != "success":
        raise unsaid or ValueError(f"the oracle cannot win from here: {trial.outcome}")
    return grouped


def _new_turn(world: OfficeWorld, oracle: Oracle) -> PlannedTurn:
    goal, because = oracle.goal, office_aims.in_words(oracle, world.desktop)
    if oracle.is_undoing:
        return PlannedTurn(Sight(world), "undo", because)
    facts = oracle.progress.facts_before(goal)
    is_guess = not world.desktop.seen.issuperset(facts)
    place = next((at for at, each in enumerate(oracle.goals) if each is goal), None)
    return PlannedTurn(Sight(world), place, because, facts, is_guess)


def as_heard(user_input: Input, settings: ChatSettings) -> Sequence[Input]:
    """What is played for an input once it has been written and read back. Points may be rounded.

    Raises `ValueError` if the dialect cannot say the input.
    """
    if isinstance(user_input, str) and len(user_input) == 1:
        return [user_input]
    dialect, sizes = settings.reply_dialect, (settings.image, settings.viewport)
    reply = dialect.reply(dialect.spell([user_input], *sizes), as_calls=False)
    fault = f"{settings.dialect} cannot write {in_words(user_input)}"
    try:
        read = decoding.read({"content": reply}, dialect, *sizes, settings.actions)
    except InvalidAction as refusal:
        raise ValueError(f"{fault} ({refusal}); use another dialect") from None
    if not (settings.batch or read.is_one_action):
        raise ValueError(f"{fault} as one action; use another dialect, or leave out batch")
    if isinstance(user_input, Wheel):
        wheels = [each for each in read.inputs if isinstance(each, Wheel)]
        distance = sum(each.dy for each in wheels), sum(each.dx for each in wheels)
        if distance != (user_input.dy, user_input.dx) or read.page_scrolls:
            raise ValueError(f"{fault} of that length at that point; use another dialect")
    if isinstance(user_input, Finish) and read.inputs != [user_input]:
        raise ValueError(f"{fault} so that it is read back unchanged; use another dialect")
    return read.inputs
