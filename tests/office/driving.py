"""Working the office by real gestures, with controls found by their names."""

import gymnasium

import pixelgym_env as px
from pixelgym_env.agents import elements


class Driver:
    """`Driver("files/rename-file").click("Edit").click("Undo")`. A name may also be a point.

    With only an application's name, the seed chooses the template.
    """

    def __init__(self, template, seed=0, **options):
        family = px.SUITES["office"][template.partition("/")[0]]
        template = template if "/" in template else None
        self.env = gymnasium.make(family, template=template, max_steps=10_000, **options)
        self.frame, self.info = self.env.reset(seed=seed)
        self.reward = 0.0

    @property
    def desktop(self):
        return self.env.unwrapped.world.desktop

    @property
    def store(self):
        return self.desktop.store

    @property
    def route(self):
        return self.desktop.active.route

    @property
    def text(self):
        return " ".join(each.text for each in elements(self.env) if each.text)

    def all(self, role):
        return [each for each in elements(self.env) if each.role == role]

    def find(self, name, role=None):
        """The frontmost element of that name. A control comes before plain text."""
        shown = elements(self.env)
        found = [each for each in shown if each.name == name and role in (None, each.role)]
        assert found, f"no {name!r} among {[each.name for each in shown]}"
        return sorted(found, key=lambda each: each.role != "text")[-1]

    def at(self, name, role=None):
        if not isinstance(name, str):
            return name
        x, y, w, h = self.find(name, role).box
        return x + w // 2, y + h // 2

    def step(self, action):
        self.frame, self.reward, *_ = self.env.step(action)
        return self

    def click(self, name, role=None, **how):
        return self.step(px.click(*self.at(name, role), **how))

    def double_click(self, name, role=None):
        return self.click(name, role, count=2)

    def right_click(self, name, role=None):
        return self.click(name, role, button="right")

    def hover(self, name, role=None):
        return self.step(px.hover(*self.at(name, role)))

    def drag(self, start, end):
        return self.step(px.drag(*self.at(start), *self.at(end)))

    def scroll(self, name, dy=3, dx=0):
        return self.step(px.scroll(*self.at(name), dy, dx))

    def press(self, *chords):
        for each in chords:
            self.step(px.chord(each))
        return self

    def type(self, text):
        return self.step(px.type_text(text))
