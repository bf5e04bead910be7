"""The pages that are forms of settings for the whole computer."""

from dataclasses import replace

from pixelgym_env.tasks.office.apps.settings.setting import (
    Shape,
    Topic,
    fact,
    select,
    slider,
    switch,
    text,
    under,
)
from pixelgym_env.tasks.office.preferences import Preferences

_MINUTES = "1 minute|2 minutes|3 minutes|5 minutes|*10 minutes|15 minutes|30 minutes|1 hour|Never"
_EVENING = "17:00|18:00|19:00|*20:00|21:00|22:00|23:00"
_MORNING = "05:00|06:00|*07:00|08:00|09:00|10:00"
_DAYS = "1 day|7 days|14 days|*30 days|60 days|90 days"
_TEN = range(1, 11)

HOST = Shape(r"[A-Za-z0-9][A-Za-z0-9.-]{0,59}", "Use only letters, digits, dots and hyphens.")
PORT = Shape(r"[1-9]\d{0,3}|[1-5]\d{4}", "Use a number from 1 to 59999.")
COMPUTER = text("Computer name", "How others find this computer", HOST, "rename hostname")
PROXY_SERVER = text("Proxy server", "A host's name or address", HOST)
PROXY_PORT = text("Proxy port", "Where the server listens", PORT)
SERIAL, ASSET = fact("Serial number", words="hardware"), fact("Asset tag", words="inventory")
MODEL, MEMORY = fact("Model"), fact("Memory", " GB", "ram")
BUILD = fact("System build", words="version")
CAPACITY = replace(fact("Disk capacity", " GB", "drive free full"), control="usage")
OTHER_FILES = fact("Used by files", " GB", "space")
MUTE = switch("Mute", "Silence all sound", "quiet speaker").of(Preferences, "is_muted")
VOLUME = slider("Volume", "Of all applications", "loud quiet").of(Preferences, "volume")
_SAVER = switch("Power saver", "Do less in the background", "battery eco")

