"""Rules of spelling: capitals, articles, plurals, and ASCII forms for addresses."""

import re
import unicodedata
from functools import cache

# Lower-case letters that do not become ASCII by losing an accent, and how each is written.
_LETTERS = "ßæœøðþđħıłŋŧĸαβγδεζηθικλμνξοπρσςτυφχψωабвгґдеєжзиіклмнопрстуфхцчшщыэюяђјљњћџѕ"
_SPELLINGS = (
    "ss ae oe o d th d h i l n t k a v g d e z i th i k l m n x o p r s s t y f ch ps o "
    "a b v g g d e ye zh z i i k l m n o p r s t u f kh ts ch sh shch y e yu ya dj j lj nj c dz dz"
)
_SPACED = re.sub(b"[^a-z0-9]", b" ", bytes(range(256)))
_LEGAL_FORMS = frozenset({"ltd", "inc", "llc", "llp", "gmbh", "ab", "bv", "co"})
_VOWEL_SOUND = re.compile(r"(?i:(?!uni|us[ae]|uti|eu|one)[aeiou]|hour)|[FHLMNRSX][A-Z]")


@cache
def _transliteration() -> dict[int, str]:
    dropped = [*range(0x300, 0x370), *map(ord, "'\u2019ъь")]
    spelled = zip(map(ord, _LETTERS), _SPELLINGS.split(), strict=True)
    return dict.fromkeys(dropped, "") | dict(spelled)


def slug(text: str) -> str:
    """Lower-case ASCII letters and digits, with one hyphen between words."""
    text = text.lower()
    if text.isascii() and text.isalnum():
        return text
    if not (text.isascii() and "'" not in text):
        text = unicodedata.normalize("NFKD", text).replace("\u03bf\u03c5", "ou")
        text = text.translate(_transliteration())
    return b"-".join(text.encode("ascii", "replace").translate(_SPACED).split()).decode()


def domain(company: str) -> str:
    """The company's mail domain, which ends in the reserved `.example`."""
    stem, _, last = (whole := slug(company)).rpartition("-")
    return (stem if stem and last in _LEGAL_FORMS else whole) + ".example"


def capital(text: str) -> str:
    """The text with its first letter in upper case, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return ("an " if _VOWEL_SOUND.match(noun) else "a ") + noun


def plural(noun: str) -> str:
    """The plural of a product's name."""
    if noun.endswith(("shelf", "scarf", "knife")):
        return noun.removesuffix("e")[:-1] + "ves"
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    if noun.endswith("y") and noun[-2] not in "aeou":
        return noun[:-1] + "ies"
    return noun + "s"
