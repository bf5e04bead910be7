"""The tasks of `miniwob` 1.1 that can be played here, and why the others cannot."""

_PLAYED = """
    ascending-numbers book-flight book-flight-nodelay buy-ticket choose-date choose-date-easy
    choose-date-medium choose-date-nodelay choose-list click-button click-button-sequence
    click-checkboxes click-checkboxes-large click-checkboxes-soft click-checkboxes-transfer
    click-collapsible click-collapsible-2 click-collapsible-2-nodelay click-collapsible-nodelay
    click-color click-dialog click-dialog-2 click-link click-menu click-menu-2 click-option
    click-pie-nodelay click-scroll-list click-shades click-shape click-tab click-tab-2
    click-tab-2-easy click-tab-2-hard click-tab-2-medium click-test click-test-2 click-test-transfer
    click-widget copy-paste copy-paste-2 count-shape count-sides daily-calendar drag-box drag-circle
    drag-items drag-items-grid drag-shapes drag-shapes-2 drag-single-shape drag-sort-numbers
    draw-line email-inbox email-inbox-delete email-inbox-forward email-inbox-forward-nl
    email-inbox-forward-nl-turk email-inbox-important email-inbox-nl-turk email-inbox-noscroll
    email-inbox-reply email-inbox-star-reply enter-date enter-password enter-text enter-text-2
    enter-text-dynamic enter-time find-greatest find-word focus-text focus-text-2 form-sequence
    form-sequence-2 form-sequence-3 generate-number grid-coordinate guess-number highlight-text
    highlight-text-2 hot-cold identify-shape login-user login-user-popup multi-layouts
    multi-orderings navigate-tree number-checkboxes odd-or-even order-food phone-book read-table
    read-table-2 resize-textarea scroll-text scroll-text-2 search-engine sign-agreement
    simple-algebra simple-arithmetic social-media social-media-all social-media-some text-editor
    text-transform tic-tac-toe unicode-test use-autocomplete use-autocomplete-nodelay use-colorwheel
    use-colorwheel-2 use-slider use-slider-2 use-spinner visual-addition
"""
NAMES = tuple(_PLAYED.split())

_REASONS = {
    "it runs in real time, and goes on while a model thinks": (
        "button-delay chase-circle hover-shape moving-items simon-says stock-market"
    ),
    "its full reward needs an exact point, which can lie between pixels": (
        "bisect-angle circle-center find-midpoint right-angle"
    ),
    "its cube turns by the speed of a drag, which an action does not state": "drag-cube",
    "it is still moving at the first screenshot, unlike click-pie-nodelay": "click-pie",
    "it needs a curved drag, and a drag here is straight": "draw-circle",
    "it shows today's date and a blinking cursor, so a seed does not fix its screen": "terminal",
    "it is a FlightWoB task, which runs on a copy of an airline's site": (
        "flight.AA flight.Alaska flight.Alaska-auto"
    ),
}
LEFT_OUT = {name: reason for reason, names in _REASONS.items() for name in names.split()}
