"""How icons look, in words that say nothing of what they do."""

from typing import NamedTuple


class Look(NamedTuple):
    words: str
    alike: str
    """A pattern for the names of all icons that the words could be taken to mean.

    `drawing` stands for any shape on a slide or in a chart."""


_LEFT = "(arrow|chevrons?)-(big-)?left.*|undo.*|reply.*|corner.*left"
_RIGHT = "(arrow|chevrons?)-(big-)?right.*|redo.*|forward|corner.*right|square-arrow-right"
_TABLE = """
archive: icon of a box with a lid: archive.*|.*box.*|package.*
arrow-down-a-z: icon with a down arrow and A above Z: arrow-.*-a-z
arrow-down-to-line: icon of an arrow pointing down at a line: arrow-down-to-line|download
arrow-down-z-a: icon with a down arrow and Z above A: arrow-.*-z-a
arrow-left: straight left arrow: arrow-(big-)?left.*
arrow-right: straight right arrow: arrow-(big-)?right.*|square-arrow-right
arrow-up: straight up arrow: arrow-(big-)?up|arrow-up-(?!down).*|upload
arrow-up-down: up-and-down arrows icon: arrow-up-down|arrow-down-up|chevrons-up-down
ban: icon of a circle with a slash through it: ban|circle-(slash|off).*
banknote: banknote icon: banknote.*|credit-card|wallet.*
bell-off: crossed-out bell icon: bell.*
bluetooth: Bluetooth symbol: bluetooth.*
bold: bold B icon: bold
bookmark-plus: bookmark icon with a plus sign: bookmark.*
calendar-days: small calendar icon: calendar.*
calendar-search: icon of a calendar with a magnifying glass: calendar-search
check: tick icon: .*check.*
chevron-down: down-pointing chevron: chevrons?-down|arrow-down.*
chevron-left: left-pointing chevron: LEFT
chevron-right: right-pointing chevron: RIGHT
chevron-up: up-pointing chevron: chevrons?-up|arrow-up.*
circle-check: icon of a tick in a circle: (circle|badge)-check.*
circle-help: icon of a question mark in a circle: .*(help|question).*
circle-pause: icon of a pause sign in a circle: .*pause.*
clipboard clipboard-paste: clipboard icon: clipboard.*
clipboard-type: icon of a clipboard with a T on it: clipboard-type
copy: icon of two overlapping squares: copy.*|files|.*-to-(front|back)
copy-minus: icon of two squares with a minus sign: copy.*
copy-plus: icon of two squares with a plus sign: copy.*
diamond: diamond icon: diamond.*|gem|drawing
dollar-sign: dollar sign icon: .*dollar.*|receipt.*
door-open: open door icon: door.*
download: icon of an arrow pointing down into a tray: .*download|arrow-down-to-line|import
ellipsis: horizontal three-dot icon: ellipsis
ellipsis-vertical: vertical three-dot icon: ellipsis-vertical|grip-vertical
eraser: eraser icon: eraser
flag: flag icon: flag.*
folder-input: icon of a folder with an arrow going in: folder-(input|output|symlink)
funnel: funnel icon: funnel.*|filter.*
funnel-x filter-x: icon of a funnel with a small x: (funnel|filter)-x
gauge: speedometer icon: .*gauge
globe: globe icon: globe.*|earth.*
hash: hash sign icon: hash
highlighter: marker pen icon: highlighter|pen.*|square-pen|.*brush.*
image: icon of a framed landscape: images?|file-image|wallpaper
info: icon of a letter i in a circle: info|.*alert
italic: slanted I icon: italic
layout-grid: icon of four small squares: layout-(grid|dashboard)|grid-2x2|blocks
leaf: leaf icon: leaf.*
list-ordered: icon of lines with the numbers 1 and 2: list-ordered
mail: closed envelope icon: mail(?!-open).*
mail-open: open envelope icon: mail-open
map-pin: map pin icon: .*pin.*
menu: icon of three horizontal lines: menu|align-(left|right|center|justify)|list.*|text.*|indent.*
message-square-plus: icon of a speech bubble with a plus sign: message.*plus
messages-square: icon of two speech bubbles: messages.*
minus: minus sign icon: minus|.*-minus|zoom-out
monitor: computer screen icon: monitor.*|presentation|tv.*|laptop.*
octagon-alert: icon of an exclamation mark in an octagon: .*alert|info
package-check: icon of a parcel with a tick: package-check
paint-bucket: paint bucket icon: paint.*
paperclip: paperclip icon: paperclip
pencil: pencil icon: pen.*|.*-pen.*|highlighter
percent: percent sign icon: .*percent
play: triangle icon that points right: .*play.*|triangle|drawing
plus: plus sign icon: plus|(circle|square)-plus
redo-2: arrow that curves round to the right: redo.*|forward|rotate-cw|refresh.*
reply: arrow that bends to the left: reply|undo.*|corner.*left|rotate-ccw
reply-all: double arrow that bends to the left: reply-all
rotate-ccw: circular arrow icon: rotate.*|refresh.*|history|.*restart|repeat.*|undo.*
save: floppy disk icon: save.*
scissors: scissors icon: scissors.*
search: magnifying glass icon: .*search.*|zoom.*
settings: cogwheel icon: settings|.*cog
shopping-bag: shopping bag icon: shopping.*|briefcase.*
sigma: Greek sigma icon: .*sigma
sliders-horizontal: icon of three sliders: sliders.*|settings-2
square-function: icon of a letter f in a square: .*function.*
star: star icon: star.*|sparkle.*|drawing
strikethrough: struck-through S icon: strikethrough
tag: price tag icon: tags?|ticket.*
trash-2: bin icon: trash.*
triangle: triangle icon: triangle.*|play|shapes|drawing
truck: lorry icon: truck.*
underline: underlined U icon: underline
undo-2: arrow that curves round to the left: undo.*|reply.*|rotate-ccw|history
user-check: icon of a person with a tick: user.*check
user-plus: icon of a person with a plus sign: user.*plus
users: icon of two people: users.*
volume-1 volume-2: loudspeaker icon: volume.*|speaker|megaphone
wifi: signal waves icon: wifi.*|radio.*|rss|signal.*
x: X icon: x|(circle|square|octagon)-x
zoom-in: icon of a magnifying glass with a plus sign: zoom.*|search
zoom-out: icon of a magnifying glass with a minus sign: zoom.*|search
"""

LOOKS = {
    name: Look(words, {"LEFT": _LEFT, "RIGHT": _RIGHT}.get(alike, alike))
    for names, words, alike in (row.split(": ") for row in _TABLE.strip().splitlines())
    for name in names.split()
}
"""By the icon's name. An icon that no few words describe is left out."""
