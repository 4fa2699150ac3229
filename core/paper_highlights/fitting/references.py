"""Citations and pointers to figures, which a bullet never has."""

import re

from paper_highlights.fitting import lexicon

_LEANING = lexicon.PREPOSITIONS | {"", "see", "ref.", "refs.", "and", "e.g.", "e.g.,"}
_YEAR = r"(?:19|20)\d\d[a-z]?"
_NAME = r"[A-ZÀ-Ž][\w'’-]+"
_CITATION = re.compile(
    rf"""
      \ ?(?<!-)\[(?:[1-9]\d{{0,2}}[a-z]?(?:\ ?[-–,;]\ ?)?)+\](?:[,–-]?\ ?\[[\d,–\ -]+\])*(?![\w-])
    | \ ?[(\[][^()\[\]]*{_NAME}(?:\ et\ al\.?)?,?\ {_YEAR}(?:[,;:][^()\[\]]*)?[)\]]
    | (?<=[a-z]{{3}})\ \(\d{{1,3}}(?:[,–-]\ ?\d{{1,3}})*\)(?=\.?$)
    | (?<=[a-z]{{3}}[.,])[1-9]\d?(?:[,–-]\d{{1,3}})*(?=\ |$)
    """,
    re.VERBOSE,
)
# "Smith et al. (2010)" is a part of its sentence, and cannot just be left out.
_NARRATIVE = re.compile(rf"{_NAME} (?:et al\b|\({_YEAR}\))")
_NOT_A_NAME = re.compile(
    r"\((?:[A-Z][a-z]+ )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d{4}"
)
_DISPLAY = (
    r"(?:(?:Supplementary|Online|Extended Data) )?(?:Fig(?:ure)?s?|Tables?"
    r"|Eq(?:uation|n)?s?|Sect(?:ion)?s?|Appendix|Schemes?|Movie|Video)\.?"
)
_LABEL = r" ?\(?[A-Z]?\d+(?:\.\d+)*[A-Za-z]?\)?(?:\([a-z]\))?(?:(?:, | and |[–-])[A-Z]?\d+[A-Za-z]?\b)*"
_POINTER = re.compile(
    rf" ?[(\[](?:see |cf\. |also |e\.g\.,? )*{_DISPLAY} ?\(?[A-Z]?\d(?:[^()\[\]]|\(\w+\))*[)\]]"
    rf"|,? ?\b(?:[Aa]s (?:is |can be )?(?:shown|seen|illustrated|depicted|described|discussed|reported)"
    rf" (?:in|from)|^From|^In|^According to) {_DISPLAY}{_LABEL},?"
)
_MENTION = re.compile(rf"\b{_DISPLAY} ?\(?[A-Z]?\d|\[\d+\]|https?://|www\.", re.IGNORECASE)


def citations(text: str) -> list[re.Match[str]]:
    found = [*_CITATION.finditer(text), *_NARRATIVE.finditer(text)]
    return [match for match in found if not _NOT_A_NAME.search(match[0])]


def without_references(text: str) -> str:
    """A citation stays where the sentence leans on it, as in "based on [3]"."""

    def removed(match: re.Match[str]) -> str:
        before = text[: match.start()].lower().rpartition(" ")[2]
        return match[0] if before in _LEANING or _NOT_A_NAME.search(match[0]) else ""

    text = _CITATION.sub(removed, text)
    return " ".join(_POINTER.sub(lambda match: "" if match[0][-1] in ")]" else " ", text).split())


def has_reference(text: str) -> bool:
    return bool(citations(text) or _MENTION.search(text))
