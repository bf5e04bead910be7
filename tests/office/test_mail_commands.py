"""Mail's commands and its search, on a mailbox small enough to check by eye."""

from datetime import datetime

import pytest

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.mail import commands, drafts, rules, search
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.mail.records import (
    ARCHIVE,
    BIN,
    DRAFTS,
    INBOX,
    JUNK,
    SENT,
    STANDARD_FOLDERS,
    Attachment,
    Delivery,
    Folder,
    Label,
    Message,
    Party,
    Rule,
    rules_in_order,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import graded_changes
from pixelgym_env.tasks.office.people import Contact, Person
from pixelgym_env.tasks.office.store import Store

PEOPLE = [
    Person(1, "Mia", "Ray", "mia@home.example", "Home", ""),
    Person(2, "Zoë", "Hart", "zoe@home.example", "Home", ""),
    Person(3, "Tom", "Hart", "tom@away.example", "Away", ""),
]
MIA, ZOE, TOM = map(Party.of, PEOPLE)
PLAN, CLIENTS = Attachment("Plan.pdf", 900, "text"), 7


def mail(key, folder, sender, subject, body, thread=None, **more):
    when = datetime(2026, 3, key, 9)
    return Message(key, thread or key, folder, sender, (MIA,), subject, body, when, **more)


@pytest.fixture
def store():
    records = {
        Person: PEOPLE,
        Contact: [],
        File: [File(1, 0, "Home", True), File(2, 1, "plan.pdf")],
        Folder: [
            *(Folder(k, n) for k, (n, _) in STANDARD_FOLDERS.items()),
            Folder(7, "Key clients"),
        ],
        Label: [Label(1, "urgent", "red")],
        Delivery: [],
        Rule: [
            Rule(1, "Tom", 1, sender="away.example", folder=CLIENTS),
            Rule(2, "Budget", 2, subject="budget", stars=True),
            Rule(3, "Off", 3, words="noon", label=1, is_on=False),
        ],
        Message: [
            mail(1, INBOX, ZOE, "Budget plan", "See the file.", cc=(TOM,), attachments=(PLAN,)),
            mail(2, INBOX, TOM, "Re: Budget plan", "Too high.", 1, read=False),
            mail(3, INBOX, ZOE, "Lunch", "At noon?"),
            mail(4, CLIENTS, TOM, "Order", "Ten boxes.", labels=(1,), starred=True),
            mail(5, JUNK, TOM, "Budget offer", "Cheap."),
        ],
    }
    seeders = {kind: lambda *_, listed=listed: listed for kind, listed in records.items()}
    return Store(seeders, Dice(0), datetime(2026, 3, 9, 12))


def found(store, query, is_grouped=False):
    terms = search.parse(store, query)
    return search.listing(store, terms, search.Order(), is_grouped, frozenset())


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("budget", (2, 1)),
        ("BUDGET in:anywhere", (5, 2, 1)),
        ("in:spam", (5,)),
        ('in:"key clients"', (4,)),
        ("boxes", (4,)),
        ('from:"zoe hart"', (3, 1)),
        ("from: tom -is:starred", (2,)),
        ("to:tom", (1,)),
        ("has:attachment filename:plan", (1,)),
        ("is:unread", (2,)),
        ("label:Urgent", (4,)),
        ("after:2026-03-02 before:2026/3/4", (3, 2)),
        ("before:2026-02-30", ()),
        ("-label:missing", ()),
        ("Re: budget", (2,)),
        ('"', (4, 3, 2, 1)),
    ],
)
def test_search(store, query, keys):
    assert found(store, query).keys == keys


def test_a_grouped_row_is_keyed_by_its_newest_message(store):
    assert found(store, "in:inbox", True).members == {2: (1, 2), 3: (3,)}


def test_recipients_are_names_or_addresses(store):
    text = "zoe hart; Anyone <TOM@away.example>, new@far.example tom@away.example,"
    assert drafts.recipients(store, text) == (ZOE, TOM, Party("", "new@far.example"))


