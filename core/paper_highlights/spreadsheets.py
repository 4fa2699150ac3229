"""Keeps people's text from being run by the program that opens a CSV file."""

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_cell(text: str) -> str:
    """A leading apostrophe makes a spreadsheet show a formula instead of running it."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
