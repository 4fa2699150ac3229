"""Threads the body's blocks into headings and paragraphs, across columns, pages, figures and footnotes."""

from dataclasses import dataclass

from paper_highlights.reading import labels, outline
from paper_highlights.reading.headings import LEFT_OUT, role_of
from paper_highlights.reading.pdf.floats import is_formula
from paper_highlights.reading.pdf.headings import Found, is_box, is_named, run_in_heading
from paper_highlights.reading.pdf.joining import Joiner
from paper_highlights.reading.pdf.labelled import is_passage
from paper_highlights.reading.pdf.levels import levels_of
from paper_highlights.reading.pdf.page import Block, Line, ends_sentence, is_sign, overlap, same_size
from paper_highlights.reading.pdf.pending import PendingHeadings
from paper_highlights.reading.pdf.typography import Typography

MAX_INDENT = 7.0  # ems
MIN_INDENT = 0.5
SECTION_SIZES = (0.74, 1.3)  # of the body's size: what a section such as "Methods" may be set in
MIN_SECTION_WORDS = 12
MIN_LEAD_IN_WORDS = 7  # of a line that stops short of a displayed equation


@dataclass(slots=True)
class Draft:
    """A paragraph that may yet go on."""

    lines: list[Line]
    item: bool
    displayed: bool = False  # whether an equation followed its last line

    @property
    def last(self) -> Line:
        return self.lines[-1]

    @property
    def is_unfinished(self) -> bool:
        return not ends_sentence(self.last.text) and not self.last.text.endswith(":")

    def touches(self, block: Block) -> bool:
        """Whether the block starts where the paragraph's next line would."""
        usual = self.last.baseline - self.lines[-2].baseline if len(self.lines) > 1 else 0
        pitch = block.lines[0].baseline - self.last.baseline
        return self.last.page == block.page and 0 < pitch < max(1.1 * usual, 1.6 * self.last.size)


