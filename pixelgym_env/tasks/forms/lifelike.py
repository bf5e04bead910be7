"""Values that read like real data, chosen by a property's format and name."""

import re
import uuid
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import lru_cache

from pixelgym_env.tasks.forms.wording import words_of
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.content.spelling import capital
from pixelgym_env.tasks.office.dice import Dice

Maker = Callable[[Dice], str]


def _digits(shape: str) -> Maker:
    """Each # becomes a digit, and each @ a capital."""
    pools = {"#": "0123456789", "@": "ABCDEFGHJKLMNPRSTUVWXYZ"}
    return lambda dice: "".join(dice.choice(pools.get(each, each)) for each in shape)


def _any_of(listed: str) -> Maker:
    return lambda dice: dice.choice(listed.split(","))


def _day(first_year: int, years: int) -> Maker:
    return lambda dice: str(date(first_year, 1, 1) + timedelta(dice.below(365 * years)))


def _clock(dice: Dice) -> str:
    return f"{dice.between(7, 19):02}:{5 * dice.below(12):02}"


def _person(dice: Dice) -> str:
    return " ".join(content.full_name(dice, plain=True))


def _host(dice: Dice) -> str:
    return content.domain(content.company(dice, plain=True))


def _email(dice: Dice) -> str:
    return f"{_user(dice)}@{_host(dice)}"


def _user(dice: Dice) -> str:
    first, last = map(content.slug, content.full_name(dice, plain=True))
    return dice.choice((first, f"{first[0]}.{last}"))


def _url(dice: Dice) -> str:
    return f"https://{_host(dice)}/{content.tag(dice)}"


def _path(dice: Dice) -> str:
    return f"{content.slug(content.project(dice))}/{content.tag(dice)}"


def _hex(length: int) -> Maker:
    return lambda dice: "".join(dice.choice("0123456789abcdef") for _ in range(length))


def _uuid(dice: Dice) -> str:
    return str(uuid.UUID(_hex(32)(dice), version=4))


def _ip(dice: Dice) -> str:
    return f"192.0.2.{dice.between(1, 254)}"


def phrase(dice: Dice) -> str:
    return capital(content.topic(dice))


