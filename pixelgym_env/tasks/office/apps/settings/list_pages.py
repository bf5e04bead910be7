"""The pages that list records, and the page of each such record."""

from pixelgym_env.tasks.office.apps.settings.option_pages import HOST, PORT
from pixelgym_env.tasks.office.apps.settings.records import (
    Device,
    FileType,
    Network,
    Printer,
    PrintJob,
    Program,
    UserAccount,
    Vpn,
)
from pixelgym_env.tasks.office.apps.settings.setting import (
    Listing,
    Shape,
    Topic,
    button,
    fact,
    select,
    switch,
    text,
    under,
)
from pixelgym_env.tasks.office.preferences import Preferences

_WORDS = Shape(r".{1,40}", "Use from 1 to 40 characters.")
_BYTE = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_ADDRESS = Shape(rf"({_BYTE}\.){{3}}{_BYTE}", "Use four numbers, as in 10.0.4.25.")
_USER = Shape(r"[A-Za-z][A-Za-z0-9._-]{0,39}", "Start with a letter, and use no spaces.")

PUBLISHER, VERSION = (
    fact("Publisher").of(Program, "publisher"),
    fact("Version").of(Program, "version"),
)
SIZE, INSTALLED = (
    fact("Size", " MB").of(Program, "size"),
    fact("Installed").of(Program, "installed"),
)
LAST_USED = fact("Last used").of(Program, "last_used")
NOTIFIES, BANNERS, SOUNDS, PRIORITY = under(
    switch("Notifications", "Let this program notify you").of(Program, "notifies"),
    switch("Banners", "Show each one in a corner of the screen").of(Program, "shows_banners"),
    switch("Notification sound", "Play a tone for each one").of(Program, "plays_sound"),
    select("Priority", "Urgent ones ignore Do not disturb", "", "Low|Normal|High|Urgent").of(
        Program, "priority"
    ),
)
PERMISSIONS = {
    field: switch(field.capitalize(), f"Let this program {use}").of(Program, field)
    for field, use in (
        ("camera", "take pictures and video"),
        ("microphone", "record sound"),
        ("location", "know where you are"),
        ("contacts", "read your address book"),
    )
}
STARTS = switch("Start at sign-in", "Open with the desktop").of(Program, "starts_at_sign_in")
_UPDATES = select("Update", "When a new version is out", "", "Automatically|Ask first|Never")
OPENS_WITH = select("Opens with", "", "", {}).of(FileType, "program")
"""Its choices are the installed programs that suit the type."""

CONNECTED = button("Connection", "One network at a time").of(Network, "is_connected")
SAVED = button("Saved password", "Forgetting also disconnects").of(Network, "is_saved")
JOINS = switch("Connect automatically", "Whenever in range").of(Network, "joins_automatically")
METERED = switch("Metered connection", "Use less data here").of(Network, "is_metered")
DNS = text(
    "DNS server", "Leave empty for automatic", _ADDRESS._replace(pattern=f"({_ADDRESS.pattern})?")
).of(Network, "dns")
_SIGNAL, _BAND = fact("Signal", "%").of(Network, "signal"), fact("Band").of(Network, "band")
_SECURITY = fact("Security").of(Network, "security")

PROTOCOL = select("Protocol", "Must match the server", "", "IKEv2|IPsec|L2TP|SSTP|TLS").of(
    Vpn, "protocol"
)
VPN_FORM = (
    text("Name", "What the connection is called here", _WORDS).of(Vpn, "name"),
    text("Server", "A host's name or address", HOST).of(Vpn, "server"),
    text("Port", "Where the server listens", PORT).of(Vpn, "port"),
    PROTOCOL,
    text("User name", "Your account on the server", _USER).of(Vpn, "user"),
    switch("Send all traffic", "And not only the office's").of(Vpn, "carries_all"),
)
_TUNNEL = switch("Connected", "Use this connection now").of(Vpn, "is_connected")

DEVICE_NAME = text("Name", "What the device is called here", _WORDS).of(Device, "name")
PAIRED = button("Pairing", "").of(Device, "is_paired")
WAKES = switch("Wake the computer", "When the device is used").of(Device, "wakes")
SORT, DEVICE_USED = fact("Type").of(Device, "sort"), fact("Last used").of(Device, "last_used")
DEVICE_ADDRESS = fact("Address").of(Device, "address")
_LINKED = switch("Connected", "Use this device now").of(Device, "is_connected")
_BATTERY = fact("Battery", "%").of(Device, "battery")

