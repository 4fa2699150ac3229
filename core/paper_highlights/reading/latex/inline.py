"""Commands and inline maths within a paragraph, as Unicode."""

import re
import unicodedata
from functools import cache

from paper_highlights.reading import notation
from paper_highlights.reading.latex import quantities
from paper_highlights.reading.latex.references import References
from paper_highlights.reading.latex.tokens import (
    LITERAL,
    SPECIALS,
    Cursor,
    Tokens,
    is_command,
    plain,
    tokenize,
)
from paper_highlights.reading.words import table, word_set

MAX_NESTING = 25

_LEFT_OUT = {
    name: int(count) for count, names in table("latex", "left_out").items() for name in names.split()
}
_KEPT = {name: tuple(map(int, places.split("/"))) for name, places in table("latex", "kept_argument").items()}
_ACCENTS = table("latex", "accents")
_CITATIONS = word_set("latex", "parenthetical_citations")
_TEXTUAL_CITATIONS = word_set("latex", "textual_citations")
_REFERENCES = word_set("latex", "references")
_NAMED_REFERENCES = word_set("latex", "named_references")
_ACRONYM_USES = word_set("latex", "acronym_uses")
_TEXT_IN_MATHS = ("text", "textrm", "mbox", "textit", "textbf", "textnormal", "textsc", "texttt")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_LENGTH = re.compile(r"\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|cm|mm|in)\b")
_RELATION = re.compile(r"(?<=[^\s(=<>]) ?([=<>≤≥≈≠∈→±×]) ?(?=[^\s=<>])")
_IN_MATHS = str.maketrans({"-": "−", "'": "′", " ": None, "\t": None})
_LIST_COMMA = re.compile(r",(?=[^\W\d])")
_GREEK = re.compile("[Α-ϵ]")
_OPERATOR_NAME = re.compile(r"[a-z]{2,}")


@cache
def _symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs(["advanced-symbols", "latex-base"])
    texts = {spec.macroname: spec.simplify_repl for spec in specs}
    known = {name: text for name, text in texts.items() if isinstance(text, str) and "%" not in text}
    # upgreek, textgreek and amsmath have their own names for the same letters.
    greek = {name: text for name, text in known.items() if _GREEK.fullmatch(text)}
    aliases = {prefix + name: text for name, text in greek.items() for prefix in ("up", "text", "var")}
    return aliases | known | table("latex", "symbols")


