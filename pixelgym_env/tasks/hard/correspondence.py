"""Mail and papers in bulk, whose point lies below what a list shows, for long runs of cases."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar

from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import INBOX, Message, Party
from pixelgym_env.tasks.office.apps.mail.route import Place, title_of
from pixelgym_env.tasks.office.apps.mail.seeding import moment
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.tasks.office.template import Case, Job
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.twists import Later

T = TypeVar("T")

_OPENINGS = (
    "I hope that all is well with you, and that the week has been kinder to you than to us.",
    "I meant to write sooner, but one thing after another has kept me from my desk lately.",
    "It was good to hear your news the other day, and I am glad that things have calmed down.",
    "I am catching up on my correspondence at last, so forgive me if this is a little brief.",
    "I tried your line a moment ago and had no luck, so I am putting this in writing instead.",
    "I trust that you are keeping well, and that the family has got over those colds by now.",
)
_SMALL_TALK = (
    "The builders are still with us, and we are all working out of boxes on the second floor.",
    "Half of the corridor is down with a cough, so those who are left are running about a lot.",
    "The road outside has been dug up again, and getting in takes twice as long as it should.",
    "Our new telephones have been fitted, and nobody has yet found out how to transfer a call.",
    "The heating has been playing up all week, which has done nothing for anybody's temper.",
    "We have a new kitchen at long last, and the coffee is a great deal better than it was.",
    "The lift is out of order once more, so I am getting more exercise than I had planned.",
)
_ASIDES = (
    "The photographs of the summer party are ready, and you are in rather a lot of them.",
    "I found the umbrella that went missing. It had been behind the door all along.",
    "The book that you recommended has arrived. I shall start it at the weekend.",
    "Our front desk now opens at half past eight, in case you should ever call by.",
    "Thank you for the tip about the bakery on the corner. You were quite right.",
)
_SUBJECTS = ("Catching up", "A quick note", "This week", "From my desk", "Hello again", "News")


class Correspondence(Workplace):
    """A workplace that plants many messages cheaply. At level 3 each starts with small talk."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.today, self.is_long = case.store.now.date(), case.difficulty == 3
        self.me = case.store[Person][ME]
        self._turns: dict[Sequence[str], list[str]] = {}
        self._keys: dict[type, int] = {}
        self.batch: list[Record] = []
        """Records that enter the store together, when the job is complete."""

    def new_id(self, kind: Any) -> int:
        """An id for a record of the `batch`. No planter may add records of the same kind."""
        key = self._keys.get(kind) or self.store[kind].new_id()
        self._keys[kind] = key + 1
        return key

    def job(self, instruction: str, **fields: Any) -> Job:
        self.store = self.store.put(*self.batch)
        return super().job(instruction, **fields)

    def wording(self, options: Sequence[str], **fields: object) -> str:
        """One of some sentences. None comes again until all have been used."""
        if not self._turns.get(options):
            self._turns[options] = self.dice.sample(options)
        return self._turns[options].pop().format(**fields)

    def cases(self, always: Sequence[T], rare: Sequence[T], usual: Sequence[T], n: int) -> list[T]:
        """About `n` cases, in this order: all of `always`, half or more of `rare`, and then any of
        `usual`."""
        dice = self.dice
        chosen = [*always, *dice.sample(rare, dice.between((len(rare) + 1) // 2, len(rare)))]
        return chosen + [dice.choice(usual) for _ in range(n + dice.between(-2, 2) - len(chosen))]

    def post(
        self,
        sender: Person,
        subject: str,
        says: str,
        days: int,
        after: Message | None = None,
        folder: int = INBOX,
        **fields: Any,
    ) -> Message:
        """Plant a message that ends with what it `says`. With no subject it gets a bland one, and
        a reply takes that of the message which it comes `after`."""
        dice, key = self.dice, self.new_id(Message)
        if self.is_long:
            says = f"{dice.choice(_OPENINGS)} {dice.choice(_SMALL_TALK)}\n{says}"
        thread, subject = key, subject or self.wording(_SUBJECTS)
        if after:
            thread, subject = after.thread, "Re: " + after.subject.removeprefix("Re: ")
        to = fields.get("to", (Party.of(self.me),))
        greeting, end = dice.choice(("Hi", "Hello", "Dear")), dice.choice(("Thanks", "Best"))
        reader = "" if "to" in fields else f" {self.me.first}"
        body = f"{greeting}{reader},\n{says}\n{end},\n{sender.first}"
        when, is_read = moment(self.store.now, days, dice), dice.chance(0.7)
        made = Message(key, thread, folder, Party.of(sender), to, subject, body, when, is_read)
        self.batch.append(made := made._replace(**fields) if fields else made)
        return made

    def aside(self, sender: Person) -> tuple[Person, str]:
        """For `news`: a message that needs nothing."""
        return sender, self.wording(_ASIDES)

    def news(
        self,
        letters: Sequence[tuple[Person, str]],
        after: int,
        *kinds: type,
        files: Sequence[File] = (),
        **fields: Any,
    ) -> list[See]:
        """Plant messages that arrive once the agent has changed `after` records of `kinds`.
        Returns the fact of what each says."""
        fields |= {"when": self.store.now, "read": False}
        order = self.dice.sample(letters)
        mails = {each: self.post(each[0], "", each[1], 0, **fields) for each in order}
        top = mails[order[-1]]
        notice = f"New mail from {top.sender.name}: {top.subject}"
        notice = f"{len(mails)} new messages" if len(mails) > 1 else notice
        self.later.append(Later("mail", notice, [*mails.values(), *files], (), after, kinds))
        return [see(mails[each], each[1]) for each in letters]

    def paper(self, folder: int, name: str, text: str, days: int = 1) -> File:
        """Plant a file of text that is a little over some days old."""
        when = self.store.now - timedelta(days, 60 * self.dice.between(30, 4000))
        size, key = self.dice.between(30_000, 190_000), self.store[File].new_id()
        self.store = self.store.put(made := File(key, folder, name, False, text, size, when))
        return made

    def search_mail(self, query: str) -> None:
        place = Place("search", 0, query)
        self.goals.append(See("mail", place, title_of(self.store, place)[:7]))