PRINTER_FORM = (
    text("Name", "What the printer is called here", _WORDS).of(Printer, "name"),
    text("IP address", "On the office's network", _ADDRESS).of(Printer, "address"),
    text("Location", "Where to collect the pages", _WORDS).of(Printer, "location"),
)
DEFAULT = button("Default printer", "Chosen first when you print").of(Printer, "is_default")
PRINTING = (
    select("Paper size", "In the main tray", "", "A3|A4|A5|B5|Letter|Legal").of(Printer, "paper"),
    select("Sides", "How sheets are turned", "", "One-sided|Long edge|Short edge").of(
        Printer, "sides"
    ),
    select("Quality", "Drafts use less toner", "", "Draft|Normal|Fine|Photo").of(
        Printer, "quality"
    ),
    switch("Print in colour", "Or else in shades of grey").of(Printer, "has_colour"),
)
TONER, PRINTED = fact("Toner", "%").of(Printer, "toner"), fact("Pages printed").of(Printer, "pages")

ROLE = select("Account type", "What it may change", "", "Standard|Administrator|Support|Guest").of(
    UserAccount, "role"
)
REMOTE = switch("Remote sign-in", "From another computer").of(UserAccount, "is_remote")
ACCOUNT_FORM = (
    text("Full name", "As the sign-in screen shows it", _WORDS).of(UserAccount, "name"),
    text("User name", "What is typed to sign in", _USER).of(UserAccount, "user"),
    ROLE,
    REMOTE,
)
_SIGNED_IN = fact("Last sign-in").of(UserAccount, "last_used")

WIFI = switch("Wi-Fi", "Find and join networks", "wireless wlan internet").of(
    Preferences, "has_wifi"
)
BLUETOOTH = switch("Bluetooth", "Connect to wireless devices", "headset").of(
    Preferences, "has_bluetooth"
)
UNDISTURBED = switch("Do not disturb", "Hold back all but urgent ones", "focus quiet dnd").of(
    Preferences, "is_undisturbed"
)
_BANNER_TIME = select(
    "Banner time", "How long each one stays", "pop-up", "3 seconds|*5 seconds|15 seconds|1 minute"
)


def lacks_wifi(chosen: Preferences) -> bool:
    return chosen.is_in_flight_mode or not chosen.has_wifi


def lacks_bluetooth(chosen: Preferences) -> bool:
    return chosen.is_in_flight_mode or not chosen.has_bluetooth


_BY, _USED = ("Publisher", PUBLISHER, 140), ("Last used", LAST_USED, 106)
_NOTIFYING = _BY, ("Priority", PRIORITY, 104), ("Allowed", NOTIFIES, 84)
_INSTALLED = _BY, ("Size", SIZE, 88), _USED
_TYPES = ("Type", fact("Type").of(FileType, "description"), 170), ("Opens with", OPENS_WITH, 200)
_NETWORKS = (
    ("Status", fact("Status").of(Network, "status"), 90),
    ("Security", _SECURITY, 84),
    ("Signal", _SIGNAL, 68),
    ("Action", CONNECTED, 96),
)
_VPNS = ("Server", VPN_FORM[1], 210), ("Connected", _TUNNEL, 100)
_PAIRED = ("Type", SORT, 84), ("Last used", DEVICE_USED, 106), ("Connected", _LINKED, 100)
_NEARBY = ("Type", SORT, 90), ("Address", DEVICE_ADDRESS, 130), ("Action", PAIRED, 80)
_PRINTERS = ("Location", PRINTER_FORM[2], 160), ("Toner", TONER, 66), ("Default", DEFAULT, 108)
_JOBS = (
    ("Owner", fact("Owner").of(PrintJob, "owner"), 150),
    ("Printer", fact("Printer").of(PrintJob, "printer"), 150),
    ("Pages", fact("Pages").of(PrintJob, "pages"), 70),
)
_ACCOUNTS = (
    ("User name", ACCOUNT_FORM[1], 104),
    ("Type", ROLE, 142),
    ("Last sign-in", _SIGNED_IN, 104),
)
_ICONS = {"camera": "camera", "microphone": "mic", "location": "map-pin", "contacts": "book-user"}

