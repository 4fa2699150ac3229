"""A `Manuscript` as stored JSON. Every later release must still read each format written here."""

from typing import Any

from paper_highlights.manuscript import Box, Kind, Manuscript, Section, Sentence
from paper_highlights.store.columns import storable

FORMAT = 1


def encode(manuscript: Manuscript) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "title": storable(manuscript.title),
        "keywords": [storable(keyword) for keyword in manuscript.keywords],
        "highlights": [storable(highlight) for highlight in manuscript.highlights],
        "warnings": [storable(warning) for warning in manuscript.warnings],
        "sections": [
            {
                "heading": storable(section.heading),
                "kind": section.kind.value,
                "level": section.level,
                "sentences": [_encode_sentence(sentence) for sentence in section.sentences],
            }
            for section in manuscript.sections
        ],
    }


def decode(content: dict[str, Any]) -> Manuscript:
    return Manuscript(
        title=content["title"],
        keywords=tuple(content["keywords"]),
        highlights=tuple(content["highlights"]),
        warnings=tuple(content["warnings"]),
        sections=tuple(
            Section(
                heading=section["heading"],
                kind=Kind(section["kind"]),
                level=section["level"],
                sentences=tuple(
                    Sentence(text, page, tuple(Box(*box) for box in boxes))
                    for text, page, boxes in section["sentences"]
                ),
            )
            for section in content["sections"]
        ),
    )


def _encode_sentence(sentence: Sentence) -> list[Any]:
    boxes = [
        [box.page, *(round(edge, 1) for edge in (box.x0, box.y0, box.x1, box.y1))] for box in sentence.boxes
    ]
    return [storable(sentence.text), sentence.page, boxes]
