"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class RankerName(StrEnum):
    AUTO = "auto"
    GBDT = "gbdt"
    THEXT = "thext"


class FitName(StrEnum):
    AUTO = "auto"
    RULES = "rules"
    NONE = "none"


Ranker = Annotated[RankerName, typer.Option(help="Both models together, or one by name.")]
Fit = Annotated[FitName, typer.Option(help="Shorten with the rewriter, by rules alone, or not at all.")]
Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME_OR_FOLDER", help="Use this model, or hub classifier, in place of the active one."
    ),
]
Journal = Annotated[str, typer.Option(help="Whose limit to keep to.")]
K = Annotated[int, typer.Option("-k", min=1, help="How many sentences.")]
Json = Annotated[bool, typer.Option("--json", help="Write JSON Lines.")]