class Inline:
    def __init__(self, references: References) -> None:
        self._references = references
        self._depth = 0

    def text(self, tokens: Tokens, *, maths: bool = False) -> str:
        if self._depth > MAX_NESTING:
            return "".join(token for token in tokens if token not in SPECIALS and not is_command(token))
        self._depth += 1
        cursor, pieces = Cursor(tokens), []
        while cursor:
            pieces.append(self.piece(cursor.take(), cursor, maths=maths))
        self._depth -= 1
        return "".join(pieces)

    def formula(self, tokens: Tokens) -> str:
        return _RELATION.sub(r" \1 ", self.text(tokens, maths=True)).strip()

    def piece(self, token: str, cursor: Cursor, *, maths: bool = False) -> str:
        """What one token prints, taking its arguments from the cursor."""
        if is_command(token):
            return self._command(token[1:].strip() or " ", cursor, maths)
        if token.startswith(LITERAL):
            return token[1:]
        if token == "$" and not maths:
            formula = cursor.until("$")
            return "$" if formula is None else self.formula(formula)
        if token in ("^", "_") and maths:
            script = self.text(cursor.argument(), maths=True)
            return (
                notation.superscript(script) if token == "^" else notation.subscript(script, in_formula=True)
            )
        if token in ("{", "}", "$"):
            return ""
        if token == "~" or (token == "&" and maths):
            return " "
        if maths:
            return _LIST_COMMA.sub(", ", token.replace(", ", ",\n").translate(_IN_MATHS))
        return _LIGATURE.sub(lambda ligature: _LIGATURES[ligature[0]], token)

    def _command(self, name: str, cursor: Cursor, maths: bool) -> str:
        def argument(*, maths: bool = maths) -> str:
            return self.text(cursor.argument(), maths=maths)

        if name == "label":
            self._references.label(plain(cursor.argument()))
            return ""
        if name in _LEFT_OUT or name in _KEPT:
            kept, count = _KEPT.get(name) or (0, _LEFT_OUT[name])
            cursor.skip_options()
            # A last argument is left where it is, since a revision's `\textcolor` may hold whole sections.
            arguments = [cursor.argument() for _ in range(count - (kept == count > 0))]
            return self.text(arguments[kept - 1], maths=maths) if 0 < kept < count else ""
        if name in _ACCENTS:
            base = argument()
            if len(base) == 1:
                return unicodedata.normalize("NFC", base + _ACCENTS[name])
            return base or name * (name in "~^")
        if name in quantities.COMMANDS:
            return quantities.quantity(name, cursor, self.text)
        if (pointer := self._pointer(name, cursor)) is not None:
            return pointer
        match name:
            case "(":
                return self.formula(cursor.until("\\)") or [])
            case "ensuremath":
                return self.formula(cursor.argument())
            case "textsuperscript":
                return notation.raised_text(argument())
            case "textsubscript":
                return notation.subscript(argument())
            case "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac":
                return notation.fraction(argument(), argument())
            case "sqrt":
                degree = self.text(cursor.option() or [], maths=True)
                return notation.root(argument(), degree)
            case "enquote" | "say":
                return f"“{argument()}”"
            case "begin" | "end":
                cursor.argument()
                return " "
            case "left" | "right":
                cursor.skip(".")
                return ""
            case _ if name in _TEXT_IN_MATHS and maths:
                return argument(maths=False)
        return self._symbol(name, cursor, maths)

    @staticmethod
    def _symbol(name: str, cursor: Cursor, maths: bool) -> str:
        symbol = _symbols().get(name)
        if name == "\\" or (symbol is None and not maths and cursor.peek() == "["):
            cursor.skip_options()
        if symbol is None:
            # `\vskip 2mm` and `\parindent=0pt` take a length without braces.
            if (
                not maths
                and ("skip" in name or cursor.peek().startswith("="))
                and (length := _LENGTH.match(cursor.peek()))
            ):
                cursor.put_back([cursor.take()[length.end() :] or " "])
            return ""
        if maths and _OPERATOR_NAME.fullmatch(symbol):
            return f" {symbol}" if cursor.peek().lstrip()[:1] in ("(", "_", "^") else f" {symbol} "
        # `Stra\ss e` is one word. After `\LaTeX` or `\dots` the author means the space, whatever TeX does.
        if not maths and name.isalpha() and len(name) <= 2 and symbol.isalpha() and len(symbol) == 1:
            cursor.skip_spaces()
        return symbol

    def _pointer(self, name: str, cursor: Cursor) -> str | None:
        """A citation, a cross-reference or an acronym."""
        references = self._references
        if name in ("newacronym", "acro", "acrodef", "newacro"):
            cursor.skip_options()
            key = plain(cursor.argument())
            short = cursor.argument() if name == "newacronym" else cursor.option() or [key]
            references.acronyms[key] = (self.text(short)[:100], self.text(cursor.argument())[:200])
            return ""
        cites = (
            name in _CITATIONS or name in _TEXTUAL_CITATIONS or name.startswith(("citeauthor", "citeyear"))
        )
        if not (cites or name in _REFERENCES or name in _NAMED_REFERENCES or name in _ACRONYM_USES):
            return None
        cursor.skip_options()
        keys = [key.strip() for key in plain(cursor.argument()).split(",")]
        if name in _ACRONYM_USES:
            acronym, spelled = references.acronyms.get(keys[0], (keys[0], keys[0]))
            text = spelled if "long" in name or name.startswith("acl") else acronym
            return text + "s" * name.endswith(("pl", "p"))
        if not cites:
            text = " and ".join(references.pending(key, named=name in _NAMED_REFERENCES) for key in keys)
            return f"({text})" if name == "eqref" else text
        if name in _CITATIONS or name == "citeyear":
            return f" {references.citation(keys)}"
        authors = self.text(tokenize(references.authors(keys[0]) or ""))
        return (
            authors
            if authors and name == "citeauthor"
            else f"{authors or 'Ref.'} {references.citation(keys)}"
        )
