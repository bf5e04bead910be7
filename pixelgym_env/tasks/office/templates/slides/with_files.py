"""Templates that need Files as well as Slides."""

from dataclasses import replace
from datetime import timedelta

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.files.commands import Rename
from pixelgym_env.tasks.office.apps.slides import designs, seeding, wording
from pixelgym_env.tasks.office.apps.slides.deck import At, Deck, Picture, Shape
from pixelgym_env.tasks.office.apps.slides.expected import edges_near
from pixelgym_env.tasks.office.apps.slides.shape_commands import InsertPicture, Place, new_rect
from pixelgym_env.tasks.office.drive import VIEW, File, Grant, path_text
from pixelgym_env.tasks.office.expectations import Changed, Such
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, shown
from pixelgym_env.tasks.office.templates.slides.planting import WITHIN, Studio, cities, tokens
from pixelgym_env.ui.page import Rect

_VERSIONS = "v1", "v2", "v3", "v4", "draft", "rev A", "rev B", "edited"


@template("drag", "description", "many")
def frame_photo(case: Case) -> Job:
    """Insert the photo that Files shows to be a colleague's, and fit it to a frame."""
    s, dice = Studio(case), case.dice
    w, h = 5 * dice.between(66, 80), 5 * dice.between(46, 62)
    frame = Rect(900 - w, 5 * dice.between(28, 35), w, h)
    points = designs.bulleted(wording.lines(dice, wording.POINTS, 3), 60, 400)
    [title] = s.titles(1, "Our day in {}", "The {} showroom", "Field trip to {}")
    outline = designs.figure("rectangle", frame, designs.SOFT)._replace(outline=designs.RULE)
    [slide] = s.plant(designs.titled(title, points, outline))
    stage = Stage(replace(case, store=s.store))
    folder = stage.subfolder(s.file.parent, f"{stage.word()} photos").id
    first, second, third, fourth = stage.colleagues(4)
    pairs = [(first, second), (third, fourth), (second, fourth), (fourth, first)]
    pairs += case.level([], [(second, third)], [(first, third), (third, second)])
    numbers = dice.sample(range(1000, 9999, 97), len(pairs))
    photo, other, *_ = [
        stage.plant(folder, f"IMG_{n}.jpg", owner=owner.id, shared=(Grant(reader.id, VIEW),))
        for n, (owner, reader) in zip(numbers, pairs, strict=True)
    ]
    s.store = stage.store
    clues = f"is owned by {first.name}", f"is shared with {second.name}"
    which = f"the photo in {stage.path(folder)} that {case.level(*clues, ' and '.join(clues))}"
    asked = case.say(
        f"On {s.on(slide)}, insert {which}, and make it cover the grey frame exactly.",
        f"The grey frame on {s.on(slide)} is for {which}. Lay the photo over it, edge to edge.",
        f"Take {which}, and give it the place and size of the grey frame on {s.on(slide)}.",
    )
    at, new = s.at(slide), (len(slide.shapes) + 1,)
    moved = new_rect("picture")._replace(x=frame.x, y=frame.y)
    fitting: list[Goal] = [Place(at, new, moved), Place(at, new, frame)]
    is_photo = Such(photo.name, lambda it, _: isinstance(it, Picture) and it.name == photo.name)
    fields = edges_near(frame)
    expected = s.expected().adding(
        slide.id, Shape(0, "picture", *frame), picture=is_photo, **fields
    )
    looks = [
        shown("properties", photo, p.name) for p in case.level([first], [second], [first, second])
    ]
    goals = [*looks, s.see(slide), InsertPicture(at, photo.id), *fitting]
    miss, typed = (
        [InsertPicture(at, other.id), fitting[1]],
        [InsertPicture(at, photo.id), fitting[1]],
    )
    return s.job(f"{asked} Leave the frame there. {WITHIN}", goals, expected, miss, typed)


@template("description", "typing")
def name_the_version(case: Case) -> Job:
    """Find the version of a deck whose status slide shows certain markers, and rename its file."""
    s, dice = Studio(case, 4), case.dice
    marks, names = dice.sample(_VERSIONS, case.level(2, 3, 4)), cities(dice, 4)
    wanted, *others = tokens(dice, *case.level((4, 1), (2, 2), (3, 2)))
    column, place = dice.below(4), dice.between(0, 4)
    versions: list[File] = []
    keys = dice.sample([s.file.id, *(s.store[File].new_id() + n for n in range(len(marks) - 1))])
    for mark, key in zip(marks, keys, strict=True):
        # The wanted marker is in every version, but only in the first is it over the right city.
        markers = [dice.choice(others) for _ in names]
        markers[(column + dice.between(1, 3)) % 4 if versions else column] = wanted
        shapes = []
        for (x, w), name, marker in zip(designs.columns(4, 20), names, markers, strict=True):
            shapes += [
                marker.at(x + w // 2 - 55, 200, 110),
                designs.label((x, 330, w, 50), name, 24),
            ]
        body = [*s.fillers[:place], designs.titled("Site status", *shapes), *s.fillers[place:]]
        deck = Deck(seeding.numbered([s.cover, *body]), s.theme)
        name, when = f"{s.file.stem} {mark}.pptx", s.file.modified - timedelta(dice.below(30))
        versions.append(s.file._replace(id=key, name=name, content=deck, modified=when))
    s.put(*versions)
    s.is_open, stem = False, s.file.stem
    name = f"{stem} {dice.choice(('approved', 'final', 'to send', 'master'))}.pptx"
    folder = path_text(s.store[File], s.file.parent)
    clue = f'the slide "Site status" has {wanted.one} over {names[column]}'
    asked = case.say(
        f'{folder} holds several versions of the deck "{stem}". Rename the one in which {clue} to '
        f'"{name}".',
        f'In only one version of "{stem}" (in {folder}), {clue}. Call that file "{name}".',
        f'Give the name "{name}" to that version of "{stem}" in {folder} where {clue}.',
    )
    ordered = sorted(versions, key=lambda each: each.name)
    opened = ordered[: ordered.index(versions[0]) + 1]
    goals: list[Goal] = [See("slides", At(f.id, place + 2), names[column]) for f in opened]
    expect = [Changed(File, keys[0], name=name)]
    return s.job(asked, [*goals, Rename(keys[0], name)], expect, [Rename(keys[1], name)])
