"""Expanded LaTeX as an outline: front matter, headings, paragraphs and lists."""

from dataclasses import replace

from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, is_named
from paper_highlights.reading.latex.inline import MAX_NESTING, Inline
from paper_highlights.reading.latex.references import References
from paper_highlights.reading.latex.tokens import PARAGRAPH, Cursor, Tokens, plain
from paper_highlights.reading.notation import tidy
from paper_highlights.reading.outline import Block, Heading, Outline, Paragraph
from paper_highlights.reading.words import table, word_set

_HEADINGS = {f"\\{name}": int(level) for name, level in table("latex", "headings").items()}
_DISPLAYS = word_set("latex", "display_environments")
_FLOATS = word_set("latex", "float_environments")
_LISTS = word_set("latex", "list_environments")
_KEYWORD_ENVIRONMENTS = word_set("latex", "keyword_environments")
_HIGHLIGHT_ENVIRONMENTS = word_set("latex", "highlight_environments")
_ENVIRONMENT_ARGUMENTS = table("latex", "environment_arguments")
_SECTION_LEVEL = _HEADINGS["\\section"]
_TITLES = ("\\title", "\\Title", "\\icmltitle", "\\TITLE", "\\articletitle")
_LARGE_TYPE = ("\\large", "\\Large", "\\LARGE", "\\huge", "\\Huge")
_ABSTRACTS = ("\\abstract", "\\Abstract", "\\ABSTRACT")
_KEYWORDS = ("\\keywords", "\\keyword", "\\Keywords", "\\KEYWORDS", "\\kwd")
_CLASSIFICATIONS = ("\\PACS", "\\MSC", "\\JEL")
_ENDINGS = {
    "\\appendix": "Appendix",
    "\\appendices": "Appendix",
    "\\bibliography": "References",
    "\\printbibliography": "References",
}
_COUNTED = {
    "figure": "Figure",
    "table": "Table",
    "algorithm": "Algorithm",
    "equation": "Equation",
    "align": "Equation",
    "eqnarray": "Equation",
}
_THEOREMS = ("theorem", "lemma", "proposition", "corollary", "definition")


