"""Small widgets that the lists, the pages and the dashboard share."""

from dataclasses import dataclass
from zlib import crc32

from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.records import Product
from pixelgym_env.tasks.office.apps.orders.route import RAIL, SIDEBAR, TOP_TABS
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Item, Popup
from pixelgym_env.ui.kit.fonts import fit
from pixelgym_env.ui.kit.labels import Text, sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.look import HUES
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_TONES = dict.fromkeys((r.PAID, r.DELIVERED, r.ACTIVE, r.IN_STOCK), "green")
_TONES |= dict.fromkeys((r.PENDING, r.LOW_STOCK, "Used up"), "orange")
_TONES |= dict.fromkeys((r.SHIPPED, r.DRAFT, "Scheduled"), "blue")
_TONES |= dict.fromkeys((r.PART_REFUNDED, r.REFUNDED), "purple")
_TONES |= {r.UNFULFILLED: "yellow", r.ON_HOLD: "pink", r.CANCELLED: "red", r.OUT_OF_STOCK: "red"}
_PICTURES = {"Furniture": "armchair", "Stationery": "notebook-pen", "Kitchenware": "cooking-pot"}
_PICTURES |= {
    "Electronics": "headphones",
    "Lighting": "lamp",
    "Tools": "hammer",
    "Hardware": "bolt",
}
_PICTURES |= {"Textiles": "bed-double", "Clothing": "shirt", "Garden": "sprout", "Outdoors": "tent"}
_PICTURES |= {"Luggage": "luggage", "Bakery": "croissant", "Laboratory": "flask-conical"}
_HUES = [*HUES]


@dataclass(slots=True)
class Status:
    """A status as its layout draws it: a pill, a word after a dot, or a word in its colour."""

    text: str
    layout: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        face = sized(sketch, -1, self.layout == RAIL)
        return fit(face, self.text, room)[1] + 14, face.height + 2

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, room, h), tone = rect, _TONES.get(self.text)
        face = sized(sketch, -1, self.layout == RAIL)
        if self.layout == SIDEBAR:
            w, tall = fit(face, self.text, room - 14)[1], face.height + 2
            pill = x, y + (h - tall) // 2, w + 14, tall
            sketch.box(pill, f"{tone}-soft" if tone else "bar", None, 9)
            sketch.text((x + 7, y, w, h), self.text, face, tone or "muted")
        elif self.layout == TOP_TABS:
            sketch.box(
                (x, y + h // 2 - 4, 8, 8), "gold" if tone == "yellow" else tone or "faint", None, 4
            )
            sketch.text((x + 14, y, room - 14, h), self.text, face)
        else:
            sketch.text(rect, self.text, face, tone or "muted")


@dataclass(slots=True)
class Picture:
    """A product's thumbnail: its category's icon, on a colour that follows from its variety."""

    product: Product
    size: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.size, self.size

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        size, product = self.size, self.product
        tone = _HUES[crc32(product.name.partition(" ")[0].encode()) % len(_HUES)]
        tile = rect.x, rect.y + (rect.h - size) // 2, size, size
        sketch.box(tile, f"{tone}-soft", None, sketch.look.radius)
        sketch.icon(tile, _PICTURES.get(product.category, "package"), tone, 20 if size > 29 else 16)


@dataclass(slots=True)
class Link:
    """A record's name, which opens the record, perhaps after a product's picture."""

    text: str
    effect: Effect
    picture: Picture | None = None

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        indent, face = self.picture.size + 8 if self.picture else 0, sized(sketch, 0, True)
        return indent + fit(face, self.text, room - indent)[1], max(face.height, indent - 8)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, room, h = rect
        if picture := self.picture:
            picture.arrange(sketch, rect)
            x, room = x + picture.size + 8, room - picture.size - 8
        w = sketch.text((x, y, room, h), self.text, sized(sketch, 0, True), "accent")
        place = Rect(x - 2, y + h // 2 - 10, w + 4, 20)
        sketch.add(Control(place, "link", self.text, self.effect, tints=True))


def button(item: Item, style: str = "plain", has_icon: bool = True) -> Button:
    return Button(item.label.removesuffix("…"), item.effect, style, item.icon * has_icon)


def tool(item: Item) -> Tool:
    effect = Popup(item.items) if item.items else item.effect
    return Tool(item.label.removesuffix("…"), effect, item.icon, item.keys)


def card(layout: int, title: str, *body: Widget | bool | None, end: Widget | None = None) -> Column:
    """A titled box. `end` stands at the right of the title."""
    if layout == TOP_TABS:
        head = Row(Grow(Text(title, bold=True)), end, pad=(10, 4), fill="bar", edge="bottom")
        return Column(head, Column(*body, gap=5, pad=(10, 8)), pad=1, fill="surface", edge="all")
    name = Text(title.upper(), "muted", -2, True) if layout == RAIL else Text(title, bold=True)
    head = Row(Grow(name), end, gap=6)
    return Column(
        head, *body, gap=5, pad=(12, 10), fill="surface", edge="all", radius=8 * (layout == SIDEBAR)
    )
