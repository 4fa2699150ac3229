"""Expanding macros, conditionals and included files. Nothing is executed, and all is bounded."""

from dataclasses import dataclass

from paper_highlights.reading import limits
from paper_highlights.reading.latex.project import Project
from paper_highlights.reading.latex.tokens import PARAGRAPH, Cursor, Tokens, is_command, plain, tokenize
from paper_highlights.reading.words import table, word_set

_PROTECTED = frozenset(
    f"\\{name}"
    for names in (
        table("latex", "headings"),
        *(word_set("latex", key) for key in ("protected", "parenthetical_citations", "textual_citations")),
    )
    for name in names
)
_PROTECTED_ENVIRONMENTS = frozenset({"abstract", "document"}).union(
    *(
        word_set("latex", f"{kind}_environments")
        for kind in ("display", "float", "keyword", "highlight", "list")
    )
)
_INCLUDES = frozenset(f"\\{name}" for name in word_set("latex", "includes"))
_TWO_PART_INCLUDES = ("\\import", "\\subimport", "\\inputfrom", "\\includefrom")
_NEW_COMMANDS = (
    "\\newcommand",
    "\\renewcommand",
    "\\providecommand",
    "\\DeclareRobustCommand",
    "\\DeclareMathOperator",
    "\\DeclareSIUnit",
)
_DOCUMENT_COMMANDS = ("\\NewDocumentCommand", "\\RenewDocumentCommand", "\\DeclareDocumentCommand")
_DEFS = ("\\def", "\\gdef", "\\edef", "\\xdef")
_TESTS = frozenset(
    {
        "\\if",
        "\\ifx",
        "\\ifdefined",
        "\\ifnum",
        "\\ifdim",
        "\\ifmmode",
        "\\ifpdf",
        "\\ifcsname",
        "\\ifCLASSOPTIONcompsoc",
    }
)
_END_OF_FILE = "\\end of file"
_MAX_PARAMETERS = 9
_MAX_OPEN_FILES = 30
# What one use of a macro may grow to, beyond a few copies of its arguments, before it is taken to be endless.
_MAX_EXPANSION = 50_000


@dataclass(frozen=True, slots=True)
class Macro:
    body: Tokens
    parameters: int = 0
    default: Tokens | None = None  # of the first parameter, which is then optional


@dataclass(slots=True)
class _Use:
    """The outermost macro that is being expanded, and how to undo it."""

    name: str
    tokens_after: int
    output_before: int
    allowance: int