class Document:
    def __init__(self, references: References) -> None:
        self._outline = Outline()
        self._references = references
        self._inline = Inline(references)
        self._blocks: list[Block] = []
        self._pieces: list[str] = []
        self._lists = 0
        self._nesting = 0
        self._begun = False

    def read(self, tokens: Tokens) -> Outline:
        outline, resolved = self._outline, self._references.resolved
        blocks = self._blocks_of(tokens)
        outline.blocks = [replace(block, text=resolved(block.text)) for block in blocks]
        outline.abstract = [replace(block, text=resolved(block.text)) for block in outline.abstract]
        outline.highlights = list(map(resolved, outline.highlights))
        return outline

    def _blocks_of(self, tokens: Tokens) -> list[Block]:
        if self._nesting > MAX_NESTING:
            return []
        outer = self._blocks, self._pieces, self._lists
        self._blocks, self._pieces, self._lists = [], [], 0
        self._nesting += 1
        cursor = Cursor(tokens)
        while cursor:
            self._step(cursor.take(), cursor)
        self._end_paragraph()
        self._nesting -= 1
        blocks = self._blocks
        self._blocks, self._pieces, self._lists = outer
        return blocks

    def _step(self, token: str, cursor: Cursor) -> None:
        if token in (PARAGRAPH, "\\par"):
            self._end_paragraph()
        elif token == "\\item":
            self._end_paragraph()
            cursor.option()
        elif token in ("$$", "\\["):
            cursor.until("$$" if token == "$$" else "\\]")
            self._end_paragraph()
        elif token in _HEADINGS:
            self._heading(_HEADINGS[token], cursor)
        elif token == "\\textbf" and not self._lists and not any(map(str.strip, self._pieces[:20])):
            self._bold_lead(cursor)
        elif token == "\\begin":
            self._begin(plain(cursor.argument()), cursor)
        elif token == "\\end":
            self._end(plain(cursor.argument()), cursor)
        elif token in _ENDINGS:
            self._inline.piece(token, cursor)
            self._end_paragraph()
            self._blocks.append(Heading(_ENDINGS[token]))
        elif token in ("\\acknowledgments", "\\acknowledgements", "\\ack") and not cursor.opens("{"):
            self._end_paragraph()
            self._blocks.append(Heading("Acknowledgements", _SECTION_LEVEL))
        elif not self._front_matter(token, cursor):
            self._pieces.append(self._inline.piece(token, cursor))

    def _front_matter(self, token: str, cursor: Cursor) -> bool:
        outline = self._outline
        if token in _TITLES:
            mode = plain(cursor.option() or [])
            title = tidy(self._inline.text(cursor.argument()))
            # The cas classes give subtitles and translations as further titles.
            if not (outline.title and "mode" in mode):
                outline.title = title
        elif token in _ABSTRACTS and cursor.opens("{"):
            self._abstract(cursor.argument())
        elif token in _KEYWORDS:
            cursor.skip_options()
            self._keywords(cursor.argument())
        elif token == "\\highlights" and cursor.opens("{"):
            self._highlights(cursor.argument())
        elif token in _LARGE_TYPE and self._begun and not outline.title and not self._blocks:
            self._title_set_by_hand(cursor)
        elif token == "\\twocolumn":
            cursor.skip("[")  # The title block follows, and is no option to be dropped.
        elif token == "\\maketitle":
            self._drop_title_page()
        else:
            return False
        return True

    def _title_set_by_hand(self, cursor: Cursor) -> None:
        r"""`{\Large ...}` at the top of a paper that has no `\title`."""
        tokens: Tokens = []
        depth = 0
        while cursor.peek() not in ("", PARAGRAPH, "\\end", "\\par") and (depth or cursor.peek() != "}"):
            tokens.append(cursor.take())
            depth += (tokens[-1] == "{") - (tokens[-1] == "}")
        if cursor.peek() != "}" and "\\\\" in tokens:
            tokens = tokens[: tokens.index("\\\\")]  # The authors stand on the next line.
        text = tidy(self._inline.text(tokens))
        if is_named(text):
            self._blocks.append(Heading(text, _SECTION_LEVEL))
        else:
            self._outline.title = text

    def _drop_title_page(self) -> None:
        """What the class's own commands for authors and journals left behind is not text."""
        self._end_paragraph()
        if not any(isinstance(block, Heading) for block in self._blocks[:100]):
            self._blocks.clear()

    def _abstract(self, tokens: Tokens) -> None:
        paragraphs = []
        for block in self._blocks_of(tokens):
            label = labels.run_in_label(block.text)
            if label and label[0] is Role.KEYWORDS:
                self._outline.keywords += labels.split_keywords(block.text[label[1] :])
            elif isinstance(block, Paragraph):
                paragraphs.append(block)
        self._outline.abstract = self._outline.abstract or paragraphs

    def _keywords(self, tokens: Tokens) -> None:
        end = next((at for at, token in enumerate(tokens) if token in _CLASSIFICATIONS), len(tokens))
        text = self._inline.text([";" if token in ("\\and", "\\\\") else token for token in tokens[:end]])
        self._outline.keywords += labels.split_keywords(tidy(text))

    def _highlights(self, tokens: Tokens) -> None:
        self._outline.highlights = self._outline.highlights or [
            block.text for block in self._blocks_of(tokens)
        ]

    def _heading(self, level: int, cursor: Cursor) -> None:
        self._end_paragraph()
        cursor.skip_spaces()
        if not cursor.skip("*"):
            self._references.count_section(level)
        cursor.option()
        self._blocks.append(Heading(tidy(self._inline.text(cursor.argument())), level))

    def _bold_lead(self, cursor: Cursor) -> None:
        """Bold words that open a paragraph are a minor heading if they stand alone on their line."""
        written = self._inline.text(cursor.argument())
        text = tidy(written)
        alone = cursor.opens(PARAGRAPH) or cursor.opens("\\\\")
        if alone and not is_named(text) and not text.endswith(".") and self._nesting == 1:
            self._blocks.append(Heading(text, _HEADINGS["\\paragraph"]))
        else:
            self._pieces.append(written)
            if alone:
                self._end_paragraph()

    def _begin(self, name: str, cursor: Cursor) -> None:
        kind = name.rstrip("*")
        if kind in _DISPLAYS or kind in _FLOATS:
            self._leave_out(name, cursor)
            return
        if kind == "math":
            self._pieces.append(self._inline.formula(cursor.environment(name) or []))
            return
        self._end_paragraph()
        cursor.skip_options()
        for _ in range(int(_ENVIRONMENT_ARGUMENTS.get(kind, 0))):
            cursor.argument()
        if kind == "document" and not self._begun:
            self._begun = True
            self._blocks.clear()
        elif kind in _LISTS:
            self._lists += 1
        elif kind in _THEOREMS:
            self._references.count(kind.capitalize())
        elif kind == "abstract":
            self._abstract(cursor.environment(name) or cursor.until(PARAGRAPH) or [])
        elif kind in _KEYWORD_ENVIRONMENTS:
            self._keywords(cursor.environment(name) or [])
        elif kind in _HIGHLIGHT_ENVIRONMENTS:
            self._highlights(cursor.environment(name) or [])

    def _leave_out(self, name: str, cursor: Cursor) -> None:
        kind = name.rstrip("*")
        body = cursor.environment(name)
        if body is None:
            while cursor.peek() not in ("", PARAGRAPH, *_HEADINGS):
                cursor.take()
            return
        counted = _COUNTED.get(kind.removeprefix("sideways").removeprefix("wrap"))
        if counted and (kind in _FLOATS or kind == name):
            self._references.count(counted)
        for at, token in enumerate(body):
            if token == "\\label":
                self._references.label(plain(Cursor(body[at + 1 : at + 20]).argument()))
        if kind in _DISPLAYS:
            self._end_paragraph()

    def _end(self, name: str, cursor: Cursor) -> None:
        self._end_paragraph()
        if name == "document":
            cursor.keep(0)
        elif name == "frontmatter":
            self._drop_title_page()
        elif name.rstrip("*") in _LISTS:
            self._lists = max(self._lists - 1, 0)

    def _end_paragraph(self) -> None:
        text = tidy("".join(self._pieces))
        self._pieces = []
        if not text:
            return
        # `\noindent\textbf{Highlights}` on a line of its own is a heading.
        named = not self._lists and not text.endswith(".") and is_named(text)
        self._blocks.append(Heading(text, _SECTION_LEVEL) if named else Paragraph(text, item=self._lists > 0))
