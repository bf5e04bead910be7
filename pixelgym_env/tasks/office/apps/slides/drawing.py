"""Drawing a slide at any size: on the canvas, in a presentation, and as a thumbnail."""

from dataclasses import dataclass
from itertools import pairwise

from pixelgym_env.tasks.office.apps.slides.deck import HEIGHT, WHITE, WIDTH, Shape, Slide, Theme
from pixelgym_env.tasks.office.apps.slides.geometry import CORNERS
from pixelgym_env.ui.kit.fonts import LARGE_SIZES, SIZES, font, wrap
from pixelgym_env.ui.kit.look import Color, mix
from pixelgym_env.ui.kit.scene import Image
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.kit.swatches import GREYS, is_dark
from pixelgym_env.ui.page import Rect

WIDEST = 1200
"""The fonts are too small for a slide of more pixels than this."""
_THUMBNAIL = 280
"""On a narrower slide, text that would be too small to read is drawn as a bar for each word."""
_FONT_SIZES = (*SIZES, *LARGE_SIZES)[::-1]
_HINTS = {"title": "Add a title", "subtitle": "Add a subtitle", "body": "Add text"}
_TALL = 130
"""The text of a higher text box starts at its top, and any other text is centred."""


def fitted(room: Rect) -> Rect:
    """The largest slide in the middle of a rectangle."""
    w = max(min(room.w, room.h * WIDTH // HEIGHT, WIDEST), 16)
    h = w * HEIGHT // WIDTH
    return Rect(room.x + (room.w - w) // 2, room.y + (room.h - h) // 2, w, h)


def on_screen(page: Rect, rect: Rect) -> Rect:
    """The pixels of a rectangle in points, on a slide that is drawn in `page`."""
    (x, y, w, h), scale = rect, page.w
    left, top = x * scale // WIDTH, y * scale // WIDTH
    right, bottom = (x + w) * scale // WIDTH, (y + h) * scale // WIDTH
    return Rect(page.x + left, page.y + top, right - left, bottom - top)


@dataclass(slots=True)
class SlideView:
    theme: Theme
    slide: Slide
    number: int = 0
    """With no number, there is no footer."""
    has_hints: bool = False
    """Whether empty placeholders and text boxes show, as they do while a deck is edited."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, min(room, WIDEST) * HEIGHT // WIDTH

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        page, slide = fitted(rect._replace(h=rect.h + 1)), self.slide
        before = sketch.narrow(page)
        sketch.box(page, slide.background)
        if not slide.is_cover:
            self._decorate(sketch, page)
        for shape in slide.shapes:
            box = on_screen(page, shape.rect)
            if shape.kind != "text" or shape.fill is not None or shape.outline is not None:
                _draw_body(sketch, shape, box, page.w)
            if shape.text:
                self._write(sketch, shape, box, page.w)
            elif self.has_hints and shape.kind == "text":
                faint = mix(slide.background, self._ink(shape), 45)
                sketch.box(box, None, faint)
                hint = shape._replace(text=_HINTS.get(shape.role, ""), ink=faint)
                self._write(sketch, hint, box, page.w)
        sketch.clip = before

    def _decorate(self, sketch: Sketch, page: Rect) -> None:
        theme = self.theme
        band = (Rect(0, 0, WIDTH, 16), Rect(0, 0, 20, HEIGHT), Rect(68, 108, 824, 4))[theme.style]
        x, y, w, h = on_screen(page, band)
        sketch.box((x, y, w, max(h, 1)), theme.strong)
        if self.number and page.w >= _THUMBNAIL:
            x, _, w, _ = on_screen(page, Rect(68, 0, 824, 0))
            face = font(theme.face, max(min(page.w // 64, 16), 10))
            y, ink = page.bottom - face.height - page.w // 150, GREYS[4]
            sketch.text((x, y, w - 40, face.height), theme.footer, face, ink)
            sketch.text((x, y, w, face.height), str(self.number), face, ink, "right")

    def _ink(self, shape: Shape) -> Color:
        if shape.ink is not None:
            return shape.ink
        if is_dark(self.slide.background if shape.fill is None else shape.fill):
            return WHITE
        return self.theme.deep if shape.role == "title" else GREYS[6]

    def _write(self, sketch: Sketch, shape: Shape, box: Rect, scale: int) -> None:
        """Text shrinks to fit its shape, and at the smallest size is cut with an ellipsis."""
        wanted, ink = shape.size * min(scale, WIDTH) / WIDTH, self._ink(shape)
        if box.w <= 2 * (pad := max(8 * scale // WIDTH, 1)):
            return None
        x, y, w, h = box.x + pad, box.y, box.w - 2 * pad, box.h
        if shape.kind in ("triangle", "star"):
            y, h = y + h // (3 if shape.kind == "triangle" else 8), h - h // 4
        if scale < _THUMBNAIL and wanted < 8:
            under = self.slide.background if shape.fill is None else shape.fill
            return _draw_bars(sketch, shape, Rect(x, y, w, h), wanted, mix(under, ink, 62))
        for size in _FONT_SIZES:
            if size > wanted + 1 and size != _FONT_SIZES[-1]:
                continue
            face = font(self.theme.face, size, shape.bold, shape.italic)
            indent, gap = size * shape.bullets, size // 2 * shape.bullets
            lines = wrap(face, shape.text, max(w - indent, 1))
            whole = len(lines) * face.height + gap * shape.text.count("\n")
            is_split = any(a[1] == b[0] for a, b in pairwise(lines))
            if whole <= h and not is_split:
                break
        bottom = y + h
        y += min(pad, max(h - whole, 0)) if _starts_at_top(shape) else max(h - whole, 0) // 2
        for start, end in lines:
            if shape.bullets and start < end and shape.text[start - 1 : start] in ("", "\n"):
                dot = max(size // 3, 4)
                place = x, y + (face.height - dot + 1) // 2, dot, dot
                sketch.box(place, self.theme.strong, None, dot // 2)
            after = y + face.height + gap * (shape.text[end : end + 1] == "\n")
            is_last = after + face.height > bottom
            line = shape.text[start : None if is_last else end]
            sketch.text((x + indent, y, w - indent, face.height), line, face, ink, shape.align)
            if is_last:
                break
            y = after
        return None


def _starts_at_top(shape: Shape) -> bool:
    return shape.bullets or (shape.kind == "text" and shape.h > _TALL and shape.role != "title")


def _draw_bars(sketch: Sketch, shape: Shape, box: Rect, size: float, ink: Color) -> None:
    rows, letter = list[list[int]](), size * 0.52
    for paragraph in shape.text.split("\n"):
        used = box.w
        for word in paragraph.split():
            w = min(int(len(word) * letter) + 1, box.w)
            if used + w > box.w:
                rows.append([])
                used = 0
            rows[-1].append(w)
            used += w + 1
    step, thick = max(int(size * (1.9 if shape.bullets else 1.5)), 3), max(int(size * 0.6), 1)
    rows = rows[: max(box.h // step, 1)]
    y = box.y + (2 if _starts_at_top(shape) else (box.h - len(rows) * step + step - thick) // 2)
    for row in rows:
        spare = box.w - sum(row) - len(row) + 1
        x = box.x + (0 if shape.align == "left" else spare // (1 + (shape.align == "center")))
        for w in row:
            sketch.box((x, y, w, thick), ink)
            x += w + 1
        y += step


def _draw_body(sketch: Sketch, shape: Shape, box: Rect, scale: int) -> None:
    (x, y, w, h), kind, fill, outline = box, shape.kind, shape.fill, shape.outline
    thick = max(3 * scale // WIDTH, 1)
    if kind == "line" and fill is not None:
        if w and h:
            sketch.line([(x, y), (x + w, y + h)], fill, thick)
        else:
            sketch.box((x, y, w or thick, h or thick), fill)
    elif w < 2 or h < 2:
        sketch.box((x, y, w or 1, h or 1), fill, outline)
    elif kind in CORNERS:
        points = [(x + w * across / 100, y + h * down / 100) for across, down in CORNERS[kind]]
        if fill is not None:
            sketch.polygon(points, fill)
        if outline is not None:
            sketch.line([*points, points[0]], outline, thick)
    elif kind == "ellipse" and scale >= _THUMBNAIL:
        sketch.ellipse(box, fill, outline, thick)
    else:
        if shape.picture:
            sketch.put(x, y, w, h, Image(shape.picture.kind, shape.picture.seed, w, h))
        radius = {"rounded": max(18 * scale // WIDTH, 2), "ellipse": w}.get(kind, 0)
        if fill is not None or outline is not None:
            sketch.box(box, fill, outline, radius)
        if outline is not None and thick > 1 and min(w, h) > 4:
            sketch.box(box.inset(1), None, outline, max(radius - 1, 0))