class Flow:
    def __init__(self, typography: Typography, pending: PendingHeadings) -> None:
        self.typography = typography
        self.pending = pending
        self.parts: list[Found | Draft] = []
        self.section_size: float | None = None  # where the section is set in a size of its own

    @property
    def draft(self) -> Draft | None:
        last = self.parts[-1] if self.parts else None
        return last if isinstance(last, Draft) else None

    def add(self, block: Block) -> None:
        heading = self.pending.heading_of(block)
        if heading and not self._is_mid_sentence(block, heading):
            self.pending.add(block, heading)
            # Back matter is often in small type, which is never taken for text. Its heading must still count.
            is_back_matter = role_of(heading.text) in LEFT_OUT and not is_box(heading.text)
            if is_back_matter and block.size > 0.85 * self.typography.size:
                self.parts += self.pending.release()
        elif self._has_text_type(block) and self._has_text_shape(block):
            self._add_text(block)
        else:
            self._note_equation(block)

    def pass_over(self, block: Block) -> None:
        """Take note of a float. An equation beside its number looks like the cell of a table."""
        self.pending.pass_over(block)
        self._note_equation(block)

    def _note_equation(self, block: Block) -> None:
        if (draft := self.draft) and draft.last.page == block.page and is_formula(block, self.typography):
            draft.displayed |= 0 < block.top - draft.last.baseline < 3 * draft.last.size

    def _is_mid_sentence(self, block: Block, heading: Found) -> bool:
        """Whether a line in italics or capitals only carries on the sentence above it."""
        draft = self.draft
        if not draft or is_named(heading.text) or not self.typography.has_size(block):
            return False
        return draft.is_unfinished and draft.touches(block) and self.typography.fills(draft.last)

    def _has_text_type(self, block: Block) -> bool:
        typography, draft = self.typography, self.draft
        heads = self.pending.above(block)
        if heads and is_box(heads[-1].found.text):
            return typography.sets(block) and is_passage(block)
        if typography.sets(block):
            return True
        if typography.has_size(block) or (self.section_size and same_size(block.size, self.section_size)):
            # A sidebar or a table in the size of the text, but in another face, may interrupt a sentence.
            interrupts = draft and not heads and draft.is_unfinished and not draft.touches(block)
            return not (draft and interrupts and block.face != draft.last.face and block.text[0].isupper())
        # Some journals set a whole section in small type, which shows in the first text under its heading.
        if not heads or not SECTION_SIZES[0] < block.size / typography.size < SECTION_SIZES[1]:
            return False
        above = heads[-1].block
        under = above.page == block.page and 0 < block.top - above.bottom < 3 * above.size
        prose = block.is_wordy and block.words >= MIN_SECTION_WORDS and block.width > 0.8 * typography.measure
        return under and overlap(above, block) > 0 and prose and any(head.is_sure for head in heads)

    def _has_text_shape(self, block: Block) -> bool:
        typography, draft = self.typography, self.draft
        fills, indent = typography.fills(block.lines[0]), typography.indent(block)
        unfinished = draft is not None and draft.is_unfinished
        # The last words of a paragraph may be anything: "2019).", "n = 12."
        if draft and unfinished and typography.fills(draft.last) and -1 < indent < 3:
            return block.is_finished or fills or block.is_wordy
        # The tail of a table's cell at the top of a page carries on no sentence.
        stray = block.text[0].islower() and len(block.lines) == 1 and not fills and not _is_item(block)
        if is_formula(block, typography) or (
            stray and draft and ends_sentence(draft.last.text) and indent > 3
        ):
            return False
        if len(block.lines) > 2 and block.is_wordy:
            return block.width > 0.4 * typography.measure
        ended = block.is_finished or block.text.endswith((":", ";", ","))
        leads_on = block.is_wordy and (unfinished or block.words >= MIN_LEAD_IN_WORDS)
        looks_so = ended or fills or leads_on or _is_item(block)
        return looks_so and -3 < indent < MAX_INDENT

    def _add_text(self, block: Block) -> None:
        draft = self.draft
        mid_sentence = draft is not None and draft.is_unfinished and block.text[0].islower()
        self.pending.keep_above(block, mid_sentence=mid_sentence)
        if headings := self.pending.release():
            self.section_size = None if self.typography.has_size(block) else block.size
            self.parts += headings
        elif draft and self._goes_on(draft, block):
            draft.lines += block.lines
            draft.displayed = False
            return
        if run_in := run_in_heading(block):
            text, block = run_in
            self.parts.append(Found(text, None))
        self.parts.append(Draft(list(block.lines), item=_is_item(block)))

    def _goes_on(self, draft: Draft, block: Block) -> bool:
        last, first = draft.last, block.lines[0]
        fills, flush = self.typography.fills(last), self.typography.indent(first) < MIN_INDENT
        if _is_item(block):
            # "(ii)" may be the next item of a list, or just where a sentence that counts its parts wraps.
            wrapped = draft.is_unfinished or (flush and first.text[0] == "(" and not ends_sentence(last.text))
            return wrapped and fills and not draft.item and not is_sign(first.text[0])
        elsewhere = last.page != first.page or first.baseline < last.baseline
        if draft.displayed and not elsewhere and not draft.touches(block):
            return False  # as in every format, a displayed equation ends a sentence
        if first.text[0].islower() or (draft.is_unfinished and not first.text[0].isupper()):
            return True
        if not fills or draft.displayed or not same_size(last.size, block.size):
            return False
        if draft.is_unfinished:
            return True
        # A full stop at the end of a column may be an abbreviation's. Joined, the text is split where it
        # should be. What is indented, though, is a new paragraph or a quotation.
        after_colon = last.text.endswith(":") and draft.touches(block)
        return (elsewhere or after_colon) and flush and not run_in_heading(block)


def _is_item(block: Block) -> bool:
    return bool(labels.BULLET.match(block.text))


def _paragraph(draft: Draft, joiner: Joiner) -> outline.Paragraph:
    paragraph = joiner.paragraph(draft.lines, item=draft.item)
    bullet = labels.BULLET.match(paragraph.text) if draft.item else None
    return labels.rest_of(paragraph, bullet.end()) if bullet else paragraph


def body_of(
    blocks: list[Block], *, floats: set[Block], typography: Typography, joiner: Joiner
) -> list[outline.Block]:
    pending = PendingHeadings(blocks, floats=floats, typography=typography, joiner=joiner)
    flow = Flow(typography, pending)
    for block in blocks:
        if block in floats:
            flow.pass_over(block)
        else:
            flow.add(block)
    levels = iter(levels_of([part for part in flow.parts if isinstance(part, Found)]))
    return [
        outline.Heading(part.text, next(levels)) if isinstance(part, Found) else _paragraph(part, joiner)
        for part in flow.parts
    ]