class Expander:
    def __init__(self, project: Project) -> None:
        self.warnings: list[str] = []
        self._project = project
        self._macros: dict[str, Macro] = {}
        self._flags = {"\\iftrue": True, "\\iffalse": False}
        self._cursor = Cursor([])
        self._output: Tokens = []
        self._open_files: list[str] = []
        self._use: _Use | None = None
        self._work = 0

    def expand(self, path: str) -> Tokens:
        self._open(path)
        cursor = self._cursor
        while cursor:
            if self._use and len(cursor) <= self._use.tokens_after:
                self._use = None
            token = cursor.take()
            if not is_command(token) or not self._act(token):
                self._output.append(token)
        limits.check_characters(sum(map(len, self._output)), name=self._project.name)
        return self._output

    def _act(self, command: str) -> bool:
        """Carries out a command, unless it is one for the later stages."""
        if command in self._macros:
            self._call(command)
        elif command in _NEW_COMMANDS or command in _DOCUMENT_COMMANDS:
            self._new_command(command)
        elif command in _DEFS:
            self._def()
        elif command in ("\\newenvironment", "\\renewenvironment"):
            self._new_environment()
        elif command in ("\\begin", "\\end"):
            self._environment(command)
        elif command == "\\let":
            self._let()
        elif command in _INCLUDES:
            self._include(command)
        elif command in ("\\usepackage", "\\RequirePackage"):
            self._use_packages()
        elif command == "\\endinput":
            while self._cursor.peek() not in ("", _END_OF_FILE):
                self._cursor.take()
        elif command == _END_OF_FILE:
            del self._open_files[-1:]
        else:
            return self._conditional(command)
        return True

    def _push(self, tokens: Tokens) -> None:
        self._work += len(tokens) + 1
        if self._work > limits.MAX_LATEX_TOKENS:
            raise limits.too_large(
                self._project.name, f"{limits.MAX_LATEX_TOKENS:,} LaTeX commands and phrases"
            )
        self._cursor.put_back(tokens)

    def _call(self, name: str) -> None:
        macro, cursor = self._macros[name], self._cursor
        arguments = []
        if macro.default is not None:
            option = cursor.option()
            arguments.append(macro.default if option is None else option)
        arguments += [cursor.argument() for _ in range(macro.parameters - len(arguments))]
        values = {f"#{at}": argument for at, argument in enumerate(arguments, start=1)}
        use = self._use = self._use or _Use(
            name, len(cursor), len(self._output), _MAX_EXPANSION + 20 * sum(map(len, arguments))
        )
        use.tokens_after = min(use.tokens_after, len(cursor))
        size = sum(len(values.get(token, "x")) for token in macro.body) + 1
        use.allowance -= size
        if use.allowance < 0:
            cursor.keep(use.tokens_after)
            del self._output[use.output_before :]
            self._macros[use.name] = Macro([], self._macros[use.name].parameters)
            self.warnings.append(f"The macro {use.name} expands without end, and was left out.")
            return
        body: Tokens = []
        for token in macro.body:
            body += values.get(token, (token[1:] if token.startswith("##") else token,))
        self._push(body)

    def _define(self, name: str, macro: Macro) -> None:
        # A body that uses LaTeX's internals is about layout, and would only leave debris in the text.
        internal = any(is_command(token) and "@" in token and token != "\\@" for token in macro.body)
        if is_command(name) and name not in _PROTECTED and not internal:
            self._macros[name] = macro

    def _signature(self) -> tuple[int, Tokens | None]:
        count = plain(self._cursor.option() or [])
        return int(count) if len(count) == 1 and count.isdecimal() else 0, self._cursor.option()

    def _new_command(self, command: str) -> None:
        cursor = self._cursor
        cursor.skip_options()
        name = plain(cursor.argument())
        if command in _DOCUMENT_COMMANDS:
            kinds = [kind for kind in plain(cursor.argument()) if kind in "moO"][:_MAX_PARAMETERS]
            parameters, default = len(kinds), None if kinds[:1] in ([], ["m"]) else list[str]()
        else:
            parameters, default = self._signature()
        macro = Macro(cursor.argument(), parameters, default)
        if command != "\\providecommand" or name not in self._macros:
            self._define(name, macro)

    def _def(self) -> None:
        cursor = self._cursor
        name, parameters = plain(cursor.argument()), 0
        while cursor.peek() not in ("", "{", PARAGRAPH, _END_OF_FILE):
            parameters += cursor.take().startswith("#")
        self._define(name, Macro(cursor.argument(), min(parameters, _MAX_PARAMETERS)))

    def _let(self) -> None:
        cursor = self._cursor
        name = plain(cursor.argument())
        cursor.skip_spaces()
        cursor.skip("=")
        value = cursor.argument()
        # `\let\old\x` before `\x` is redefined in terms of `\old`: the alias must not follow the new one.
        original = plain(value)
        self._define(
            name,
            self._macros.get(original)
            or Macro(
                [f"{original} " if is_command(original) and original not in _PROTECTED else original or " "]
            ),
        )

    def _new_environment(self) -> None:
        cursor = self._cursor
        cursor.skip("*")
        name = plain(cursor.argument())
        parameters, default = self._signature()
        opening, closing = cursor.argument(), cursor.argument()
        if name.rstrip("*") not in _PROTECTED_ENVIRONMENTS:
            self._define(f"\\begin {name}", Macro(opening, parameters, default))
            self._define(f"\\end {name}", Macro(closing))

    def _environment(self, command: str) -> None:
        name = plain(self._cursor.argument())
        if f"{command} {name}" in self._macros:
            self._call(f"{command} {name}")
        # An included file may be a document of its own, which must not end the main one.
        elif name and (name != "document" or command == "\\begin" or len(self._open_files) <= 1):
            self._output += [command, "{", name, "}"]

    def _conditional(self, command: str) -> bool:
        cursor = self._cursor
        if command == "\\newif":
            self._flags[plain(cursor.argument())] = False
        elif (
            command.endswith(("true", "false"))
            and (flag := f"\\if{command[1:].removesuffix('true').removesuffix('false')}") in self._flags
        ):
            self._flags[flag] = command.endswith("true")
        elif command in self._flags or command in _TESTS:
            if not self._holds(command):
                self._skip_branch()
        elif command == "\\else":
            self._skip_branch()
        else:
            return command == "\\fi"
        return True

    def _holds(self, test: str) -> bool:
        cursor = self._cursor
        if test == "\\ifdefined":
            return plain(cursor.argument()) in self._macros
        if test in ("\\if", "\\ifx"):
            first, second = (plain(cursor.argument()) for _ in range(2))
            if is_command(first) or is_command(second):
                return self._macros.get(first, Macro([first])) == self._macros.get(second, Macro([second]))
            return first == second
        return self._flags.get(test, True)

    def _skip_branch(self) -> None:
        depth = 0
        while self._cursor.peek() not in ("", _END_OF_FILE):
            token = self._cursor.take()
            if token in ("\\fi", "\\else") and not depth:
                return
            depth += (token in self._flags or token in _TESTS) - (token == "\\fi")

    def _include(self, command: str) -> None:
        cursor = self._cursor
        if cursor.opens("{"):
            wanted = plain(cursor.argument())
        else:
            cursor.skip_spaces()
            wanted = "".join(iter(lambda: "" if cursor.peek()[:1] in " \n\\}" else cursor.take(), "")).strip()
        if command in _TWO_PART_INCLUDES:
            wanted = f"{wanted.rstrip('/')}/{plain(cursor.argument())}"
        wanted = "".join(
            plain(self._macros[t].body) if t in self._macros else t for t in tokenize(wanted[:300])
        )
        if not self._project.could_be_text(wanted):
            return
        path = self._project.find(wanted, beside=self._open_files)
        if path is None:
            self.warnings.append(self._project.missing(wanted))
        elif path in self._open_files or len(self._open_files) > _MAX_OPEN_FILES:
            self.warnings.append(f'The file "{path}" includes itself. It was read once.')
        else:
            self._open(path)

    def _use_packages(self) -> None:
        self._cursor.skip_options()
        for package in plain(self._cursor.argument()).split(","):
            path = self._project.find(f"{package.strip()}.sty", beside=self._open_files)
            if path and path not in self._open_files:
                self._open(path)

    def _open(self, path: str) -> None:
        tokens = tokenize(self._project.source(path))
        self._open_files.append(path)
        if self._use:
            self._use.allowance += 20 * len(tokens)
        self._push([*tokens, " ", _END_OF_FILE])
