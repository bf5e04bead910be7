"""The thoughts of one demonstration: what it notes, what it recalls, and what it does next."""

from collections.abc import Sequence

from pixelgym_env.agents import notes
from pixelgym_env.agents.planned import PlannedTurn, letters
from pixelgym_env.agents.step_wording import quoted, step
from pixelgym_env.chat.thoughts import Thought
from pixelgym_env.tasks.office.app import See
from pixelgym_env.worlds.office import OfficeWorld

_MOST_RECALLED = 4
_LONGEST_RECALLED = 130


class Narrator:
    """Call `follow` with each new plan, and then `think` for each of its turns in order."""

    def __init__(self, instruction: str) -> None:
        self._instruction = instruction
        self._notebook: list[str] = []
        self._noted: set[str | See] = set()
        self._used: set[str | See] = set()
        self._last: PlannedTurn | None = None
        self._plan: Sequence[PlannedTurn] = ()
        self._ahead: list[list[str]] = []
        self._said = ""
        self._has_slipped = False

    def follow(self, plan: Sequence[PlannedTurn], after_slip: bool = False) -> None:
        self._plan, self._has_slipped = plan, after_slip
        self._ahead = notes.notes_ahead(plan, self._known, self._noted)

    def think(self) -> Thought:
        turn, new = self._plan[0], self._ahead.pop(0)
        self._noted.update(notes.facts_on(turn.sight, notes.wanted(self._plan, self._noted)))
        self._plan, last = self._plan[1:], self._last
        sentences = ["That was a slip."] if self._has_slipped else []
        sentences += _happenings(last, turn) if last else []
        recalled = self._sources_of_typing(turn)
        if not last or last.aim != turn.aim:
            sentences += self._grounds(turn, new)
            recalled = [
                each for each in recalled if letters(each) not in letters("".join(sentences))
            ]
            # Reading goes on over many goals, which need only one announcement.
            if turn.because != self._said or not turn.because.startswith("I "):
                sentences.append(turn.because)
            self._said = turn.because
        if recalled:
            sentences.append(f"Earlier I saw {_listed(recalled)}.")
        self._notebook += new
        self._last, self._has_slipped = turn, False

        def is_known(text: str) -> bool:
            pieces = notes.APART.join([self._instruction, *self._notebook]).split(notes.APART)
            return turn.sight.shows(text) or any(letters(text) in letters(each) for each in pieces)

        order = step(turn.inputs, turn.sight, is_known)
        return Thought(tuple(map(quoted, new)), " ".join(filter(None, sentences)), order)

    @property
    def _known(self) -> str:
        return " ".join([self._instruction, *self._notebook])

    def _grounds(self, turn: PlannedTurn, new: Sequence[str]) -> list[str]:
        """The facts behind a new aim, if they are few enough to repeat."""
        if turn.is_guess:
            return []
        facts = [each for each in turn.facts if not (isinstance(each, See) and each in self._used)]
        self._used.update(facts)
        showing = notes.facts_on(turn.sight, facts)
        here = [e for e in showing if isinstance(e, str) and e not in new]
        earlier = [self._note_of(each) for each in facts if each not in showing]
        earlier = [
            *dict.fromkeys(each for each in earlier if " " in each or isinstance(facts[0], str))
        ]
        sentences = (
            [f"The screen shows {_listed(here)}."] if 0 < len(here) <= _MOST_RECALLED else []
        )
        is_few = len(earlier) <= _MOST_RECALLED and len("".join(earlier)) <= 2 * _LONGEST_RECALLED
        if earlier and is_few:
            sentences.append(f"Earlier I saw {_listed(earlier)}.")
        elif earlier and isinstance(facts[0], See):
            sentences.append("I go by what I have read.")
        return sentences

    def _note_of(self, fact: str | See) -> str:
        if isinstance(fact, str):
            return fact
        holding = (each for each in reversed(self._notebook) if fact.text in each)
        return next(holding, fact.text)

    def _sources_of_typing(self, turn: PlannedTurn) -> list[str]:
        """The note from which a turn copies, where neither the task nor the screen has the text."""
        texts = [each for each in notes.written(turn.inputs) if notes.words_of(each)]
        texts = [
            letters(each)
            for each in texts
            if letters(each) not in letters(self._instruction) and not turn.sight.shows(each)
        ]
        pieces = (piece for note in reversed(self._notebook) for piece in note.split(notes.APART))
        holding = (each for each in pieces if any(text in letters(each) for text in texts))
        note = next(holding, "")
        is_repeat = self._last and self._last.aim == turn.aim and note in turn.facts
        return [note] if 0 < len(note) <= _LONGEST_RECALLED and not is_repeat else []


def _happenings(last: PlannedTurn, turn: PlannedTurn) -> list[str]:
    """What the office has done by itself since the turn before."""
    before, now = last.sight.world, turn.sight.world
    if not (isinstance(before, OfficeWorld) and isinstance(now, OfficeWorld)):
        return []
    toast = now.desktop.toast
    if len(now.desktop.drops) < len(before.desktop.drops):
        return ["A change of mine did not take, so it has to be made again."]
    if toast and (toast.is_news or toast.is_error) and toast is not before.desktop.toast:
        return [f"A notice says {quoted(toast.text)}."] if turn.sight.shows(toast.text) else []
    return []


def _listed(texts: Sequence[str]) -> str:
    *others, last = map(quoted, texts)
    return f"{', '.join(others)} and {last}" if others else last
