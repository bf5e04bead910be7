"""The CRM's commands, with literal expectations, and people's habits, as real gestures."""

from datetime import date, datetime

import pytest

from office.driving import Driver
from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.crm import values
from pixelgym_env.tasks.office.apps.crm.commands import (
    Create,
    Delete,
    Merge,
    SaveView,
    Transfer,
    Update,
)
from pixelgym_env.tasks.office.apps.crm.listing import ANY_OPEN, Listing, Order, listed
from pixelgym_env.tasks.office.apps.crm.records import (
    Activity,
    Company,
    Deal,
    Filter,
    Ref,
    SavedView,
)
from pixelgym_env.tasks.office.apps.crm.schema import CONTACTS, DEALS
from pixelgym_env.tasks.office.apps.mail.composing import people_like
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.tasks.office.people import CONTACTS as SENDERS
from pixelgym_env.tasks.office.people import Contact, Person, seed_people
from pixelgym_env.tasks.office.store import Store

DAY = date(2026, 3, 9)
OLD = Contact(1, "Ann", "Oak", "ann@elm.example", 1, "Buyer", "555 0100", tags=("VIP",))
NEW = Contact(2, "Ann", "Oak", "oak@elm.example", 1, "Director", "555 0199", tags=("Billing",))
OPEN = Deal(1, "Pilot", 1, 2, amount=900, closes=DAY)
WON = Deal(2, "Audit", 1, 1, stage="Won", amount=4000, closes=DAY)
NOTE = Activity(1, "Met at the fair", related=Ref(Contact, 2), day=DAY)
TABLES = {
    Company: [Company(1, "Élm Foods")],
    Contact: [OLD, NEW],
    Deal: [OPEN, WON],
    Activity: [NOTE],
    SavedView: [],
    Formats: [Formats()],
}
SEEDERS = {kind: lambda *_, rows=rows: rows for kind, rows in TABLES.items()}
STORE = Store(SEEDERS | {Person: seed_people}, Dice(0), datetime(2026, 3, 9, 10))


def test_a_merge_keeps_the_chosen_values_and_all_that_pointed_to_either_record():
    store = Merge(Contact, (1, 2), ("title",)).apply(STORE)
    assert [*store[Contact]] == [OLD._replace(title="Director", tags=("Billing", "VIP"))]
    assert [each.contact for each in store[Deal]] == [1, 1]
    assert store[Activity][1].related == Ref(Contact, 1)


def test_a_transfer_leaves_closed_deals_with_their_owner():
    store = Transfer((1,), 5).apply(STORE)
    owners = [each.owner for kind in (Company, Contact, Deal) for each in store[kind]]
    assert owners == [5, 5, 5, 5, 1]


def test_deleting_a_contact_takes_its_activities_and_keeps_its_deals():
    store = Delete(Contact, (2,)).apply(STORE)
    assert ([*store[Activity]], store[Deal][1]) == ([], OPEN._replace(contact=0))


def test_reopening_a_lost_deal_clears_its_reason():
    lost = Update.of(OPEN, stage="Lost", reason="Price").apply(STORE)
    assert Update.of(OPEN, stage="Proposal").apply(lost)[Deal][1].reason == ""


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (Update.of(OPEN, stage="Lost"), "Say why"),
        (Update.of(OPEN, reason="Price"), "Only a lost deal"),
        (Update.of(NEW, address="ann@elm.example"), "Ann Oak already has it"),
        (Update.of(OPEN, company=9), "does not exist"),
        (Create(Company(0, "elm foods")), "already exists"),
        (Create(Deal(0, "Pilot", 1)), "Close date is required"),
        (Merge(Deal, (1, 2)), "two contacts or two companies"),
        (SaveView("Mine", Deal, ()), "Filter the list first"),
        (Delete(Deal, (7,)), "has been deleted"),
    ],
)
def test_a_command_that_cannot_be_done_says_why(command, message):
    with pytest.raises(Refused, match=message):
        command.apply(STORE)


