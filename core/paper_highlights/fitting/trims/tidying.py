"""Removes what no bullet has: references, connectives, "in this paper". Nothing of the claim goes."""

import re
import unicodedata

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.references import without_references

TRIMS = lexicon.read("trims")
CONNECTIVE = lexicon.pattern(TRIMS["connectives"])
_SELF_REFERENCE = lexicon.pattern(TRIMS["self_reference"])
_LABEL = re.compile(
    rf"^(?i:{TRIMS['label']})(?:: ?| (?=(?:We|The|This|These|Our|An?|In|To|Using) )|(?=[A-Z]))"
    r"|^(?:Results|Conclusions?|Objectives?) (?=[A-Z][a-z]|\d+ [a-z]+s )"
    r"|^(?:[•▪*-]|\(?(?:\d|[ivx]+|[a-h])[.)]) |^\d\.(?=[A-Z])"
)
_ITEM = re.compile(
    r"(?<=[ :])\(?(?:i{1,3}|iv)\) "
    r"|(?<=[:;,] )\([1-9a-e]\) |(?<=and )\([1-9a-e]\) |(?<=that )\([1a]\) "
)
_INSERT = re.compile(r", ([^,]+),")
_STRAY = re.compile(
    r"(?:(?<=\bshow)|(?<=\bshow[sn])|(?<=\bshowed)|(?<=\bfound)),(?= that)"
    r"|,? (?:as well|too|(?<=, )our \w+ (?:show|indicate|reveal)s?)(?=\.?$)"
)
_SOFTENER = re.compile(
    r"(?<=\b[Ww]e )(?:(?:also|then|further|first|next|finally|therefore|thus|here|now|additionally) )+"
    r"|\b(?:also|therefore|thus) (?=[a-z])(?<!but also )(?<!and thus )(?<!, thus )(?<!and therefore )"
)


def normalised(text: str) -> str:
    """One line, composed, without the invisible characters that typesetting leaves."""
    visible = (
        c
        for c in unicodedata.normalize("NFC", text)
        if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(visible).split())


def tidied(sentence: str) -> str:
    text = _ITEM.sub("", _LABEL.sub("", without_references(sentence)))
    text = _INSERT.sub(
        lambda match: (
            ""
            if (CONNECTIVE.fullmatch(match[1]) and not match[1].startswith("for "))
            or _SELF_REFERENCE.fullmatch(match[1])
            else match[0]
        ),
        text,
    )
    text = _STRAY.sub("", text)
    text = _SOFTENER.sub("", _SELF_REFERENCE.sub(_in_its_place, text))
    return finished(text)


def _in_its_place(reference: re.Match[str]) -> str:
    """ "The approach described in this paper" is "described here", and not just "described"."""
    before = reference.string[: reference.start()].split()[-2:]
    describes = len(before) == 2 and before[1].endswith("ed") and not before[0].endswith("ly")
    return "here" if describes and before[0].lower() not in lexicon.FUNCTION_WORDS | {"also", "first"} else ""


def finished(text: str) -> str:
    """As a bullet is written: no connective in front, a capital, no stray punctuation, no full stop."""
    text = re.sub(r" ([,;)])|(\() ", r"\1\2", " ".join(text.split())).lstrip(",;: ")
    while opener := CONNECTIVE.match(text):
        text = text[opener.end() :].lstrip(",;: ")
    text = re.sub(r",(?= only (?:when|if)\b)", "", text)
    text = re.sub(r",[,;]+", ",", text).rstrip(",;:— ")
    if not re.search(r"\b(?:spp?|etc|Inc|[A-Z]\.[A-Z])\.$", text):
        text = text.rstrip(".,;: ")
    return capitalised(text)


def capitalised(text: str) -> str:
    """Leaves "mRNA", "p53", "n-type" and "β-catenin" as they are."""
    first = re.match(r"[a-z]+(?=[ ,'’]|$)|[a-z]{2,}(?=[-/][a-z])", text)
    return text[0].upper() + text[1:] if first and (len(first[0]) > 1 or first[0] == "a") else text
