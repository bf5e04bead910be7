"""What controls are for, in words that avoid the controls' own labels where they can."""

from typing import NamedTuple


class Purpose(NamedTuple):
    words: str
    """A verb phrase, which can stand as an order."""
    names: tuple[str, ...]
    """The controls that serve the purpose."""
    rivals: str
    """A pattern that is found in the `plain` name of any control that might seem to serve it."""


# A row is `words: names: rivals`, under the applications in which the words hold. Under `any`,
# they hold everywhere.
_TABLE = """
[any]
attach a file: Attach, Attach files, Attach file…: ^attach|add (a )?file
take back the last change: Undo: ^undo
bring back the change that was undone: Redo: ^redo
hide the window without closing it: Minimize: ^minimize
make the window fill the screen: Maximize: ^maximize|full screen
shrink the window to its earlier size: Restore: ^restore
see the list of all applications: Applications: ^applications
adjust how loud the sound is: Volume: volume|sound|mute
check the wireless network: Wi-Fi is on: wi-fi|network
show the following month: Next month: ^next
show the month before: Previous month: ^previous
close the notification: Dismiss: ^dismiss
pick a day from a calendar: Pick date, Pick due date, Pick close date: ^pick|^due|^\\d+ \\w+ \\d{4}$
move the selection to the clipboard: Cut: ^cut
put a duplicate of the selection on the clipboard: Copy: ^copy
insert what is on the clipboard: Paste: ^paste
remove all filters: Clear filters: ^clear (filter|all|search)|^clear$|^reset
[desktop]
open the email application: Mail: mail
open the file manager: Files: ^files|file manager
open the spreadsheet application: Sheets: ^sheets|workbook|spreadsheet|\\.xlsx
open the word processor: Writer: ^writer|\\.docx|document
open the presentation application: Slides: ^slides|presentation|\\.pptx
open the system's preferences: Settings: settings|preferences
[mail]
start a new email: Compose, New mail, New message: ^compose|^new (mail|message)|^write a
answer only the sender: Reply: ^reply$|write a reply
answer everyone on the message: Reply all: ^reply (to )?all
pass the message on to someone else: Forward: ^forward
send off the email: Send: ^send
keep the unfinished email for later: Save draft: ^save
throw away the unfinished email: Discard: ^discard|^close (draft|message)|^delete
add a hidden recipient: Bcc: ^bcc
report the message as spam: Junk: junk|spam
put the message in another folder: Move to: ^move
search with more options: Advanced search: advanced search
look for an email: Search: ^search|^find
show only the mail that has not been read: Unread: ^unread|^filter
see the mail that you have sent: Sent: ^sent
see the emails that you have not finished writing: Drafts: ^drafts
see the mail that was thrown away: Bin, Trash, Deleted: ^(bin|trash|deleted.*)$
group messages into threads: Group by conversation: ^group
[files]
return to the folder that you were in before: Back: ^back$
give the selected item another name: Rename: ^rename
give a colleague access to the selected item: Share: ^share$|^share |colleague
pack the selection into a zip file: Compress: ^compress|^zip
throw the selected items away: Move to Bin, Move to Trash, Delete: ^delete|^move to (bin|trash)
look for a file by its name: Search: search
see the files that were used lately: Recent: ^recent
see the files that were thrown away: Bin, Trash: ^(bin|trash|deleted.*)$
[sheets writer slides]
give the text a heavier typeface: Bold: ^bold
slant the text: Italic: ^italic
draw a line under the text: Underline: ^underline
cross the text out: Strikethrough: ^strike
line the text up at the left: Align left, Text left: (align|text) left
line the text up at the right: Align right, Text right: (align|text) right
put the text in the middle of its line: Centre, Centre text: cent(re|er)
change the colour of the letters: Text colour, Font colour: (text|font) colou?r
strip the styling from the selection: Clear formatting: clear format
[sheets]
change the background colour of the cells: Fill colour: fill colou?r
show the numbers as money: Currency: currency
show the numbers as percentages: Percent: percent
show one more digit after the decimal point: More decimal places: more decimal
show one digit fewer after the decimal point: Fewer decimal places: fewer decimal
sort the rows in ascending order: Sort A to Z: a to z|^sort$|ascending
sort the rows in descending order: Sort Z to A: z to a|^sort$|descending
add up a range automatically: AutoSum: sum
add a worksheet: New sheet: (new|add|insert) sheet
keep the top row in view while scrolling: Freeze header row, Freeze: freeze
get rid of repeated rows: Remove duplicates: duplicates
pick a function for a formula: Insert function: function|autosum
paste without formulas or formatting: Paste values only: paste (values|special)
copy the top cell into the cells below it: Fill down: fill (down|handle)
start a spreadsheet from scratch: New workbook: ^new|^blank
[writer]
make the letters bigger: Larger text: larger text
make the letters smaller: Smaller text: smaller text
turn the paragraph into bullet points: Bulleted list, Bullets: bullet
number the paragraphs: Numbered list: number
move the paragraph further from the left margin: Increase indent: increase indent
move the paragraph closer to the left margin: Decrease indent: decrease indent
make the text flush with both margins: Justify: justify
mark the text as with a marker pen: Highlight: highlight
leave a remark on the selected text: New comment: (new|add) comment|^comment$
search the document for a word: Find: ^find|search|replace
swap one word for another throughout: Replace: replace
start a document from scratch: Blank document: ^new|^blank
make the search tell capitals from small letters: Match case: match case
[slides]
put one more slide in the deck: Add slide, New slide: (add|new) slide|^blank|^title|^two col
put a picture on the slide: Image, Picture…: ^image|^picture
draw an oval: Ellipse: ^ellipse|^shape
put the object above all others: Bring to front: to front|^order$
put the object behind all others: Send to back: to back|^order$
skip this slide when presenting: Hide slide: (hide|skip) slide
see all slides side by side: Slide sorter: sorter
start a presentation from scratch: New deck: ^new (deck|pres)|^blank
[calendar]
jump to the current date: Today: ^today|go to date
schedule a meeting: New event: ^new|^create
see a whole month at once: Month: ^month$|^view$
see the coming events as a list: Agenda: ^agenda
say yes to the invitation: Accept: ^accept|^yes
say no to the invitation: Decline: ^decline|^no$
answer the invitation with a maybe: Tentative: ^tentative|^maybe
show the hours of another time zone too: Second time zone: time zone
look for an event: Search: search
[crm]
add a person to the CRM: New contact: ^new( contact)?$|^add contact|^create
record a new sales opportunity: New deal: ^new( deal)?$|^add deal|^create
combine the duplicate records into one: Merge: ^merge
hand the record over to a colleague: Change owner, Assign: change owner|^assign|edit owner
keep the present filters for later: Save as view: ^save
choose which columns the table shows: Columns: ^columns
download the list as a file: Export: ^export
look for a record: Search: search
[orders]
download the list as a file: Export: ^export
record that the customer's money has arrived: Mark as paid: mark as paid
record that the parcel has gone out: Mark as shipped, Ship: mark as shipped|^ship$
record that the parcel has arrived: Mark as delivered: mark as delivered
pause the order: Put on hold: put on hold
add an item to the catalogue: New product: (new|add) product
create a coupon: New discount: (new|add) (discount|coupon)
see the shop's charts and totals: Dashboard, Reports: ^dashboard|^reports|^overview
change how many rows a page lists: Rows per page, Show: per page|^show$
[board]
see only the cards that are assigned to you: My cards: my cards|^assignee$|^filter$
start another project: New project: (new|add) project
give the board one more column: Add column: (new|add) (column|list)
look for a card: Search: search
[settings]
look for a setting: Search settings: search|^filter
put this page back to its defaults: Reset this page: reset this|defaults
change the wallpaper: Background: background|wallpaper|personalis
set the clock: Date and time: ^date|time zone|clock
pair a wireless headset: Bluetooth: bluetooth|^pair|devices
"""


def _read(table: str) -> dict[tuple[str, str], Purpose]:
    purposes, apps = dict[tuple[str, str], Purpose](), list[str]()
    for row in table.strip().splitlines():
        if row.startswith("["):
            apps = row.strip("[]").split()
            continue
        words, names, rivals = row.split(": ")
        purpose = Purpose(words, tuple(names.split(", ")), rivals)
        purposes |= {(app, name): purpose for app in apps for name in purpose.names}
    return purposes


PURPOSES = _read(_TABLE)
"""By the application, which may be `any` or `desktop`, and the control's name."""