def test_typed_values_are_read_generously_and_namesakes_are_told_apart():
    texts = {"amount": "$12,500.00", "closes": "9 March 2026", "company": " elm  FOODS"}
    texts["contact"] = "Ann Oak (oak@elm.example)"
    read = [values.parsed(STORE, DEALS.specs[name], text) for name, text in texts.items()]
    assert read == [12500, DAY, 1, 2]
    for name, text in (("amount", "12.5"), ("closes", "31 Feb 2026"), ("contact", "Ann Oak")):
        with pytest.raises(values.Invalid):
            values.parsed(STORE, DEALS.specs[name], text)
    with pytest.raises(values.Invalid, match="7 to 15 digits"):
        values.parsed(STORE, CONTACTS.specs["phone"], "12 34")


def test_a_list_filters_searches_sorts_and_adds_up():
    assert listed(STORE, Listing(Deal, query="elm"), Order("amount", True)) == ((2, 1), 4900)
    assert listed(STORE, Listing(Deal, (Filter("stage", "is", ANY_OPEN),)), Order()) == ((1,), 900)
    assert listed(STORE, Listing(Deal, (Filter("amount", "from", 901),)), Order()) == ((2,), 4000)
    renamed = STORE.update(Company, [1], name="Ash")
    assert listed(renamed, Listing(Deal, query="elm"), Order("amount", True)).keys == ()


@pytest.fixture
def crm():
    return Driver("crm/save-view", difficulty=1)


def first_row(crm):
    name = crm.all("row")[0].name
    return next(each for each in crm.store[Contact] if each.name == name)


def test_mail_suggests_its_senders_as_the_crm_has_them(crm):
    store = crm.store
    known = {(c.name, c.address, store[Company][c.company].name, c.title) for c in store[Contact]}
    assert known >= {(p.name, *p[3:]) for p in store[Person] if p.id in SENDERS}
    contact = store[Contact][1]
    store = Update.of(contact, address="moved@new.example").apply(store)
    store = Create(Contact(0, "Zyx", "Quorn", "zq@new.example")).apply(store)
    assert [each.address for each in people_like(store, contact.name)] == ["moved@new.example"]
    assert people_like(store, "zyx") == [("Zyx Quorn", "zq@new.example")]


def test_a_cell_is_edited_by_a_double_click_and_a_bad_value_stays_with_its_message(crm):
    contact = first_row(crm)
    crm.double_click((crm.at("Phone", "columnheader")[0], crm.at(contact.name, "row")[1]))
    crm.type("12\n")
    assert "7 to 15 digits" in crm.text
    assert crm.store[Contact][contact.id] == contact
    crm.type("34 5678\n")
    assert crm.store[Contact][contact.id].phone == "1234 5678"
    assert crm.press("Ctrl+Z").store[Contact][contact.id] == contact


def test_a_page_saves_a_field_on_a_click_elsewhere_and_writes_in_mail(crm):
    contact = first_row(crm)
    crm.click(contact.name, "link").click("Edit job title").type("Scribe").press("Escape")
    assert crm.store[Contact][contact.id] == contact
    crm.click("Edit job title").type("Scribe").click("Write in Mail")
    assert crm.store[Contact][contact.id].title == "Scribe"
    assert crm.route.compose.draft.to == f"{contact.name} <{contact.address}>, "


def test_a_form_keeps_what_was_typed_until_it_is_right(crm):
    firm = next(each for each in crm.store[Company] if each.name.isascii())
    key = crm.store[Contact].new_id()
    crm.press("Ctrl+N").type(f"Ivo\t\t{firm.name[:-1]}\t").press("Ctrl+S")
    assert "Last name is required." in crm.text
    made = crm.type("Reed\n").store[Contact][key]
    assert (made.name, made.company) == ("Ivo Reed", firm.id)
