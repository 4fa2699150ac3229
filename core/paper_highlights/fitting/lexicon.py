"""The word lists and patterns of fitting, read from the files in `data/`."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def pattern(source: str, parts: Mapping[str, str] | None = None) -> re.Pattern[str]:
    """A pattern for whole words, as the data files write them: "_" is a space and {name} a part."""
    for name, part in (parts or {}).items():
        source = source.replace(f"{{{name}}}", f"(?:{part})")
    return re.compile(rf"(?<![\w-])(?:{source.replace('_', '[ ]')})(?!\w)", re.IGNORECASE | re.VERBOSE)


def inflected(verbs: str) -> frozenset[str]:
    """Every form of some verbs, in both spellings, and a few forms that do no harm by not existing."""
    forms: set[str] = set()
    for verb in {*verbs.split(), *(re.sub(r"([iy])se$", r"\1ze", verb) for verb in verbs.split())}:
        roots = {verb.removesuffix("e"), verb + verb[-1], re.sub(r"y$", "i", verb)}
        forms |= {verb, verb + "s", *(root + ending for root in roots for ending in ("es", "ed", "ing"))}
        forms |= set(_FORMS["irregular"].get(verb, "").split())
    return frozenset(forms)


_FORMS = read("forms")
IRREGULAR = {form: lemma for lemma, forms in _FORMS["irregular"].items() for form in forms.split()}
SPELLINGS = tuple((re.compile(ending), respelling) for ending, respelling in _FORMS["spellings"])
DETERMINERS = word_set(_FORMS["determiners"])
PREPOSITIONS = word_set(_FORMS["prepositions"])
CONJUNCTIONS = word_set(_FORMS["conjunctions"])
SUBORDINATORS = word_set(_FORMS["subordinators"])
RELATIVES = word_set(_FORMS["relatives"])
PRONOUNS = word_set(_FORMS["pronouns"])
MODALS = word_set(_FORMS["modals"])
AUXILIARIES = word_set(_FORMS["auxiliaries"])
LINKS = word_set(_FORMS["links"])
PAST_ONLY = word_set(_FORMS["past_only"])
PARTICIPLE_ONLY = word_set(_FORMS["participle_only"])
CLAUSE_OPENERS = CONJUNCTIONS | SUBORDINATORS | RELATIVES
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | CLAUSE_OPENERS | PRONOUNS | MODALS | AUXILIARIES | LINKS
HELPERS = MODALS | AUXILIARIES | LINKS
FRONTERS = word_set(_FORMS["fronters"])
TAKE_THAT = word_set(_FORMS["take_that"])
INQUIRY = inflected(_FORMS["inquiry"])
WORK = INQUIRY | inflected(_FORMS["making"])
AUTHORS = word_set(_FORMS["authors"])
FINDING = inflected(_FORMS["finding"])
VOUCHING = FINDING | inflected(_FORMS["vouching"])
ACHIEVING = inflected(_FORMS["achieving"])
