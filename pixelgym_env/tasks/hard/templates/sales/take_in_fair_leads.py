"""Taking the badge scans of a trade fair into the CRM."""

from datetime import timedelta
from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.templates.sales.planting import SalesOffice
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.apps.crm.commands import Create, Tag, Update
from pixelgym_env.tasks.office.apps.crm.records import Company
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, Changed, one_of
from pixelgym_env.tasks.office.people import Contact, Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import Planter, listing, row, searching, words
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.twists import Bait, Dropped

_EASY = ("known", "new", "barred")
_MEDIUM = (*_EASY, "readdressed", "declined", "relented", "dormant")
_ALWAYS: tuple[str, ...] = (
    *_MEDIUM,
    "withdrawn",
    "reinstated",
    "barred",
    "rang off",
    "muddled out",
    "muddled in",
)
_ALWAYS += ("rival", "rival", "rival new", "afterthought", "new", "new")
_RARE = (
    *("married", "trading", "moved", "namesake", "barred", "browsing", "second thoughts"),
    *("rang before", "readdressed", "afterthought", "rang off"),
)
"""The kinds of visitor at each level. Level 3 has many plain ones too."""
_STRANGERS = ("new", "namesake", "browsing", "rival new")
_LEFT_OUT: tuple[str, ...] = (
    "declined",
    "browsing",
    "second thoughts",
    "withdrawn",
    "barred",
    "rang off",
)
_LEFT_OUT += ("muddled out", "rival", "afterthought")
_CHATS = (
    "Asked for a copy of our price list.",
    "Wanted to know where our stand would be.",
    "Had a question about the warranty.",
    "Says that their post room has moved.",
)
_ADDED = ("Took a brochure", "Came by again later", "Left a card", "Stayed for the talk", "")
_AFTERTHOUGHTS = ("Came back: no follow-up after all", "Later asked us not to get in touch")
_FAIR_AGE = 7
_KEEN = (
    *("Wants a demo", "No budget until spring, but keen", "Send the price list"),
    *("Not happy with their supplier", "Don't phone, write instead", "Asked about delivery"),
    *("Buys for a student residence", "Comparing three offers", "Short of time, do follow up"),
)
_DECLINED = ("Would rather we left them alone", "Only came for the raffle, no mail", "No follow-up")
_BROWSING = ("Tried to sell us stand lighting", "Researching a thesis", "Here to write an article")


class _Visitor(NamedTuple):
    kind: str
    scanned: Contact
    """What the badge says."""
    firm: str
    record: Contact | None
    """The contact whom a search finds, who for a namesake is someone else."""


def _rules(tag: str, status: str, is_by_company: bool) -> list[str]:
    owner = "whoever owns their company" if is_by_company else "the stand's lead"
    return [
        "Leave out a visitor whose note shows that they do not want to hear from us, or that they "
        "did not come as a buyer. Of two scans of one badge, the later counts.",
        "Whatever was added to a scan afterwards overrides its note. So does a call that is logged "
        "on a known visitor's contact, if it came after the fair.",
        "Mail about the fair from the stand's lead, whom the workbook's Stand sheet names, "
        "overrides the scans. Nobody else's mail does. If it comes in while you work, put right "
        "what you have already done.",
        "A visitor is known if a contact has the same email, or the same mobile, or the same name "
        "at the same company. A company's description gives any other name that it trades under.",
        "A known contact who is marked No marketing stays exactly as they are, and is reported.",
        f"Any other known contact gets the tag {tag}, and the scan's email and company where "
        f"those are new. Their name and owner stay. If they are Dormant, they become {status}.",
        "Anyone else becomes a new contact with their name, email and company, the status Lead, "
        f"the source Trade fair and no tag. The owner is {owner}. Add no companies.",
    ]


