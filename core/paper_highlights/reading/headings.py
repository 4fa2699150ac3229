"""What a heading says about the text under it."""

import re
from enum import Enum, auto

from paper_highlights.manuscript import Kind
from paper_highlights.reading.words import alternatives, table


class Role(Enum):
    """Each but BODY is named after its list in words/headings.toml."""

    ABSTRACT = auto()
    SUMMARY = auto()
    KEYWORDS = auto()
    HIGHLIGHTS = auto()
    REFERENCES = auto()
    APPENDIX = auto()
    BACK_MATTER = auto()
    BODY = auto()


LEFT_OUT = frozenset({Role.REFERENCES, Role.APPENDIX, Role.BACK_MATTER})
MAX_HEADING_LENGTH = 250
_TELLING_WORDS = 7

_ROLES = {
    role: re.compile(alternatives("headings", role.name.lower()), re.IGNORECASE)
    for role in Role
    if role is not Role.BODY
}
_KINDS = {Kind(kind): re.compile(words, re.IGNORECASE) for kind, words in table("headings", "kinds").items()}
_STANDARD = re.compile(alternatives("headings", "standard"), re.IGNORECASE)
_TOPIC = re.compile(alternatives("headings", "also_topics"), re.IGNORECASE)
_ABSTRACT_PART = re.compile(alternatives("headings", "abstract_parts"), re.IGNORECASE)

_NUMBERING = re.compile(
    r"""(?:(?i:chapter|section|part)\s+(?=[\dIVX]+\b)|§\s*)?
    (?: (?P<arabic>\d{1,2}(?:\.\d{1,2})*) (?: [.):]\s*(?!\d)|[.):]?\s+|(?=[A-Z][a-z]{3}) )
      | (?P<appendix>[A-Z](?:\.\d{1,2})+) \.?\s+
      | (?P<roman>(?=[IVX])X{0,2}(?:IX|IV|V?I{0,3}))
        (?:-[A-Z]\d?\s+ | [.):]\s*(?=[^a-z]) | \s+(?=[A-Z][A-Za-z]{2}))
      | (?P<letter>[A-Z]) [.)]\s+(?=[^a-z])
      | \(?(?:[a-z]|[ivx]{1,4}|\d{1,2})\)\s+
    ) (?:[|:–—-]\s+)?""",
    re.VERBOSE,
)
_LETTER_SPACED = re.compile(r"(?:\w ){3,}\w")
_SPACED_LABELS = {"articleinfo": "Article info", "graphicalabstract": "Graphical abstract"}
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_AND = re.compile(r",? and |, | & | ?/ ?", re.IGNORECASE)


def strip_numbering(heading: str) -> str:
    """ "2.1. Study area:" -> "Study area"."""
    text = " ".join(heading.split()).lstrip("■▪●•◆| ")
    if (number := _NUMBERING.match(text)) and number.end() < len(text):
        text = text[number.end() :]
    if _LETTER_SPACED.fullmatch(text):
        text = text.replace(" ", "")
        text = _SPACED_LABELS.get(text.lower(), text)
    return text.rstrip(".:：—– ")


def numbering_level(heading: str) -> int | None:
    """The depth that a heading's number gives: 2 for "3.1 Data" and for "B. Data"."""
    number = _NUMBERING.match(heading.strip())
    if not number:
        return None
    if dotted := number["arabic"] or number["appendix"]:
        return dotted.removesuffix(".0").count(".") + 1
    return 1 if number["roman"] and "-" not in number[0] else 2


def role_of(heading: str) -> Role:
    if len(heading) > MAX_HEADING_LENGTH:
        return Role.BODY
    # "Highlights (for review)", "Abstract (250 words)"
    text = _ASIDE.sub("", strip_numbering(heading))
    role = _whole_role(text)
    if role is Role.BODY and len(parts := _AND.split(text)) > 1:
        roles = [_whole_role(part) for part in parts]
        if LEFT_OUT.issuperset(roles):
            return roles[0]
    return role


def _whole_role(text: str) -> Role:
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(text)), Role.BODY)


def kind_of(heading: str) -> Kind:
    """The kind that a heading names by itself, whatever it stands under."""
    text = strip_numbering(heading[:MAX_HEADING_LENGTH])
    # A word deep in a long heading is its subject: "Why farmers in the hills distrust the new methods".
    text = " ".join(text.split()[:_TELLING_WORDS])
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(text)), Kind.OTHER)


def is_standard(heading: str) -> bool:
    """Whether these words are a heading wherever they stand alone, as "Materials and methods" is."""
    return bool(_STANDARD.fullmatch(strip_numbering(heading[:MAX_HEADING_LENGTH])))


def is_named(heading: str) -> bool:
    """Whether these words are a label or a standard heading, and so need no bold type to be one."""
    return role_of(heading) is not Role.BODY or is_standard(heading)


def could_be_topic(heading: str) -> bool:
    """Whether a heading of front or back matter could also be what a subsection is about."""
    return bool(_TOPIC.fullmatch(strip_numbering(heading[:MAX_HEADING_LENGTH])))


def is_abstract_part(heading: str) -> bool:
    """Whether a structured abstract could have this label."""
    return bool(_ABSTRACT_PART.fullmatch(strip_numbering(heading[:MAX_HEADING_LENGTH])))
