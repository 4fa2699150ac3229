r"""LaTeX source as a list of tokens, and a cursor that takes arguments from it.

A token is a string: a command with its backslash, one special character, a parameter such as "#1",
a short stretch of text, PARAGRAPH, or literal text behind the LITERAL mark.
"""

import re

from paper_highlights.reading.words import table, word_set

Tokens = list[str]

PARAGRAPH = "\n\n"
LITERAL = "\x01"
SPECIALS = frozenset({"{", "}", "$", "$$", "^", "_", "&", "~", "[", "]", PARAGRAPH})

_VERBATIM = "|".join(sorted(word_set("latex", "verbatim_environments")))
_TOKEN = re.compile(
    rf"""(?P<text>[^\\{{}}$^_&~\[\]%\#\n]{{1,400}})
    | (?P<verbatim>\\begin\s?\{{(?P<name>(?:{_VERBATIM})\*?)\}}(?s:.*?)(?:\\end\s?\{{(?P=name)\}}|\Z))
    | \\(?:verb\*?|lstinline)(?P<fence>[^\w\s{{\[])(?P<verb>[^\n]{{0,300}}?)(?P=fence)
    | \\(?:url|path|nolinkurl)\{{(?P<url>[^{{}}\s\#][^{{}}\s]{{0,1000}})\}}
    | (?P<href>\\href\{{[^{{}}\s]{{0,1000}}\}})
    | (?P<word>\\[A-Za-z@]{{1,100}})
    | (?P<comment>%[^\n]*(?:\n(?![ \t]*\n)[ \t]*)?)
    | (?P<lines>\n(?:[ \t]*\n)*[ \t]*)
    | \\(?s:.) | \#\#?\d? | \$\$? | .""",
    re.VERBOSE,
)
_ONE_LINE_ARGUMENT = frozenset(
    f"\\{name}" for name in ("title", "label", "begin", "end", "cite", *table("latex", "headings"))
)
_MAX_OPTION_TOKENS = 200


def tokenize(source: str) -> Tokens:
    """Tokens whose braces are balanced, whatever the source's were."""
    tokens: Tokens = []
    line_ends: list[int] = []
    for found in _TOKEN.finditer(source.replace(LITERAL, "")):
        match found.lastgroup:
            case "comment":
                pass
            case "lines":
                line_ends.append(len(tokens))
                tokens.append(PARAGRAPH if found[0].count("\n") > 1 else " ")
            case "verbatim":
                tokens.append(" " if found["name"] == "comment" else PARAGRAPH)
            case "verb" | "url" as kind:
                tokens.append(LITERAL + (found[kind] if kind == "verb" else found[kind].replace("\\", "")))
            case "href":
                tokens += ["\\href", "{", "}"]
            case _:
                tokens.append("\\ " if found[0] == "\\\n" else found[0])
    return _balanced(tokens, frozenset(line_ends))


def _balanced(tokens: Tokens, line_ends: frozenset[int]) -> Tokens:
    """A stray "}" goes. A stray "{" is closed with its paragraph, or with its line if it opens a heading."""
    opened: list[int] = []
    stray = set()
    for at, token in enumerate(tokens):
        if token == "{":
            opened.append(at)
        elif token == "}" and opened:
            opened.pop()
        elif token == "}":
            stray.add(at)
    if not opened and not stray:
        return tokens
    unclosed = frozenset(opened)
    mended: Tokens = []
    owed, by_line_end = 0, False
    for at, token in enumerate(tokens):
        if owed and (token in (PARAGRAPH, "\\section", "\\end") or (by_line_end and at in line_ends)):
            mended += ["}"] * owed
            owed, by_line_end = 0, False
        if at in unclosed:
            owed += 1
            by_line_end |= not _ONE_LINE_ARGUMENT.isdisjoint(tokens[max(at - 2, 0) : at])
        if at not in stray:
            mended.append(token)
    return mended + ["}"] * owed


def is_command(token: str) -> bool:
    return token.startswith("\\")


