"""What Pandoc, Quarto and R Markdown add to CommonMark."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from paper_highlights.reading import notation
from paper_highlights.reading.latex.references import References

COMPUTED = "[value]"

_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^`]*")
_DIV = re.compile(r"\s*:{3,}(.*)")
_HIDDEN_DIV = re.compile(r"#(?:fig|tbl|lst|refs)\b|\.(?:content-)?hidden|\.column-margin|\.aside|\.cell\b")
_NOTE = re.compile(r"\[\^[^\]]{1,100}\]:")
_ENVIRONMENT = re.compile(r"\s*\\begin\{([\w*]{1,40})\}")
_TIGHT_HEADING = re.compile(r"#{2,6}(?=[A-Z])")
_CROSS_REFERENCES = {"fig": "Figure", "tbl": "Table", "tab": "Table", "sec": "Section", "eq": "Equation"}

_KEY = r"@[\w{](?:[\w{}]|[:./+?=&#%-]+(?=\w)){0,200}"
_INLINE = re.compile(
    rf"""(?P<code>`(?:r\ |\{{(?:r|python|julia)\}})[^`]{{1,500}}`)
    | \$(?P<maths>[^\s$](?:[^$]{{0,500}}?[^\s$\\])?)\$(?!\d)
    | (?P<unseen> \$\$[^$]{{0,2000}}\$\$ | \[\^[^\]]{{1,100}}\]
        | \^\[(?:[^\[\]]|\[[^\[\]]{{0,300}}\]){{0,1500}}\]
        | \{{\{{[^{{}}]{{0,300}}\}}\}}
        | \\(?:newpage|clearpage|pagebreak|noindent|label\{{[^{{}}]{{0,100}}\}}) )
    | \[?\\?@(?:ref\()?(?P<target>(?i:fig|tbl|tab|sec|eq))[-:][\w:-]{{1,100}}(?:(?<=\w)\))?
    | \[(?P<cited>(?:[^\[\]@]{{0,100}}[\s-])?@[^\[\]]{{1,2000}})\](?![(\[])
    | \\cite[pt]?\{{(?P<keys>[^{{}}]{{1,500}})\}}
    | (?<![\w/])(?P<named>{_KEY})
    | (?P<span>\[(?=[^\[\]]{{1,1000}}\]\{{) | \]\{{[^{{}}]{{0,300}}\}})
    | \^(?P<raised>[^\s^\[]{{1,20}})\^
    | (?<!~)~(?P<lowered>[\w.,+-]{{1,20}})~(?!~)""",
    re.VERBOSE,
)


def without_pandoc_blocks(text: str) -> str:
    """Without code, comments, footnotes, display maths, raw LaTeX, figures, and the fences of other divs."""
    kept: list[str] = []
    closer: Callable[[str], bool] | None = None
    hidden: list[bool] = []  # for each open div
    for line in _without_comments(text).split("\n"):
        if closer:
            if not closer(line):
                continue
            # Text may follow a formula's closing "$$" on its line, and a heading ends what was never closed.
            closer, line = None, line if line.startswith("#") else line.partition("$$")[2].lstrip()
        elif div := _DIV.fullmatch(line):
            if attributes := div[1].strip(": "):
                hidden.append(hidden[-1:] == [True] or bool(_HIDDEN_DIV.search(attributes)))
            else:
                del hidden[-1:]
            line = ""
        elif closer := _closer(line):
            line = ""
        if hidden[-1:] == [True]:
            line = ""
        kept.append(_TIGHT_HEADING.sub(r"\g<0> ", line, count=1) if line.startswith("##") else line)
    return "\n".join(kept)


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    return first + "".join(piece.partition("-->")[2] if "-->" in piece else piece for piece in rest)


def _closer(line: str) -> Callable[[str], bool] | None:
    """If the line opens a block that is left out, the test for that block's last line."""
    if fence := _FENCE.fullmatch(line):
        return lambda later: later.strip().startswith(fence[1]) and not later.strip().strip(fence[1][0])
    if (environment := _ENVIRONMENT.match(line)) and (end := f"\\end{{{environment[1]}}}") not in line:
        return lambda later: end in later or later.startswith("#")
    if line.lstrip().startswith("$$") and line.count("$$") == 1:
        return lambda later: "$$" in later or later.startswith("#")
    if _NOTE.match(line):
        return lambda later: not later.strip()
    return None


def add_pandoc_rules(parser: MarkdownIt) -> MarkdownIt:
    parser.inline.ruler.after("text", "pandoc", _inline_rule)
    return parser


def _inline_rule(state: StateInline, silent: bool) -> bool:
    found = _INLINE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        references = state.env.get("citations") or state.env.setdefault("citations", References())
        state.push("literal", "", 0).content = _printed(
            found, references, state.src[max(state.pos - 12, 0) : state.pos]
        )
    bracketed_target = (
        found["target"] and found[0].startswith("[") and state.src[found.end() : found.end() + 1] == "]"
    )
    state.pos = found.end() + bool(bracketed_target)
    return True


def _printed(found: re.Match[str], references: References, before: str) -> str:
    text = found[found.lastgroup or 0]
    match found.lastgroup:
        case "code":
            return COMPUTED
        case "maths":
            from paper_highlights.reading.latex import formula_text

            return formula_text(text)
        case "target":
            # Bookdown and Manubot authors write the word themselves; Quarto supplies it.
            word = _CROSS_REFERENCES[text.lower()]
            number = references.numbered(word, found[0].lstrip("[\\"))
            return number if word[:2].lower() in "".join(before.lower().split()[-1:]) else f"{word} {number}"
        case "cited":
            return references.citation(re.findall(_KEY, text))
        case "keys":
            return references.citation(text.split(","))
        case "named":
            return f"Ref. {references.citation([text])}"
        case "raised":
            return notation.raised_text(text)
        case "lowered":
            return notation.subscript(text)
    return ""
