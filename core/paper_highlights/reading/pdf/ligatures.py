"""Works out which ligatures a font hides behind private-use characters, from the words they stand in."""

import re
from collections import Counter, defaultdict

from paper_highlights.reading.pdf.page import Fragment
from paper_highlights.reading.words import alternatives

_PRIVATE = re.compile("[\ue000-\uefff\uf100-\uf8ff\ufffd]")
_WORD = re.compile("[A-Za-z\ue000-\uf8ff\ufffd]{3,}")
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ft", "ti", "tt", "tf", "Th")
_KNOWN = re.compile(alternatives("pdf", "with_ligatures"))


def with_ligatures(pages: list[list[Fragment]]) -> list[list[Fragment]]:
    texts = ("".join(run.text for run in runs) for fragments in pages for runs in fragments)
    damaged = {word for text in texts if _PRIVATE.search(text) for word in _WORD.findall(text)}
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for word in damaged:
        if len(codes := _PRIVATE.findall(word)) == 1:
            votes[ord(codes[0])].update(
                ligature for ligature in _LIGATURES if _explains(ligature, word, codes[0])
            )
    meanings = {code: counts.most_common(1)[0][0] for code, counts in votes.items() if counts}
    if not meanings:
        return pages
    return [
        [[run._replace(text=run.text.translate(meanings)) for run in runs] for runs in fragments]
        for fragments in pages
    ]


def _explains(ligature: str, word: str, code: str) -> bool:
    at = word.index(code)
    known = _KNOWN.finditer(word.replace(code, ligature).lower())
    return any(part.start() <= at and at + len(ligature) <= part.end() for part in known)