def plain(tokens: Tokens) -> str:
    """Tokens as they were written, for a name, a key or a path."""
    return "".join(token for token in tokens if token not in ("{", "}")).strip()


class Cursor:
    """Takes tokens from the front. They are kept reversed, so that a macro's body is cheap to put back."""

    def __init__(self, tokens: Tokens) -> None:
        self._rest = tokens[::-1]
        self._absent: dict[str, int] = {}  # closer -> how many tokens are left where a search for it failed

    def __len__(self) -> int:
        return len(self._rest)

    def peek(self) -> str:
        return self._rest[-1] if self._rest else ""

    def take(self) -> str:
        return self._rest.pop() if self._rest else ""

    def put_back(self, tokens: Tokens) -> None:
        self._rest += reversed(tokens)
        self._absent.clear()

    def keep(self, count: int) -> None:
        """Drops tokens from the front until `count` are left."""
        del self._rest[count:]

    def skip_spaces(self) -> None:
        while self._rest and self._rest[-1] != PARAGRAPH and self._rest[-1][0] in " \t":
            if rest := self._rest.pop().lstrip():
                self._rest.append(rest)

    def skip(self, character: str) -> bool:
        """Takes one character of text, if it is next."""
        if not self.peek().startswith(character):
            return False
        if rest := self._rest.pop()[1:]:
            self._rest.append(rest)
        return True

    def opens(self, opener: str) -> bool:
        """Whether `opener` is next, after any spaces. The spaces are taken only if it is."""
        for ahead, token in enumerate(self._rest[:-4:-1]):
            if token == opener:
                self.keep(len(self._rest) - ahead)
                return True
            if token.strip(" \t"):
                break
        return False

    def argument(self) -> Tokens:
        """A group without its braces, or else one command or character."""
        self.skip_spaces()
        if self.peek() in ("", "}", PARAGRAPH):
            return []
        first = self._rest.pop()
        if first != "{":
            if is_command(first) or first[0] in (LITERAL, "#") or len(first) == 1:
                return [first]
            self._rest.append(first[1:])
            return [first[0]]
        group, depth = [], 1
        while self._rest:
            token = self._rest.pop()
            depth += (token == "{") - (token == "}")
            if not depth:
                break
            group.append(token)
        return group

    def option(self) -> Tokens | None:
        """What stands in square brackets, if they are next and are closed soon."""
        if not self.opens("["):
            return None
        depth = 0
        for ahead in range(2, min(len(self._rest), _MAX_OPTION_TOKENS) + 1):
            token = self._rest[-ahead]
            depth += (token == "{") - (token == "}")
            if token == "]" and not depth:
                return self._taken(ahead)[1:-1]
        return None

    def skip_options(self) -> None:
        self.skip("*")
        while self.option() is not None:
            pass

    def until(self, closer: str) -> Tokens | None:
        """The tokens before `closer`, which is taken too. None if the paragraph ends first."""
        if len(self._rest) >= self._absent.get(closer, len(self._rest) + 1):
            return None
        ahead = 1
        while ahead <= len(self._rest) and self._rest[-ahead] != PARAGRAPH:
            if self._rest[-ahead] == closer:
                return self._taken(ahead)[:-1]
            ahead += 1
        self._absent[closer] = len(self._rest) - ahead
        return None

    def environment(self, name: str) -> Tokens | None:
        r"""The tokens before the matching `\end{name}`, which is taken too. None if there is none."""
        if name in self._absent:
            return None
        rest, depth = self._rest, 1
        for at in range(len(rest) - 1, 2, -1):
            if rest[at] in ("\\begin", "\\end") and name in rest[max(at - 3, 0) : at]:
                depth += 1 if rest[at] == "\\begin" else -1
                if not depth:
                    body = self._taken(len(rest) - at)[:-1]
                    self.argument()
                    return body
        self._absent[name] = 0
        return None

    def _taken(self, count: int) -> Tokens:
        taken = self._rest[: -count - 1 : -1]
        del self._rest[-count:]
        return taken
