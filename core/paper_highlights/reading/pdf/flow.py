"""Threads the body's blocks into headings and paragraphs, across columns, pages, figures and footnotes."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from paper_highlights.reading import labels, outline
from paper_highlights.reading.headings import LEFT_OUT, numbering_level, role_of
from paper_highlights.reading.pdf.floats import is_caption, is_formula
from paper_highlights.reading.pdf.headings import Found, as_heading, is_named, run_in_heading
from paper_highlights.reading.pdf.hyphens import Joiner
from paper_highlights.reading.pdf.levels import levels_of
from paper_highlights.reading.pdf.page import Block, Face, Line, ends_sentence, overlap, same_size
from paper_highlights.reading.pdf.typography import Typography
from paper_highlights.reading.words import alternatives

MAX_INDENT = 7.0  # ems
MAX_HEADING_SKIP = 6.0  # ems between a heading and its text
MIN_SMALL_PRINT = 0.74  # of the body's size: the least that a section such as "Methods" is set in
MIN_SECTION_WORDS = 12

_BOX = re.compile(alternatives("pdf", "boxes"), re.IGNORECASE)


@dataclass(slots=True)
class Draft:
    """A paragraph that may yet go on."""

    lines: list[Line]
    item: bool


@dataclass(slots=True)
class Flow:
    typography: Typography
    joiner: Joiner
    heading_types: set[tuple[Face, float]]
    parts: list[Found | Draft] = field(default_factory=list)
    waiting: list[tuple[Block, Found]] = field(default_factory=list)  # headings with no text under them yet
    section_size: float | None = None  # where the section is set in a size of its own

    def add(self, block: Block) -> None:
        short = len(block.lines) <= 4
        heading = as_heading(block, self.joiner.text(block.lines), self.typography) if short else None
        if heading and not self._is_mid_sentence(block, heading):
            self._add_heading(block, heading)
        elif self._is_text(block):
            self._add_text(block)

    def pass_over(self, block: Block) -> None:
        """Take note of a float. Bold lines above its caption or cells label its axes or rows."""
        if not self.waiting:
            return
        above, heading = self.waiting[-1]
        if is_caption(block):
            self.waiting = [head for head in self.waiting if self._is_sure(*head)]
        elif above.page == block.page and abs(block.top - above.bottom) < block.size:
            known = is_named(heading.text) or numbering_level(heading.text)
            self.waiting = self.waiting if known else self.waiting[:-1]

    def _add_heading(self, block: Block, heading: Found) -> None:
        if _BOX.fullmatch(heading.text) and not self.typography.has_size(block):
            return
        self.waiting = self._heads(block)
        self.waiting.append((block, heading))
        if role_of(heading.text) in LEFT_OUT and block.size > 0.85 * self.typography.size:
            self._release()

    def _heads(self, block: Block) -> list[tuple[Block, Found]]:
        """The waiting headings that lead to this block. The others were labels in a figure or a table."""
        chain: list[tuple[Block, Found]] = []
        for above, heading in reversed(self.waiting[-8:]):
            under = above.page == block.page and block.top > above.top
            near = under and block.top - above.bottom < MAX_HEADING_SKIP * self.typography.size
            if near or self._is_sure(above, heading):
                chain.insert(0, (above, heading))
                block = above
        return chain

    def _is_sure(self, block: Block, heading: Found) -> bool:
        """Whether it is a heading even with a figure or the end of the page between it and its text."""
        if block.size < 0.93 * self.typography.size and not block.face.bold and not heading.text.isupper():
            return False
        if is_named(heading.text) or (numbering_level(heading.text) and not self.typography.sets(block)):
            return block.size > 0.85 * self.typography.size
        return any(face == block.face and same_size(size, block.size) for face, size in self.heading_types)

    def _release(self) -> None:
        *upper, lowest = (heading for _, heading in self.waiting)
        self.parts += [*(replace(heading, has_text=False) for heading in upper), lowest]
        self.waiting = []

    def _open(self) -> Draft | None:
        last = self.parts[-1] if self.parts else None
        return last if isinstance(last, Draft) else None

    def _is_mid_sentence(self, block: Block, heading: Found) -> bool:
        """Whether a line in italics or capitals only carries on the sentence above it."""
        draft = self._open()
        if not draft or self.waiting or is_named(heading.text) or not self.typography.has_size(block):
            return False
        last = draft.lines[-1]
        close = last.page == block.page and 0 < block.top - last.baseline < 0.9 * last.size
        return close and not ends_sentence(last.text) and self.typography.fills(last)

    def _is_text(self, block: Block) -> bool:
        typography = self.typography
        if not self._has_text_size(block):
            return False
        draft = self._open()
        last = draft.lines[-1] if draft else None
        unfinished = last is not None and not ends_sentence(last.text)
        follows = last and unfinished and typography.fills(last) and -1 < typography.indent(block) < 3
        # The last words of a paragraph may be anything: "2019).", "n = 12."
        if follows and (block.is_finished or typography.fills(block.lines[0])):
            return True
        if is_formula(block, typography):
            return False
        if len(block.lines) > 2 and block.is_wordy:
            return block.width > 0.4 * typography.measure
        if not -3 < typography.indent(block) < MAX_INDENT:
            return False
        ended = block.is_finished or block.text.endswith((":", ";", ","))
        return ended or typography.fills(block.lines[0]) or _is_item(block) or (unfinished and block.is_wordy)

    def _has_text_size(self, block: Block) -> bool:
        typography = self.typography
        if typography.has_size(block):
            return True
        if block.lines[0].marked:
            return False
        if self.section_size and same_size(block.size, self.section_size):
            return True
        # Some journals set a whole section in small type, which shows in the first text under its heading.
        heads = self._heads(block)
        if not heads or not MIN_SMALL_PRINT < block.size / typography.size < 1.3:
            return False
        above = heads[-1][0]
        under = above.page == block.page and 0 < block.top - above.bottom < 3 * above.size
        prose = block.is_wordy and block.words >= MIN_SECTION_WORDS and block.width > 0.8 * typography.measure
        return under and overlap(above, block) > 0 and prose and any(self._is_sure(*head) for head in heads)

    def _add_text(self, block: Block) -> None:
        self.waiting = self._heads(block)
        draft = self._open()
        if draft and block.text[0].islower() and not ends_sentence(draft.lines[-1].text):
            # No section opens in mid-sentence, so these stood in a figure that the sentence runs round.
            self.waiting = [(above, heading) for above, heading in self.waiting if is_named(heading.text)]
        if self.waiting:
            self.section_size = None if self.typography.has_size(block) else block.size
            self._release()
        elif draft and self._goes_on(draft, block):
            draft.lines += block.lines
            return
        if run_in := run_in_heading(block):
            text, block = run_in
            self.parts.append(Found(text, None))
        self.parts.append(Draft(list(block.lines), item=_is_item(block)))

    def _goes_on(self, draft: Draft, block: Block) -> bool:
        last, first = draft.lines[-1], block.lines[0]
        if not same_size(last.size, block.size) and not first.text[0].islower():
            return False
        if _is_item(block) and (draft.item or not self.typography.fills(last) or not first.text[0].isalnum()):
            return False
        if first.text[0].islower():
            return True
        if not self.typography.fills(last):
            return False
        if not ends_sentence(last.text):
            # What is indented after a colon is a quotation or a list.
            return not last.text.endswith(":") or self.typography.indent(first) < 0.5
        # The full stop of "et al." may end a column. Joined, the text is split where it should be.
        elsewhere = last.page != first.page or first.baseline < last.baseline
        return (
            elsewhere
            and self.typography.indent(first) < 0.5
            and not run_in_heading(block)
            and not _is_item(block)
        )

    def blocks(self) -> list[outline.Block]:
        levels = iter(levels_of([part for part in self.parts if isinstance(part, Found)]))
        return [
            outline.Heading(part.text, next(levels)) if isinstance(part, Found) else self._paragraph(part)
            for part in self.parts
        ]

    def _paragraph(self, draft: Draft) -> outline.Paragraph:
        paragraph = self.joiner.paragraph(draft.lines, item=draft.item)
        bullet = labels.BULLET.match(paragraph.text) if draft.item else None
        return labels.rest_of(paragraph, bullet.end()) if bullet else paragraph


def _is_item(block: Block) -> bool:
    return bool(labels.BULLET.match(block.text))


def _heading_types(
    blocks: list[Block], floats: set[Block], typography: Typography
) -> set[tuple[Face, float]]:
    """The faces and sizes of headings that have running text right under them."""
    return {
        (above.face, above.size)
        for above, block in pairwise(blocks)
        if len(block.lines) > 1 and typography.sets(block) and not {above, block} & floats
        if above.page == block.page and 0 < block.top - above.bottom < MAX_HEADING_SKIP * typography.size
        if as_heading(above, above.text, typography) and not typography.sets(above)
    }


def body_of(
    blocks: list[Block], *, floats: set[Block], typography: Typography, joiner: Joiner
) -> list[outline.Block]:
    flow = Flow(typography, joiner, _heading_types(blocks, floats, typography))
    for block in blocks:
        if block in floats:
            flow.pass_over(block)
        else:
            flow.add(block)
    return flow.blocks()
