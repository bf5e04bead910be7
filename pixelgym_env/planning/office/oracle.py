"""The oracle's next input, and its whole plan."""

from collections.abc import Iterator, Sequence
from random import Random

from pixelgym_env.actions import Finish, Input, Typing
from pixelgym_env.episode import Episode
from pixelgym_env.planning.office import steps
from pixelgym_env.planning.office.offers import STYLES, Offers
from pixelgym_env.planning.office.progress import Astray, Progress, progress_of
from pixelgym_env.planning.office.reaching import Reach
from pixelgym_env.tasks.office.app import Command, See, Use
from pixelgym_env.tasks.office.desktop import session
from pixelgym_env.tasks.office.desktop.state import FINISH, Arrange, Desktop, Submit
from pixelgym_env.tasks.office.expectations import graded_changes
from pixelgym_env.tasks.office.template import Goal
from pixelgym_env.tasks.office.twists import Strip
from pixelgym_env.ui.kit.effects import Launch, Undo
from pixelgym_env.worlds.office import OfficeWorld

_ROOMY = 900, 560


class Oracle:
    """`goals`, `ending` and `style` let the checks play something else than the task's solution.

    With `dice`, the points of clicks vary, and each goal gets a style of its own.
    """

    def __init__(
        self,
        world: OfficeWorld,
        goals: Sequence[Goal] | None = None,
        ending: Finish | None = None,
        style: int | None = None,
        dice: Random | None = None,
    ) -> None:
        task = world.task
        self.progress = progress_of(task) if goals is None else Progress(task, goals)
        self.goals = self.progress.goals
        self._ending, self._is_basic = ending or task.ending, world.actions == "basic"
        self.style = task.seed % len(STYLES) if style is None else style
        self.goal: Command | See | None = None
        """What the latest input was for."""
        self.is_undoing = False
        """Whether the latest input was for undoing a stray change, and not for `goal`."""
        self._dice = dice

    def inputs(self, desktop: Desktop) -> list[Input]:
        """The next input, or with the basic actions, the keys of the next text."""
        found, window = self._next(desktop), desktop.active
        if found is None and window and desktop.loading.get(window.app):
            return [None]
        if found is None:
            raise ValueError(
                f"the oracle finds no way to {self.goal} from {window and window.route}"
            )
        if self._is_basic and isinstance(found, Typing):
            if not found.text.isascii():
                raise ValueError(f"{found.text!r} cannot be typed; the template needs desktop")
            return ["Enter" if each == "\n" else each for each in found.text]
        return [found]

    def _next(self, desktop: Desktop) -> Input:
        try:
            goal = self.progress.next_goal(desktop)
        except Astray:
            self._turn_to(self.goal, is_undoing=True)
            if not desktop.undos:
                raise ValueError(
                    "the task can no longer be won: a change cannot be undone"
                ) from None
            return self._in(desktop, desktop.undos[-1].app, None)
        self._turn_to(goal, is_undoing=False)
        if goal:
            return self._in(desktop, goal.app, goal)
        session.enter_all(entered := desktop.copy())
        if (window := desktop.active) and graded_changes(desktop.store, entered.store):
            # Stray text would be stored at the finish. It is dropped, or stored now and undone.
            return "Tab" if window.field and not window.field.field.on_escape else "Escape"
        if not self._is_basic:
            return self._ending
        if not (window := desktop.windows.get(FINISH)):
            return self._on_taskbar(desktop, Launch(FINISH))
        fills = {} if self._ending.impossible else {"answer": self._ending.answer or ""}
        offers = Offers(desktop, window, Reach(desktop, True, self._dice), self.style)
        return offers.use(Use(Submit(self._ending), fills))

    def _turn_to(self, goal: Command | See | None, is_undoing: bool) -> None:
        if self._dice and (goal is not self.goal or is_undoing != self.is_undoing):
            self.style = self._dice.randrange(len(STYLES))
        self.goal, self.is_undoing = goal, is_undoing

    def _in(self, desktop: Desktop, app: str, goal: Command | See | None) -> Input:
        """Work toward a goal in an application. With no goal, undo its latest command."""
        window, reach = desktop.active, Reach(desktop, self._is_basic, self._dice)
        if not window or window.app != app:
            is_finishing = window and window.app == FINISH
            return "Escape" if is_finishing else self._on_taskbar(desktop, Arrange(app, "toggle"))
        assert window.laid
        offers, place = Offers(desktop, window, reach, self.style), desktop.place_of(window)
        frame = window.laid.panes[0]

        def on_frame(how: str) -> Input:
            button = next(each for each in frame.controls if each.press == Arrange(app, how))
            return offers.with_no_menu(reach.control(frame, button))

        if not window.is_maximized and (place.w < _ROOMY[0] or place.h < _ROOMY[1]):
            return on_frame("maximize")
        if isinstance(goal, See) and isinstance(goal.subject, Strip):
            is_covered = desktop.menus or window.laid.page.dialog
            return "Escape" if is_covered else reach.uncover()
        if isinstance(goal, See) and (found := steps.read(offers, goal)):
            return found
        way = desktop.task.apps[app].way
        listed = (
            way(desktop.store, window.route, desktop.context(window), goal)
            if goal
            else [Use(Undo())]
        )
        if found := next(filter(None, (steps.take(offers, step) for step in listed)), None):
            return found
        view = window.field
        if desktop.menus or window.laid.page.dialog or (view and view.field.on_escape):
            return "Escape"
        if not window.is_maximized:
            return on_frame("maximize")
        home = desktop.task.apps[app].home(desktop.store, desktop.task.layouts[app])
        return None if window.route == home else on_frame("close")

    def _on_taskbar(self, desktop: Desktop, effect: object) -> Input:
        bar = desktop.fixtures["taskbar"][1]
        button = next(each for each in bar.controls if each.press == effect)
        return "Escape" if desktop.menus else Reach(desktop, True, self._dice).control(bar, button)


def play(episode: Episode[OfficeWorld], oracle: Oracle) -> Iterator[Input]:
    """Play an episode to its end, and yield each input after it has been played."""
    while not episode.outcome:
        for user_input in oracle.inputs(episode.world.desktop):
            if not episode.outcome:
                episode.act(user_input)
                yield user_input


def winning_plan(episode: Episode[OfficeWorld]) -> list[Input]:
    """Inputs that win from the episode's present state, which is not changed."""
    trial = episode.native_copy()
    oracle = Oracle(trial.world)
    plan = list(play(trial, oracle))
    if trial.outcome != "success":
        wrong = [name for verdict in trial.world.verdicts for name in verdict.wrong]
        cause = ", ".join(wrong) or f"it was working on {oracle.goal}"
        raise ValueError(f"the oracle cannot win from here: {trial.outcome} ({cause})")
    return plan
