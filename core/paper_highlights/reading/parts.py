"""An outline's blocks, grouped under their headings and labels."""

import re
from dataclasses import dataclass, field, replace

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import (
    LEFT_OUT,
    Role,
    could_be_topic,
    is_standard,
    kind_of,
    role_of,
)
from paper_highlights.reading.outline import Block, Heading, Paragraph

MIN_ABSTRACT_WORDS = 40
MAX_ABSTRACT_WORDS = 550
MAX_HIGHLIGHT_WORDS = 60
MAX_HIGHLIGHTS = 12
MAX_KEYWORD_WORDS = 8

_RUN_IN_LEVEL = 9

# What stands between two displayed equations.
_LINKING_WORDS = re.compile(r"(?:where|and|with|or|then|hence|thus|so that|such that|that is|for)[,:]?")
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[^\W\dA-Z_]{2}")
_SENTENCE_END = re.compile(r"[.?!。][\"”’)\]]?(?:\s|$)")
_VERB = re.compile(r"\b(?:[Ww]e|is|are|was|were|has|have)\b")
_CONTACT = re.compile(r"\w@\w|\b(?:[Cc]orresponding author|contributed equally|All rights reserved)")


@dataclass(slots=True)
class Part:
    """A heading and the paragraphs directly under it. Text before any heading has an empty one."""

    heading: Heading
    role: Role
    paragraphs: list[Paragraph] = field(default_factory=list)


def group_parts(blocks: list[Block], title: str) -> list[Part]:
    """The blocks grouped under their headings and labels, with the body's top level as level 1."""
    headings = [block for block in blocks if isinstance(block, Heading) and block.text != title]
    top = min((heading.level for heading in headings if role_of(heading.text) is Role.BODY), default=1)
    runs_in = not any(is_standard(heading.text) for heading in headings)
    parts = [Part(Heading(""), Role.BODY)]
    in_body = False
    for block in blocks:
        if not block.text.strip() or _LINKING_WORDS.fullmatch(block.text):
            continue
        if block.text == title and not in_body:
            # APA style repeats the title where others write "Introduction". A highlights page opens with it.
            if parts[-1].paragraphs:
                parts.append(Part(Heading(""), Role.BODY))
        elif isinstance(block, Heading):
            heading, role = replace(block, level=max(block.level - top + 1, 1)), role_of(block.text)
            # Down there, "Summary" or "Peer review" heads one of the paper's own subsections.
            if in_body and heading.level > 1 and (role is Role.SUMMARY or could_be_topic(block.text)):
                role = Role.BODY
            in_body |= role is Role.BODY and kind_of(block.text) is not Kind.OTHER
            parts.append(Part(heading, role))
        elif not block.item and (label := labels.run_in_label(block.text)):
            _add_labelled(parts, block, *label, in_body=in_body)
        elif runs_in and (start := _run_in_heading_length(block, parts[-1])):
            in_body = True
            parts.append(Part(Heading(block.text[:start]), Role.BODY, [labels.rest_of(block, start)]))
        else:
            parts[-1].paragraphs.append(block)
    return parts


def _run_in_heading_length(paragraph: Paragraph, last: Part) -> int:
    """Letters open a paragraph with "Results." where others have a heading. So do structured abstracts."""
    length = 0 if paragraph.item else labels.abstract_label_length(paragraph.text)
    if not length or not is_standard(paragraph.text[:length]):
        return 0
    if last.role is Role.ABSTRACT:
        plain = last.paragraphs and not labels.abstract_label_length(last.paragraphs[0].text)
        return length if plain and kind_of(paragraph.text[:length]) is Kind.INTRODUCTION else 0
    return length


def _add_labelled(parts: list[Part], paragraph: Paragraph, role: Role, start: int, *, in_body: bool) -> None:
    rest = labels.rest_of(paragraph, start)
    last = parts[-1]
    # "Abstract Syntax Notation is ..." has no label, and "Summary:" may close an abstract or a section.
    bare = role is Role.ABSTRACT and paragraph.text[:start].strip().isalpha()
    if (in_body and bare) or (role is Role.SUMMARY and (in_body or last.role is Role.ABSTRACT)):
        last.paragraphs.append(paragraph)
    elif role in LEFT_OUT and rest.text:
        return  # "Funding: none." is about its own paragraph alone.
    else:
        # Nothing stands under a run-in label, so any heading ends it.
        heading = Heading(paragraph.text[:start], level=1 if role in LEFT_OUT else _RUN_IN_LEVEL)
        parts.append(Part(heading, role, [rest] if rest.text else []))


def opens_body(part: Part) -> bool:
    if part.role is not Role.BODY:
        return False
    return kind_of(part.heading.text) is not Kind.OTHER or word_count(part.paragraphs) > MAX_ABSTRACT_WORDS


def is_prose(paragraph: Paragraph) -> bool:
    """Sentences, as against names, addresses and dates."""
    text = paragraph.text[:2000]
    words = len(text.split())
    lower = len(_LOWER_CASE_WORD.findall(text))
    if words < MIN_ABSTRACT_WORDS and _CONTACT.search(text):
        return False
    wordy = 2 * lower >= words or bool(_VERB.search(text))
    return wordy and (words >= MIN_ABSTRACT_WORDS or bool(_SENTENCE_END.search(text)))


def word_count(paragraphs: list[Paragraph]) -> int:
    return sum(len(paragraph.text.split()) for paragraph in paragraphs)
