"""Articles in JATS, Elsevier's full-text XML and GROBID's TEI.

The three differ in where their front matter stands. Their bodies are alike enough for one walk.
"""

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading.headings import Role, role_of
from paper_highlights.reading.outline import Heading, Outline, Paragraph
from paper_highlights.reading.safe_xml import Element, attribute, child, children, descendants, parse, tag_of
from paper_highlights.reading.words import word_set
from paper_highlights.reading.xml.walk import blocks_in, heading_of, text_of

_MAIN_ABSTRACT_TYPES = word_set("xml", "main_abstract_types")
_ARTICLES = ("article", "converted-article", "simple-article", "chapter", "TEI")
_OTHER_KEYWORDS = ("abr", "abbreviations", "msc", "pacs", "jel")
_SEVERAL = "The file holds several articles. Only the first was read."


def read_xml(data: bytes, *, name: str) -> Outline:
    root = parse(data, name=name)
    if tag_of(root) in ("wordDocument", "package", "document"):
        raise UnreadableManuscript(f"{name} is not an article in XML. Open it and save it as .docx.")
    # An API's response or an article set wraps the article in elements of its own.
    articles = list(descendants(root, *_ARTICLES))
    if articles:
        read = (
            _tei if tag_of(articles[0]) == "TEI" else _jats if children(articles[0], "front") else _elsevier
        )
        outline = read(articles[0])
    elif (summary := child(root, "coredata")) is not None:
        outline = _elsevier_summary(summary)
    else:
        raise UnreadableManuscript(
            f"{name} is XML, but not JATS, Elsevier or TEI. Use the paper's PDF or Word file instead."
        )
    outline.marks_abstract = True
    if len(articles) > 1:
        outline.warnings.append(_SEVERAL)
    return outline


def _jats(article: Element) -> Outline:
    meta = child(article, "front", "article-meta")
    outline = Outline(title=text_of(child(meta, "title-group", "article-title")))
    _add_abstracts(outline, children(meta, "abstract"))
    _add_keywords(outline, children(meta, "kwd-group"), "kwd")
    _add_body(outline, child(article, "body"))
    _add_boxed_highlights(outline, article)
    return outline


def _elsevier(article: Element) -> Outline:
    head = next(iter(children(article, "head", "simple-head")), article)
    outline = Outline(title=text_of(child(head, "title")))
    _add_abstracts(outline, children(head, "abstract"))
    _add_keywords(outline, children(head, "keywords"), "keyword")
    _add_body(outline, child(article, "body"))
    return outline


def _elsevier_summary(summary: Element) -> Outline:
    """All that Elsevier's API gives for an article that the caller may not read in full."""
    return Outline(
        title=text_of(child(summary, "title")),
        abstract=[Paragraph(text_of(child(summary, "description")).removeprefix("Abstract "))],
        keywords=[text_of(subject) for subject in children(summary, "subject")],
        warnings=["The file holds the article's abstract but not its full text."],
    )


def _tei(article: Element) -> Outline:
    header = child(article, "teiHeader")
    outline = Outline(title=text_of(child(header, "fileDesc", "titleStmt", "title")))
    _add_abstracts(outline, children(child(header, "profileDesc"), "abstract"))
    _add_keywords(outline, list(descendants(header, "keywords")), "term")
    _add_body(outline, child(article, "text", "body"))
    return outline


def _add_body(outline: Outline, body: Element | None) -> None:
    if body is not None:
        outline.blocks += blocks_in(body)


def _add_abstracts(outline: Outline, abstracts: list[Element]) -> None:
    candidates = []
    for abstract in abstracts:
        kind = (abstract.get("abstract-type") or abstract.get("class") or "").lower()
        role = role_of(text_of(heading_of(abstract)))
        if "highlights" in kind or "key-points" in kind or role is Role.HIGHLIGHTS:
            outline.highlights = outline.highlights or _bullets(abstract)
            continue
        for part in children(abstract, "sec", "abstract-sec", "div"):
            if role_of(text_of(heading_of(part))) is Role.HIGHLIGHTS:
                outline.highlights = outline.highlights or _bullets(part)
                part.clear()
        named = role in (Role.ABSTRACT, Role.SUMMARY)
        if (
            kind in _MAIN_ABSTRACT_TYPES
            or (kind != "graphical" and named)
            or (not kind and role is Role.BODY)
        ):
            foreign = not (attribute(abstract, "lang") or "en").startswith("en")
            candidates.append(((foreign, bool(kind) and kind not in _MAIN_ABSTRACT_TYPES), abstract))
    for _, abstract in sorted(candidates, key=lambda candidate: candidate[0]):
        outline.abstract = outline.abstract or _abstract_paragraphs(abstract)


def _abstract_paragraphs(abstract: Element) -> list[Paragraph]:
    """Without its subheadings, and without parts such as "Funding" or "Graphical abstract"."""
    paragraphs = []
    wanted = True
    for block in blocks_in(abstract):
        if isinstance(block, Heading):
            wanted = role_of(block.text) in (Role.BODY, Role.ABSTRACT, Role.SUMMARY)
        elif wanted:
            paragraphs.append(block)
    return paragraphs


def _bullets(element: Element) -> list[str]:
    paragraphs = [block for block in blocks_in(element) if isinstance(block, Paragraph)]
    texts = [paragraph.text for paragraph in paragraphs if paragraph.item] or [p.text for p in paragraphs]
    # Older Elsevier articles run all the bullets together in one paragraph.
    return [bullet for text in texts for bullet in text.replace("►", "•").split("•")]


def _add_boxed_highlights(outline: Outline, article: Element) -> None:
    for box in descendants(article, "boxed-text"):
        labelled = (box, *children(box, "caption", "sec"))
        if not outline.highlights and any(
            role_of(text_of(heading_of(e))) is Role.HIGHLIGHTS for e in labelled
        ):
            outline.highlights = _bullets(box)


def _add_keywords(outline: Outline, groups: list[Element], tag: str) -> None:
    for group in groups:
        kind = (group.get("kwd-group-type") or group.get("class") or "").lower()
        if kind not in _OTHER_KEYWORDS and role_of(text_of(heading_of(group))) is not Role.BACK_MATTER:
            outline.keywords = outline.keywords or [text_of(keyword) for keyword in descendants(group, tag)]