@pytest.mark.parametrize("to", ["", " , ", "Hart", "tom@away", "zoe hart, <>"])
def test_sending_needs_valid_recipients(store, to):
    with pytest.raises(Refused):
        commands.Send(Draft(to, "Hello")).apply(store)


def test_a_reply_to_all_keeps_the_quote_out_of_its_body(store):
    draft = drafts.reply(store, store[Message][1], True)._replace(body="Agreed")
    after = commands.Send(draft).apply(store)
    logged = Delivery(1, (ZOE,), "Re: Budget plan", "Agreed", (TOM,), mode="reply", origin=1)
    assert list(after[Delivery]) == [logged]
    copy = after[Message][6]
    assert (copy.folder, copy.thread) == (SENT, 1)
    assert copy.quote.endswith("See the file.")
    assert list(commands.Purge((6,)).apply(after)[Delivery]) == [logged]


def test_a_saved_draft_leaves_no_trace_once_sent_or_discarded(store):
    draft = Draft("Tom Hart", "Hello", "Text", attachments=(PLAN,))
    saved = commands.SaveDraft(draft._replace(body="T")).apply(store)
    assert saved[Message][6].folder == DRAFTS
    late = commands.Send(draft._replace(key=6)).apply(saved)
    assert not graded_changes(commands.Send(draft).apply(store), late)
    assert not graded_changes(store, commands.Discard(6).apply(saved))


def test_drafts_and_sent_take_no_other_mail(store):
    saved = commands.SaveDraft(Draft()).apply(store)
    for key, folder in ((1, DRAFTS), (1, SENT), (6, ARCHIVE), (1, 99), (99, BIN)):
        with pytest.raises(Refused):
            commands.Move((key,), folder).apply(saved)


def test_restoring_goes_back_to_the_folder_or_else_to_the_inbox(store):
    binned, restore = commands.Move((4,), BIN).apply(store), commands.Restore((4,))
    assert restore.apply(binned)[Message][4].folder == CLIENTS
    gone = commands.DeleteFolder(CLIENTS).apply(store)
    assert gone[Message][4].folder == BIN
    assert restore.apply(gone)[Message][4].folder == INBOX


def test_deleting_a_label_keeps_its_messages(store):
    after = commands.DeleteLabel(1).apply(store)
    assert (after[Message][4].labels, list(after[Label])) == ((), [])


@pytest.mark.parametrize("name", ["", "  ", "INBOX", "key  clients", 'a"b', "x" * 41])
def test_a_folder_needs_a_free_name(store, name):
    with pytest.raises(Refused):
        commands.SaveFolder(name).apply(store)


def test_a_saved_attachment_overwrites_nothing(store):
    saved = commands.SaveAttachment(1, PLAN, 1).apply(store)[File][3]
    assert (saved.name, saved.content, saved.size) == ("Plan (2).pdf", "text", 900)


def test_the_order_of_rules_decides_what_later_rules_see(store):
    def outcome(start):
        after = rules.RunRules().apply(start)[Message]
        return [(after[key].folder, after[key].starred, after[key].labels) for key in (1, 2, 3)]

    assert outcome(store) == [(INBOX, True, ()), (CLIENTS, False, ()), (INBOX, False, ())]
    swapped = rules.PlaceRule(2, 0).apply(store)
    assert [each.id for each in rules_in_order(swapped[Rule])] == [2, 1, 3]
    assert outcome(swapped)[1] == (CLIENTS, True, ())


@pytest.mark.parametrize(
    "rule",
    [
        Rule(0, "", subject="a", stars=True),
        Rule(0, "tom", subject="a", stars=True),
        Rule(0, "No condition", stars=True),
        Rule(0, "No action", subject="a"),
    ],
)
def test_an_incomplete_rule_is_refused(store, rule):
    with pytest.raises(Refused):
        rules.SaveRule(rule).apply(store)
