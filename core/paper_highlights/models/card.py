"""A model's card: what it is, what it learned from and how well it does."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, get_args

from paper_highlights.errors import ModelUnavailable
from paper_highlights.models.hub import Base

ModelKind = Literal["gbdt", "thext", "rewriter"]
KINDS: tuple[ModelKind, ...] = get_args(ModelKind)
CARD_FILE = "card.json"
CARD_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Card:
    """`papers` counts the training papers by source, and `fingerprint` is a hash of their content."""

    name: str
    kind: ModelKind
    created: str = ""
    command: str = ""
    parent: str | None = None
    base: Base | None = None
    papers: dict[str, int] = field(default_factory=dict)
    fingerprint: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    figures: dict[str, float] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        record = {"format": CARD_FORMAT, **asdict(self)}
        (folder / CARD_FILE).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def load_card(folder: Path) -> Card:
    try:
        record = json.loads((folder / CARD_FILE).read_text(encoding="utf-8"))
        if record["format"] > CARD_FORMAT:
            raise ModelUnavailable(f"The model in {folder} was made by a newer version. Upgrade to use it.")
        if record["kind"] not in KINDS:
            raise ValueError(f"unknown kind {record['kind']!r}")
        values = {each.name: record[each.name] for each in fields(Card) if each.name in record}
        values["base"] = Base(**record["base"]) if record.get("base") else None
        return Card(**values)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelUnavailable(
            f"The model card in {folder} cannot be read ({error}). Restore it or train the model again."
        ) from error