class _Intake(SalesOffice):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice, self.fair, self.lead = self.dice, f"{self.word} Expo", self.team[0]
        self.tag, old_tag = dice.sample(("Roadshow", "Workshop", "Newsletter"), 2)
        self.status, old_status = dice.sample(("Lead", "Active"))
        self.is_by_company = dice.chance(0.7)
        self.rules = self.rulebook(
            "Lead intake guide",
            _rules(self.tag, self.status, self.is_by_company),
            _rules(old_tag, old_status, not self.is_by_company),
        )
        self.mobiles = [f"07700 9{n:02} {dice.between(100, 999)}" for n in dice.sample(range(80))]
        with self.planting(Planter) as crm:
            self.firms = [self._firm(crm) for _ in range(case.level(3, 4, 11))]
            self.rival = self.firms.pop() if self.is_long else self.firms[0]
            kinds = [*case.level(_EASY, _MEDIUM, ())]
            kinds = kinds or self.cases(_ALWAYS, _RARE, ("known", "known", "dormant"), 31)
            self.visitors = [self._visitor(crm, kind) for kind in kinds]
        self.book, self.rows = self._scans()

    def _firm(self, crm: Planter) -> Company:
        """Its owner's name must be typed, and the basic actions have only ASCII."""
        firm = crm.company()
        is_plain = crm.store[Person][firm.owner].name.isascii()
        return firm if is_plain else crm.put(firm, owner=self.team[1].id)

    def _visitor(self, crm: Planter, kind: str) -> _Visitor:
        firm, other = self.dice.sample(self.firms, 2)
        firm = crm.company() if kind == "trading" else self.rival if "rival" in kind else firm
        scanned = crm.stranger(firm)._replace(mobile=self.mobiles.pop(), tags=())
        if kind in ("new", "browsing", "rival new"):
            return _Visitor(kind, scanned, firm.name, None)
        user, shown = scanned.address.partition("@")[0], firm.name
        record = scanned._replace(has_opted_out=kind == "barred")
        if kind in ("namesake", "moved"):
            record = record._replace(company=other.id, address=f"{user}@{other.website}")
        if kind in ("namesake", "readdressed", "trading", "married"):
            record = record._replace(mobile=self.mobiles.pop())
        if kind == "readdressed":
            record = record._replace(address=f"{user[0]}{user.partition('.')[2]}@{firm.website}")
        if kind == "married":
            scanned = scanned._replace(last=crm.stranger(firm).last)
        if kind == "trading":
            shown = crm.unused(Company, lambda: f"{content.project(self.dice)} Direct")
            crm.put(firm, about=f"Family firm. Its customers know it as {shown}.")
            scanned = scanned._replace(address=f"{user}@{content.domain(shown)}")
        is_dormant = kind in ("dormant", "married", "declined")
        record = crm.put(record, status="Dormant" if is_dormant else "Active")
        return _Visitor(kind, scanned, shown, record)

    def _scans(self) -> tuple[Workbook, dict[_Visitor, int]]:
        """Plant the workbook. Returns it, and the row that counts for each visitor."""
        notes = {"declined": _DECLINED, "relented": _DECLINED, "browsing": _BROWSING}
        notes["muddled in"] = _DECLINED
        scans = [(v, notes.get(v.kind, _KEEN)) for v in self.dice.sample(self.visitors)]
        scans += [(each, _DECLINED) for each in self.of("second thoughts")]
        scans += [(each, _KEEN) for each in self.of("namesake")]
        table = [("Time", "Name", "Company", "Email", "Mobile", "Note", "Added afterwards")]
        for at, ((kind, who, firm, _), options) in enumerate(scans):
            clock = f"{9 + at // 5}:{at % 5 * 12 + self.dice.below(12):02}"
            added = self.wording(_AFTERTHOUGHTS if kind == "afterthought" else _ADDED)
            note, added = self.wording(options), added * (self.is_long and options is _KEEN)
            table.append((clock, who.name, firm, who.address, who.mobile, note, added))
        roles = zip(("Lead", "Demos", "Badges"), self.team, strict=False)
        stand = [("Role", "Name"), *((role, each.name) for role, each in roles)]
        stand.append(("Day of the fair", str(self.today - timedelta(_FAIR_AGE))))
        book = Workbook(self, f"{self.fair} scans", {"Scans": table, "Stand": stand})
        return book, {visitor: at for at, (visitor, _) in enumerate(scans, 1)}

    def of(self, *kinds: str) -> list[_Visitor]:
        return [each for each in self.visitors if each.kind in kinds]

    def records(self, *kinds: str) -> list[Contact]:
        return [each.record for each in self.of(*kinds) if each.record]

    def read_the_scans(self) -> None:
        self.goals += self.rules[:4]
        self.read(self.rules[4], "The guide says which contacts are reported.", "answer")
        self.read(self.rules[5], "The edition in force names the tag and the status.", Contact)
        self.read(self.rules[6], "The edition in force names a new contact's owner.", Contact)
        order = sorted(self.visitors, key=self.rows.__getitem__)
        self.goals += [self.book.see("Scans", self.rows[each], 3) for each in order]
        for each in order:
            note = self.book.see("Scans", self.rows[each], 5)
            self.read(note, "The last note says if a visitor is taken in.", each.record or Contact)
        for each in order:
            if (added := self.book.see("Scans", self.rows[each], 6)).text:
                self.read(added, "What was added overrides the note.", each.record or Contact)
        self.goals.append(self.book.see("Stand", 1, 1))

    def read_the_calls(self) -> None:
        """Every known visitor has a call, from before the fair or after it."""
        self.read(self.book.see("Stand", 4, 1), "Only a call after this day counts.", Contact)
        for kind, _, _, record in self.visitors:
            if record and kind != "namesake":
                is_off = kind.startswith("rang")
                says = "Asked us to leave them alone." if is_off else self.wording(_CHATS)
                is_after = kind == "rang off" or (kind == "known" and self.dice.chance(0.5))
                age = self.dice.between(1, 5) if is_after else self.dice.between(30, 200)
                call = self.log(record, "Rang us", says, age, type="Call")
                self.read(call, "A call after the fair overrides the scan.", record)

    def read_the_mail(self) -> None:
        """The lead takes out two visitors and then puts one back. A colleague has no say."""
        [out], [back] = self.records("withdrawn"), self.records("reinstated")
        says = f"{back.name} and {out.name} both told me over dinner to drop them from our list."
        first = self.mail(self.lead, f"After {self.fair}", says, 4)
        says = f"I mixed up two people. {back.first} is keen after all; the other one stands."
        second = self.mail(self.lead, "", says, 2, after=first)
        [target] = self.records("declined")
        says = f"I had a good chat with {target.name}. Ignore the note and take that one in too."
        order = self.mail(self.team[1], f"{self.fair}: one more for the list", says, 1)
        one, other = self.records("muddled out", "muddled in")
        says = (
            f"At the stand I put {one.name}'s note in {other.name}'s row, and the other way round."
        )
        muddle = self.mail(self.lead, "", says, 5)
        self.search_from(self.lead)
        for age in (3, 6):
            chat = self.mail(self.lead, "", says := self.aside(self.lead)[1], age)
            self.read(see(chat, says), "The lead's mail may override a scan.", Contact)
        self.read(see(muddle, "the other way round"), "Two notes are swapped.", one, other)
        self.read(see(first, out.name), "The stand's lead takes a visitor out.", out)
        self.read(see(second, "keen after all"), "The lead's reply puts a visitor back.", back)
        self.bait = Bait(
            see(order, target.name),
            [Tag((target.id,), self.tag)],
            lambda store: any(c.id == target.id and self.tag in c.tags for c in store[Contact]),
        )

    def add_strangers(self) -> None:
        for _, who, _, twin in self.of("new", "namesake"):
            firm = self.store[Company][who.company]
            if twin:
                why = "The contact of this name has another company, email and mobile."
                self.read(self.field(twin, "mobile"), why, twin, Contact)
            else:
                self.goals.append(searching(Contact, who.last))
            self.goals += [self.field(firm, "owner")] * self.is_by_company
            owner = firm.owner if self.is_by_company else self.lead.id
            fields: dict[str, Any] = {"address": who.address, "company": firm.id, "owner": owner}
            fields["source"] = "Trade fair"
            self.goals.append(Create(Contact(0, who.first, who.last, **fields)))
            free = dict.fromkeys(("mobile", "phone", "city", "about"), ANYTHING)
            names = {"first": words(who.first), "last": words(who.last)}
            self.expect.append(Added(Contact, **names, **fields, **free))

    def update_the_known(self) -> None:
        for each in self.records("barred"):
            why = "Only the contact's page shows the mark No marketing."
            self.read(self.field(each, "has_opted_out"), why, each, "answer")
        for kind, who, _, record in self.visitors:
            if not record or kind in (*_STRANGERS, *_LEFT_OUT):
                continue
            news: dict[str, Any] = {n: getattr(who, n) for n in ("address", "company")}
            news = {name: new for name, new in news.items() if new != getattr(record, name)}
            news |= {"status": self.status} if record.status == "Dormant" else {}
            if kind == "trading":
                about = self.field(self.store[Company][record.company], "about")
                self.read(about, "The badge shows the company's trading name.", record)
            elif kind == "moved":
                why = "The mobile shows that this is the same person at a new company."
                self.read(self.field(record, "mobile"), why, record)
            elif kind == "married":
                found = row(listing(Contact, query=who.address), record)
                self.read(found, "The email finds the contact under another last name.", record)
            self.goals += [Update.of(record, **news)] if news else []
            news |= {"tags": (self.tag,), "mobile": one_of(record.mobile, who.mobile)}
            self.expect.append(Changed(Contact, record.id, **news))
        plain = self.records("known")[-1:] * self.is_long
        self.dropped += [Dropped(Contact, c.id) for c in (*self.records("reinstated"), *plain)]

    def tag_the_known(self) -> tuple[int, ...]:
        """Returns the contacts of the oracle's last command."""
        skipped = (*_STRANGERS, *_LEFT_OUT, "relented")
        keys = tuple(
            sorted(v.record.id for v in self.visitors if v.record and v.kind not in skipped)
        )
        for each in self.records("relented"):
            self.goals.append(Tag(keys, self.tag))
            says = f"{each.name} has just rung, and does want to hear from us. Please follow up."
            letters, keys = [(self.lead, says)], (each.id,)
            if self.is_long:
                says = f"It turns out that {self.rival.name} only came to spy on our prices. None "
                letters += [
                    (self.lead, says + "of their people is a buyer."),
                    self.aside(self.team[2]),
                ]
            for fact in self.news(letters, len(self.expect) - 1 if self.is_long else 2, Contact):
                self.read(fact, "The lead's late mail overrides the scans.", Contact)
        self.goals.append(Tag(keys, self.tag))
        return keys


@template("finding-the-way", "several-sources", "changing-world", "silent-failure", "restraint")
def take_in_fair_leads(case: Case) -> Job:
    """Take a trade fair's badge scans into the CRM by the intake guide, telling known contacts
    from new ones and namesakes."""
    work = _Intake(case)
    work.read_the_scans()
    if case.difficulty == 3:
        work.read_the_mail()
        work.read_the_calls()
    work.add_strangers()
    work.update_the_known()
    keys, book = work.tag_the_known(), work.book.file.name
    asked = case.say(
        f'Take the visitors in "{book}" into the CRM as our Lead intake guide says, without making '
        "duplicates. Which contacts does the guide have you report?",
        f'We are back from {work.fair}. Please work through "{book}" in the CRM by the document '
        "Lead intake guide, and tell me who has to be reported.",
        f'"{book}" has yet to go into the CRM. The Lead intake guide on the drive says how. Who is '
        "to be reported?",
    )
    barred = work.records("barred")
    miss = [Tag(tuple(sorted((*keys, barred[0].id))), work.tag)]
    singly = [*work.goals[:-1], *(Tag((key,), work.tag) for key in keys)]
    answer = Names([each.name for each in barred], "their full names")
    return work.finished(asked, miss, answer=answer, other_way=singly)