_DISPLAY = {
    "Brightness and colour": (
        slider("Brightness", "Of the built-in screen", "dim bright light"),
        switch("Adaptive brightness", "Follow the light in the room", "automatic sensor", True),
        select("Colour profile", "How colours are shown", "color", "Standard|Vivid|Natural|Print"),
        select("Refresh rate", "Higher is smoother", "hertz flicker", "48 Hz|*60 Hz|90 Hz|120 Hz"),
    ),
    "Evenings": under(
        switch("Night light", "Warmer colours that are easier on the eyes", "blue sleep"),
        slider("Warmth", "How strong the night light is", "orange"),
        select("Night light starts", "Every evening", "schedule", _EVENING),
        select("Night light ends", "Every morning", "schedule", _MORNING),
    ),
    "Other screens": (
        select("Second screen", "When one is plugged in", "monitor", "Extend|Mirror|Only|Ask"),
    ),
}
_SOUND = {
    "Output": (
        VOLUME,
        MUTE,
        select("Output device", "Where sound plays", "audio", "Speakers|Headphones|Monitor|Dock"),
        switch("Mono audio", "The same sound in both ears", "stereo channels"),
    ),
    "Input": (
        slider("Microphone level", "How loud others hear you", "input gain voice"),
        select("Noise reduction", "Filter out the room", "background", "Off|*Low|Medium|High"),
    ),
    "Alerts": under(
        switch("Alert sounds", "For errors and warnings", "beep", True),
        select("Alert tone", "What an alert plays", "", "Chime|Drop|Glass|Knock|Pulse|Ripple"),
        slider("Alert volume", "Beside other sound", ""),
    ),
}
_POWER = {
    "When idle": (
        select("Turn off the screen after", "While nothing is touched", "blank timeout", _MINUTES),
        select("Sleep after", "While nothing is touched", "suspend standby timeout", _MINUTES),
    ),
    "Buttons": (
        select("Closing the lid", "What it does", "laptop", "Sleep|Hibernate|Shut down|Nothing"),
        select("Power button", "What a press does", "", "Sleep|Hibernate|Shut down|Lock|Ask"),
    ),
    "Battery": (
        _SAVER.of(Preferences, "is_saving_power"),
        slider("Low battery warning", "The level at which to warn", "", range(4, 31, 2)),
        *under(
            switch("Battery care", "Charge less, so that the battery ages slowly", "health"),
            slider("Charge limit", "Stop charging at this level", "", range(50, 96, 5)),
            select("Full charge", "A day on which to ignore the limit", "", "Never|Monday|Friday"),
        ),
    ),
}
_STORAGE = {
    "Disk": (CAPACITY, OTHER_FILES, "programs"),
    "Cleaning up": under(
        switch("Automatic cleanup", "Free space without asking", "disk full"),
        select("Keep temp files for", "Since they were last used", "cache temporary", _DAYS),
        select("Keep old updates for", "So that they can be rolled back", "", _DAYS),
        slider("Free space to keep", "Clean up below this share", "", range(5, 51, 5)),
    ),
    "Backups": under(
        switch("Automatic backups", "Copy your files to the firm's server", "restore", True),
        select("Backup frequency", "How often", "", "Hourly|Twice a day|*Daily|Weekly|Monthly"),
        slider("Backups to keep", "Older ones are dropped", "", range(2, 31, 2), ""),
    ),
}
_UPDATES = {
    "System updates": under(
        switch("Automatic updates", "Install updates as they appear", "patches", True),
        select("Update day", "When to install", "", "Any day|Monday|Wednesday|Friday|Sunday"),
        select("Restart time", "When an update needs a restart", "reboot", _EVENING),
        slider("Delay for new features", "Security fixes never wait", "", range(0, 61, 5), " days"),
    ),
    "Downloads": (
        select("Update channel", "How early versions arrive", "beta", "Stable|Preview|Long-term"),
        switch("Metered downloads", "Also update where data costs money", "mobile hotspot"),
        slider("Download limit", "The share of the connection", "bandwidth", range(10, 101, 10)),
    ),
}
_KEYBOARD = {
    "Layout": (
        select(
            "Keyboard layout",
            "Which letters the keys give",
            "language input",
            "US English|UK English|French|German|Italian|Polish|Spanish|Swedish|Turkish",
        ),
        select("Caps Lock key", "What it acts as", "capitals", "Caps Lock|Ctrl|Escape|Nothing"),
        slider("Keyboard backlight", "How brightly the keys glow", "illumination"),
    ),
    "Holding a key": under(
        switch("Key repeat", "Type a held key again and again", "", True),
        slider("Repeat delay", "Before the first repeat", "", range(200, 1001, 50), " ms"),
        slider("Repeat speed", "Characters in a second", "rate", range(5, 41, 5), ""),
    ),
    "Typing": (
        switch("Autocorrect", "Replace misspelt words", "spelling typos", True),
        switch("Word suggestions", "Offer the rest of a word", "predictive completion"),
    ),
}
_MOUSE = {
    "Mouse": (
        select("Primary button", "The one that clicks", "left-handed swap", "Left|Right"),
        slider("Pointer speed", "How far the pointer moves", "cursor sensitivity", _TEN, ""),
        slider("Double-click time", "The longest gap", "interval", range(200, 901, 50), " ms"),
        slider("Lines to scroll", "For each notch of the wheel", "", _TEN, ""),
        switch("Reverse scrolling", "The content follows the wheel", "natural direction"),
    ),
    "Touchpad": under(
        switch("Touchpad", "Use the built-in touchpad", "trackpad", True),
        switch("Tap to click", "A light touch is a click", "", True),
        slider("Touchpad speed", "How far the pointer moves", "trackpad", _TEN, ""),
        select("Three-finger swipe", "What it does", "gesture", "Windows|Desktop|Volume|Nothing"),
    ),
}
_ACCESSIBILITY = {
    "Seeing": (
        slider("Pointer size", "Make the pointer easier to find", "cursor arrow", _TEN, ""),
        switch("Reduce motion", "Fewer animations", "dizzy effects"),
        select("Colour filter", "For colour blindness", "color", "None|Grey|Red-green|Blue-yellow"),
    ),
    "Screen reader": under(
        switch("Screen reader", "Speak what is on the screen", "narrator aloud blind"),
        slider("Speaking rate", "Words in a minute", "speech", range(100, 301, 20), ""),
        select("Voice", "Who speaks", "speech", "Ada|Bruno|Chiara|Dev|Elif|Femi"),
    ),
    "Hearing": (
        switch("Flash for alerts", "Blink the screen at each alert", "visual deaf"),
        *under(
            switch("Live captions", "Write out speech in calls and videos", "subtitles deaf"),
            slider("Caption size", "Of the letters", "subtitles", range(12, 41, 2), " px"),
            select("Caption position", "On the screen", "subtitles", "Bottom|Top|Floating"),
        ),
    ),
    "Typing": (switch("Sticky keys", "Press a shortcut's keys one at a time", "modifier hand"),),
}
_LOCK = {
    "Locking": (
        select("Lock after", "While nothing is touched", "timeout idle away", _MINUTES),
        slider("Sign-in attempts", "Before the account is blocked", "wrong", range(3, 13), ""),
        slider("Shortest password", "In characters", "length", range(6, 21), ""),
        switch("Fingerprint sign-in", "Unlock with a touch", "biometric"),
    ),
    "On the lock screen": (
        switch("Message previews", "Show what new messages say", "private", True),
        switch("Guest sign-in", "Let visitors use an empty account", "visitor"),
    ),
    "Firewall": under(
        switch("Firewall", "Check connections from other computers", "security", True),
        select("Incoming connections", "That no rule covers", "", "Ask|Block|Allow trusted"),
        slider("Firewall log size", "Older entries are dropped", "", range(10, 101, 10), " MB"),
    ),
}
_PROXY = {
    "Radios": (
        switch("Flight mode", "Turn off Wi-Fi and Bluetooth", "airplane aeroplane").of(
            Preferences, "is_in_flight_mode"
        ),
    ),
    "Proxy": under(switch("Proxy", "Reach the web through a server"), PROXY_SERVER, PROXY_PORT),
    "Hotspot": under(
        switch("Hotspot", "Share this computer's connection", "tethering"),
        select("Hotspot band", "Lower bands reach further", "", "2.4 GHz|*5 GHz|6 GHz"),
        slider("Hotspot guests", "The most devices at once", "", _TEN, ""),
    ),
}
_ABOUT = {
    "This computer": (COMPUTER, MODEL, SERIAL, ASSET, MEMORY, BUILD),
    "Diagnostics": (
        select("Crash reports", "Whether to send them", "telemetry", "Always|*Ask first|Never"),
        switch("Usage statistics", "Tell IT which features are used", "telemetry analytics"),
    ),
}

TOPICS = tuple(
    Topic(*each)
    for each in (
        ("display", "Display", "monitor", "system", "Brightness and night light", _DISPLAY),
        ("sound", "Sound", "volume-2", "system", "Volume, microphone and alerts", _SOUND),
        ("power", "Power", "battery-medium", "system", "Sleep, buttons and the battery", _POWER),
        ("storage", "Storage", "hard-drive", "system", "Space, cleanup and backups", _STORAGE),
        ("updates", "Updates", "refresh-cw", "system", "When new versions arrive", _UPDATES),
        ("about", "About", "info", "system", "Name, serial number and diagnostics", _ABOUT),
        ("keyboard", "Keyboard", "keyboard", "devices", "Layout, repeat and spelling", _KEYBOARD),
        ("mouse", "Mouse and touchpad", "mouse", "devices", "Buttons, speed, gestures", _MOUSE),
        ("proxy", "Proxy and hotspot", "router", "network", "Flight mode and sharing", _PROXY),
        ("access", "Accessibility", "accessibility", "personal", "Seeing, hearing", _ACCESSIBILITY),
        ("lock", "Sign-in and security", "lock", "privacy", "Locking and the firewall", _LOCK),
    )
)
