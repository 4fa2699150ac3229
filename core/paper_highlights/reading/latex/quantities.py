r"""siunitx and mhchem: `\SI{5}{\milli\gram\per\kilo\gram}` is "5 mg/kg", and `\ce{CO2}` is "CO₂"."""

import re
from collections.abc import Callable

from paper_highlights.reading import notation
from paper_highlights.reading.latex.tokens import Cursor, Tokens, is_command, plain
from paper_highlights.reading.words import table

# Command -> how many numbers it takes, and whether a unit follows.
_SHAPES = {
    "SI": (1, True),
    "qty": (1, True),
    "si": (0, True),
    "unit": (0, True),
    "num": (1, False),
    "ang": (1, False),
    "SIrange": (2, True),
    "qtyrange": (2, True),
    "numrange": (2, False),
    "SIlist": (1, True),
    "qtylist": (1, True),
    "numlist": (1, False),
}
COMMANDS = frozenset({*_SHAPES, "ce", "ch"})

_UNITS = table("latex", "units")
_PREFIXES = frozenset(
    {"femto", "pico", "nano", "micro", "milli", "centi", "deci", "hecto", "kilo", "mega", "giga", "tera"}
)
_POWER_BEFORE = {"square": "²", "cubic": "³"}
_EXPONENT = re.compile(r"(\d?)[eE]\+?(-?\d+)")
_ATOM_COUNT = re.compile(r"(?<=[A-Za-z)\]])_?(\d+)")
_CHARGE = re.compile(r"\^(\d*[+-]?)|(?<=[A-Za-z₀-₉])([+-])(?=\s|$)")


def quantity(command: str, cursor: Cursor, render: Callable[[Tokens], str]) -> str:
    cursor.skip_options()
    if command not in _SHAPES:
        return _chemical(plain([render([t]) if is_command(t) else t for t in cursor.argument() if t != "$"]))
    count, has_unit = _SHAPES[command]
    numbers = " to ".join(_number(render(cursor.argument())) for _ in range(count))
    unit = _unit(cursor.argument(), render) if has_unit else "°" * (command == "ang")
    return f"{numbers}{'' if unit in ('%', '°') else ' '}{unit}".strip()


def _number(text: str) -> str:
    text = _EXPONENT.sub(lambda e: f"{e[1] and e[1] + ' × '}10{notation.superscript(e[2])}", text)
    return text.replace("+-", "±").replace(";", ", ")


def _unit(tokens: Tokens, render: Callable[[Tokens], str]) -> str:
    cursor, pieces, power, after_unit = Cursor(tokens), [], "", False
    while cursor:
        token = cursor.take()
        name = token[1:]
        if token in ("^", "\\tothe"):
            pieces.append(notation.superscript(plain(cursor.argument())))
        elif not is_command(token) or not name.isalpha():
            pieces.append(render([token]).strip().replace(".", " ") or " " * (token == "~"))
        elif name in _POWER_BEFORE:
            power = _POWER_BEFORE[name]
        elif name in ("per", "squared", "cubed"):
            pieces.append(_UNITS[name])
            after_unit = name != "per"
        else:
            pieces.append(" " * after_unit + (_UNITS.get(name) or render([token]) or name))
            after_unit = name not in _PREFIXES
            if after_unit:
                pieces.append(power)
                power = ""
    return "".join(pieces)


def _chemical(formula: str) -> str:
    formula = _ATOM_COUNT.sub(lambda count: notation.subscript(count[1]), formula.replace("->", "→"))
    return _CHARGE.sub(lambda charge: notation.superscript(charge[1] or charge[2] or ""), formula)
