"""Puts a name in the place of "this method", where the paper leaves no doubt what is meant."""

import re

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.claims import CLAIMS
from paper_highlights.fitting.grammar import Role
from paper_highlights.fitting.syntax import parse
from paper_highlights.fitting.trims.small_edits import PADDING
from paper_highlights.fitting.trims.tidying import tidied
from paper_highlights.manuscript import Kind, Manuscript

_ARTEFACT = "|".join(CLAIMS["artefacts"].split())
_NAME = r"(?P<name>[A-Za-z][\w+-]*[A-Z][\w+-]*)"
_OFFER = r"\b(?:[Ww]e|paper|study|work|article) (?:\w+ )?(?:propos|present|introduc|develop)\w+"
_NAMINGS = (
    re.compile(rf"{_OFFER} {_NAME}, an? (?:[\w-]+,? ){{0,6}}?(?P<kind>{_ARTEFACT})\b"),
    re.compile(
        rf"{_OFFER} an? (?:[\w-]+,? ){{0,6}}?(?P<kind>{_ARTEFACT}),? "
        rf"\(?(?:called|named|termed|dubbed) {_NAME}(?=[,.)]| (?:that|which|for|to)\b)"
    ),
)
_OWN_ARTEFACT = re.compile(
    rf"\b(?:[Tt]his|[Oo]ur|[Tt]he proposed)(?: proposed| new)? (?P<kind>{_ARTEFACT})\b(?!['’-]| [A-Z(]|,)"
)
_DEMONSTRATIVE = re.compile(r"\b(?P<word>[Tt]h(?:is|ese)) (?P<noun>[a-z]+)\b(?!-)")
MAX_MODIFIERS = 3


def named(sentence: str, manuscript: Manuscript) -> str:
    for own in _OWN_ARTEFACT.finditer(sentence):
        abstract = [manuscript.sentences[index].text for index in manuscript.indices_of(Kind.ABSTRACT)]
        offers = [text for text in abstract if re.search(_OFFER, text)]
        found = [each for text in offers for pattern in _NAMINGS if (each := pattern.search(text))]
        if (
            len(offers) == 1
            and found
            and found[0]["kind"] == own["kind"]
            and found[0]["name"] not in sentence
        ):
            return sentence[: own.start()] + found[0]["name"] + sentence[own.end() :]
    if match := _DEMONSTRATIVE.search(sentence):
        texts = [each.text for each in manuscript.sentences]
        index = texts.index(sentence) if sentence in texts else 0
        earlier_here = match["noun"].removesuffix("s") in sentence[: match.start()]
        if index and not earlier_here and (modifiers := _modifiers(match["noun"], texts[index - 1])):
            article = "The" if match["word"][0] == "T" else "the"
            return f"{sentence[: match.start()]}{article} {modifiers} {sentence[match.start('noun') :]}"
    return sentence


def _modifiers(noun: str, previous: str) -> str:
    """ "Graph-cut", where the sentence before has the noun just once, as in "a new graph-cut method"."""
    before = parse([tidied(previous)])[0]
    if before.lower.count(noun) != 1 or noun in lexicon.AUTHORS:
        return ""
    start = end = before.lower.index(noun)
    while before.role(start - 1) in (Role.NOUN, Role.ADJECTIVE) or "-" in before.word(start - 1):
        start -= 1
    if (
        before.role(end) is not Role.NOUN
        or before.role(end + 1) is Role.NOUN
        or before.word(start - 1) in ("and", "or", ",", ")")
        or start == 0
    ):
        return ""
    words = [before.words[at].text for at in range(start, end) if before.word(at) not in PADDING]
    return (
        " ".join(words) if len(words) <= MAX_MODIFIERS and before.role(start - 1) is not Role.ADVERB else ""
    )