TOPICS = (
    Topic(
        *("notifications", "Notifications", "bell", "system", "Alerts from each program"),
        {"": (UNDISTURBED, _BANNER_TIME)},
        Listing(Program, "program", _NOTIFYING, "alerts"),
    ),
    Topic(
        *("alerts", "", "bell", "notifications", ""),
        {"Notifications": (NOTIFIES, BANNERS, SOUNDS, PRIORITY), "Program": (PUBLISHER, LAST_USED)},
        kind=Program,
    ),
    Topic(
        *("programs", "Installed programs", "layout-list", "apps", "Sizes, versions, uninstalling"),
        listing=Listing(Program, "program", _INSTALLED, "program", removal="Uninstall"),
    ),
    Topic(
        *("program", "", "app-window", "programs", ""),
        {
            "Details": (PUBLISHER, VERSION, SIZE, INSTALLED, LAST_USED),
            "Permissions": [*PERMISSIONS.values()],
            "Running": (STARTS, _UPDATES.of(Program, "updates")),
        },
        kind=Program,
    ),
    Topic(
        *("defaults", "Default programs", "file-cog", "apps", "What opens each type of file"),
        listing=Listing(FileType, "file type", _TYPES),
    ),
    Topic(
        *("startup", "Startup", "rocket", "apps", "Programs that open at sign-in"),
        listing=Listing(Program, "program", (_BY, _USED, ("Starts", STARTS, 76)), "program"),
    ),
    *(
        Topic(
            *(name, each.label, _ICONS[name], "privacy", f"Which programs may use your {name}"),
            listing=Listing(Program, "program", (_BY, _USED, ("Allowed", each, 84)), "program"),
        )
        for name, each in PERMISSIONS.items()
    ),
    Topic(
        *("wifi", "Wi-Fi", "wifi", "network", "Wireless networks in range"),
        {"": (WIFI,)},
        Listing(Network, "network", _NETWORKS, "wireless", is_off=lacks_wifi),
    ),
    Topic(
        *("wireless", "", "wifi", "wifi", ""),
        {
            "Network": (CONNECTED, SAVED, JOINS, METERED, DNS),
            "Details": (_SECURITY, _SIGNAL, _BAND),
        },
        kind=Network,
    ),
    Topic(
        *("vpns", "VPN", "shield-check", "network", "Private connections to other offices"),
        listing=Listing(Vpn, "connection", _VPNS, "vpn", removal="Remove", form=VPN_FORM),
    ),
    Topic("vpn", "", "shield-check", "vpns", "", {"Connection": (_TUNNEL, *VPN_FORM)}, kind=Vpn),
    Topic(
        *("bluetooth", "Bluetooth", "bluetooth", "devices", "Paired headsets, mice and phones"),
        {"": (BLUETOOTH, "nearby")},
        Listing(Device, "device", _PAIRED, "device", ("is_paired", True), "Remove"),
    ),
    Topic(
        *("nearby", "Pair a device", "bluetooth-searching", "bluetooth", "Devices that are nearby"),
        listing=Listing(
            Device, "device", _NEARBY, "", ("is_paired", False), is_off=lacks_bluetooth
        ),
    ),
    Topic(
        *("device", "", "bluetooth", "bluetooth", ""),
        {
            "Device": (DEVICE_NAME, _LINKED, WAKES),
            "Details": (SORT, DEVICE_ADDRESS, _BATTERY, DEVICE_USED),
        },
        kind=Device,
    ),
    Topic(
        *("printers", "Printers", "printer", "devices", "Defaults, paper and toner"),
        {"": ("queue",)},
        Listing(Printer, "printer", _PRINTERS, "printer", removal="Remove", form=PRINTER_FORM),
    ),
    Topic(
        *("printer", "", "printer", "printers", ""),
        {"Printer": (DEFAULT, *PRINTER_FORM), "Printing": PRINTING, "Usage": (TONER, PRINTED)},
        kind=Printer,
    ),
    Topic(
        *("queue", "Print queue", "list-ordered", "printers", "Documents that wait to be printed"),
        listing=Listing(PrintJob, "job", _JOBS, removal="Remove"),
    ),
    Topic(
        *("accounts", "Accounts", "users", "privacy", "Who can sign in to this computer"),
        listing=Listing(
            UserAccount, "account", _ACCOUNTS, "account", removal="Remove", form=ACCOUNT_FORM
        ),
        words="users people login",
    ),
    Topic(
        *("account", "", "user", "accounts", ""),
        {"Account": ACCOUNT_FORM, "Activity": (_SIGNED_IN,)},
        kind=UserAccount,
    ),
)