_RECENT, _BORN = _day(2024, 3), _day(1950, 52)
_FORMATS: dict[str, Maker] = {
    "date": _RECENT,
    "date-time": lambda dice: f"{_RECENT(dice)}T{_clock(dice)}:00Z",
    "time": lambda dice: f"{_clock(dice)}:00Z",
    "duration": lambda dice: f"P{dice.between(2, 90)}D",
    "ipv4": _ip,
    "ipv6": lambda dice: f"2001:db8::{_hex(4)(dice)}",
    "uuid": _uuid,
    "regex": lambda dice: f"^{content.tag(dice)}-[0-9]+$",
    "json-pointer": lambda dice: f"/{_path(dice)}",
    "relative-json-pointer": lambda dice: f"1/{content.tag(dice)}",
    **dict.fromkeys(("email", "idn-email"), _email),
    **dict.fromkeys(("hostname", "idn-hostname"), _host),
    **dict.fromkeys(("uri", "uri-reference", "uri-template", "iri", "iri-reference"), _url),
}
_TEXTS: dict[str, Maker] = {
    "e ?mail( address)?": _email,
    "(tele|cell)?phone( number)?|mobile|fax|tel": _digits("2##-555-01##"),
    "url|uri|website|homepage|link|href|endpoint|repository": _url,
    "ip( address)?": _ip,
    "host( ?name)?|domain|server": _host,
    "uuid|guid": _uuid,
    "(first|given|middle) ?name|first|middle": lambda dice: content.first_name(dice, True),
    "(last|family|sur|maiden) ?name|last": lambda dice: content.last_name(dice, True),
    "user ?name|login": _user,
    "(company|organi[sz]ation|employer|vendor|supplier|business|publisher|manufacturer|bank)"
    "( name)?": lambda dice: content.company(dice, True),
    "(product|item|article)( name)?": content.product,
    "(project|app|application|package|service)( name)?": content.project,
    "(file|path|dir|directory|folder)( ?name)?": _path,
    "(full|contact|person|customer|patient|employee|user) ?name|author|owner|contact|manager|"
    "signature|recipient|by": _person,
    "(place|city) of birth|city|town|locality|location|place|county": lambda dice: content.city(
        dice, True
    ),
    "street( address)?|address( line)?": content.street,
    "(post|postal|zip) ?code|zip": _digits("#####"),
    "country code": _any_of("US,GB,DE,FR,JP,BR,IN,CA,AU,KE,MX,SE"),
    "country( name)?|nationality": _any_of("Canada,France,Japan,Brazil,India,Kenya,Mexico,Sweden"),
    "state|province|region": _any_of("Oregon,Ontario,Bavaria,Victoria,Texas,Alberta,Vermont,Ohio"),
    "currency( code)?": _any_of("USD,EUR,GBP,JPY,CHF,CAD,SEK"),
    "language|locale|lang": _any_of("en,de,fr,es,pt,ja,sv,nl"),
    "time ?zone": _any_of("Europe/Paris,America/Chicago,Asia/Tokyo,Africa/Nairobi"),
    "birth ?(date|day)?|dob|born": _BORN,
    "date|day|deadline|created|updated|expires|from|to": _RECENT,
    "time": _clock,
    "year": lambda dice: str(dice.between(1995, 2027)),
    "version": lambda dice: f"{dice.between(1, 9)}.{dice.below(20)}.{dice.below(10)}",
    "colou?r": lambda dice: f"#{_hex(6)(dice)}",
    "hash|checksum|token|secret|password": _hex(16),
    "ssn|social security number": _digits("9##-##-####"),
    "job( title)?|role|position|occupation": content.job_title,
    "department|team": content.department,
    "room": content.room,
    "category": content.category,
    "tag|keyword|label|key|slug|type|kind": content.tag,
    "description|note|comment|remark|message|summary|reason|detail|text|bio": content.note,
    "id|code|reference|sku|number|no": _digits("@@-#####"),
    "title|subject|topic": phrase,
    "name": content.project,
}
_NUMBERS = {
    "age": (18, 90, 0),
    "year": (1995, 2027, 0),
    "month": (1, 12, 0),
    "day|hour": (1, 23, 0),
    "port": (1024, 9999, 0),
    "lat|latitude": (-60, 70, 4),
    "lon|lng|longitude": (-170, 170, 4),
    "price|amount|cost|total|fee|balance|budget|value": (5, 2500, 2),
    "salary|income": (24_000, 120_000, 0),
    "percent|percentage|discount|rate": (1, 40, 1),
    "quantity|qty|count|number|size|level": (1, 24, 0),
    "id": (1000, 99_999, 0),
}


@lru_cache(maxsize=4096)
def _cue(cues: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    """The cue that ends latest in a name is its noun, as in "email subject" and "contact email"."""
    for name in names:
        text = " ".join(words_of(name[:80])).lower()
        found = [(re.search(rf".*\b({cue})s?\b", text), cue) for cue in cues]
        if ends := {cue: match.end() for match, cue in found if match}:
            return max(ends, key=ends.__getitem__)
    return None


def _telling(names: Sequence[str], title: str) -> tuple[str, ...]:
    """A bare "name" or "value" is told by the property around it."""
    *outer, own = [each for each in names if each] or [""]
    joined = [f"{outer[-1].removesuffix('s')} {own}"] if outer and own == "name" else []
    return *joined, own, title


def text_maker(names: Sequence[str], title: str, format_name: str) -> Maker | None:
    cue = _cue(tuple(_TEXTS), (*_telling(names, title), format_name))
    named = _TEXTS[cue] if cue else None
    return named if named is _BORN and format_name == "date" else _FORMATS.get(format_name, named)


def number_range(names: Sequence[str], title: str) -> tuple[int, int, int]:
    """The usual lowest and highest values, and their decimal places."""
    return _NUMBERS.get(_cue(tuple(_NUMBERS), _telling(names, title)) or "", (1, 200, 1))
