"""The records that Settings brings. Every setting is one field of one record."""

from datetime import date
from typing import NamedTuple


class Option(NamedTuple):
    """A setting of the whole computer that the desktop itself does not read."""

    id: int
    name: str
    value: bool | int | str


class Program(NamedTuple):
    id: int
    name: str
    role: str
    publisher: str
    version: str
    size: int
    """In megabytes."""
    installed: date
    last_used: date
    notifies: bool = True
    shows_banners: bool = True
    plays_sound: bool = True
    priority: str = "Normal"
    camera: bool = False
    microphone: bool = False
    location: bool = False
    contacts: bool = False
    starts_at_sign_in: bool = False
    updates: str = "Automatically"


class FileType(NamedTuple):
    id: int
    name: str
    """The extension, with its dot."""
    description: str
    role: str
    """The role of the programs that can open such files."""
    program: str


class Network(NamedTuple):
    id: int
    name: str
    signal: int
    band: str
    password: str
    """What joining asks for. No page shows it, and an open network has none."""
    is_saved: bool = False
    is_connected: bool = False
    joins_automatically: bool = True
    is_metered: bool = False
    dns: str = ""

    @property
    def security(self) -> str:
        return "Password" if self.password else "Open"

    @property
    def status(self) -> str:
        return "Connected" if self.is_connected else "Saved" * self.is_saved


class Vpn(NamedTuple):
    id: int
    name: str
    server: str
    port: str
    protocol: str
    user: str
    carries_all: bool = False
    is_connected: bool = False


class Device(NamedTuple):
    """A Bluetooth device, which is either paired or nearby."""

    id: int
    name: str
    sort: str
    address: str
    battery: int
    last_used: date
    is_paired: bool = True
    is_connected: bool = False
    wakes: bool = False


class Printer(NamedTuple):
    id: int
    name: str
    address: str
    location: str
    toner: int = 100
    pages: int = 0
    is_default: bool = False
    paper: str = "A4"
    sides: str = "One-sided"
    quality: str = "Normal"
    has_colour: bool = False


class PrintJob(NamedTuple):
    id: int
    name: str
    owner: str
    printer: str
    pages: int


class UserAccount(NamedTuple):
    id: int
    name: str
    user: str
    role: str
    is_remote: bool = False
    last_used: date | None = None


ROLES = {
    "Browser": ("globe", "blue", ("Browser", "Web", "Navigator")),
    "Documents": ("file-text", "blue", ("Docs", "Notes", "Editor")),
    "Tables": ("table", "green", ("Tables", "Ledger", "Calc")),
    "Reader": ("book-open", "red", ("Reader", "PDF", "Markup")),
    "Pictures": ("image", "purple", ("Photos", "Paint", "Viewer")),
    "Media": ("circle-play", "pink", ("Player", "Studio", "Recorder")),
    "Archives": ("archive", "yellow", ("Zip", "Backup", "Packer")),
    "Meetings": ("video", "teal", ("Meet", "Chat", "Phone")),
    "Tools": ("wrench", "orange", ("Sync", "Scanner", "Maps", "Timer", "Vault", "Remote")),
}
"""For each role of a program: its icon, its tone, and how such programs' names end."""
SORTS = {"Headset": "headphones", "Mouse": "mouse", "Keyboard": "keyboard", "Speaker": "speaker"}
SORTS |= {"Phone": "smartphone", "Pen": "pen-tool", "Earbuds": "earbuds", "Tablet": "tablet"}
"""The icon of each sort of device."""
