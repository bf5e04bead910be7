"""The sections of a specification, each with four requirements that lack their figures."""

SECTIONS = {
    "Security": (
        "An idle session ends after {} minutes.",
        "A reset link is valid for {} hours.",
        "An account locks after {} failed attempts.",
        "An unused account is closed after {} weeks.",
    ),
    "Speed": (
        "A report is ready within {} seconds.",
        "The search index is rebuilt every {} hours.",
        "A client may make {} requests a second.",
        "A failed job is tried again after {} minutes.",
    ),
    "Storage": (
        "An upload may have up to {} megabytes.",
        "Deleted items are kept for {} days.",
        "A document keeps its last {} versions.",
        "Backups are held for {} weeks.",
    ),
    "Interface": (
        "A list shows {} rows on a page.",
        "A notice stays on screen for {} seconds.",
        "A user may pin up to {} favourites.",
        "A tag has at most {} characters.",
    ),
    "Billing": (
        "An invoice is due within {} days.",
        "A trial lasts {} days.",
        "A failed payment is tried again after {} hours.",
        "A small plan has up to {} seats.",
    ),
    "Support": (
        "A ticket is answered within {} hours.",
        "A silent ticket closes after {} days.",
        "A chat waits at most {} seconds for an agent.",
        "A ticket takes up to {} attachments.",
    ),
    "Sharing": (
        "A public link expires after {} days.",
        "A folder may have up to {} guests.",
        "An invitation is repeated after {} hours.",
        "A group has at most {} owners.",
    ),
    "Alerts": (
        "Alerts are bundled for {} minutes.",
        "A user gets at most {} alerts a day.",
        "An alert can be put off for {} hours.",
        "A read alert is cleared after {} days.",
    ),
    "Phones": (
        "The app syncs every {} minutes.",
        "The app works offline for {} days.",
        "A photo is shrunk to {} percent.",
        "A user may link up to {} devices.",
    ),
}
