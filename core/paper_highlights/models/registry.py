"""The shipped and the locally trained models, and which one of each kind is active.

A model is a folder with a card. It appears by one rename and never changes afterwards, so a killed
training leaves nothing half made, and a name always means the same weights.
"""

import contextlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from paper_highlights.errors import InvalidSetting, ModelUnavailable
from paper_highlights.models.card import CARD_FILE, KINDS, Card, ModelKind, load_card
from paper_highlights.settings import load_settings

SHIPPED = Path(__file__).parent.parent / "weights"
_NAME = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")


@dataclass(frozen=True, slots=True)
class Model:
    folder: Path
    card: Card

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def kind(self) -> ModelKind:
        return self.card.kind

    @property
    def shipped(self) -> bool:
        return self.folder.parent == SHIPPED


def load_model(folder: Path) -> Model:
    return Model(folder, load_card(folder))


def shipped_model(kind: ModelKind) -> Model:
    if not (SHIPPED / kind / CARD_FILE).exists():
        raise ModelUnavailable(f"This installation has no {kind} model. Install paper-highlights again.")
    return load_model(SHIPPED / kind)


class Registry:
    def __init__(self, home: Path | None = None) -> None:
        self.home = home or load_settings().home
        self.folder = self.home / "models"
        self._active_file = self.folder / "active.json"

    def models(self) -> list[Model]:
        """Every model that can be used: the shipped ones, then the rest, oldest first."""
        found = []
        for root in (SHIPPED, self.folder):
            for card in root.glob(f"*/{CARD_FILE}"):
                # One damaged model must not hide the others; asking for it by name gives the cause.
                with contextlib.suppress(ModelUnavailable):
                    found.append(load_model(card.parent))
        return sorted(found, key=lambda m: (not m.shipped, m.card.created, KINDS.index(m.kind), m.name))

    def find(self, name: str) -> Model | None:
        if _NAME.fullmatch(name) and (self.folder / name).is_dir():
            return load_model(self.folder / name)
        return next((model for model in self.models() if model.name == name), None)

    def get(self, name: str) -> Model:
        if (model := self.find(name)) is None:
            raise ModelUnavailable(f"There is no model called {name!r}. See `highlights models list`.")
        return model

    def active(self, kind: ModelKind) -> Model:
        name = self._choices().get(kind)
        return self.get(name) if name else shipped_model(kind)

    def is_active(self, model: Model) -> bool:
        name = self._choices().get(model.kind)
        return model.name == name if name else model.shipped

    def use(self, name: str) -> Model:
        """Makes a model the active one of its kind."""
        model = self.get(name)
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.home / "models.lock"):
            try:
                choices = self._choices()
            except ModelUnavailable:
                choices = {}
            # A shipped model is recorded as no choice, so that an upgrade brings its successor.
            choices.pop(model.kind, None)
            if not model.shipped:
                choices[model.kind] = model.name
            draft = self._active_file.with_suffix(".tmp")
            draft.write_text(json.dumps(choices), encoding="utf-8")
            draft.replace(self._active_file)
        return model

    def check_new_name(self, name: str) -> None:
        if not _NAME.fullmatch(name) or name.lower().startswith(("active.", "shipped-")):
            raise InvalidSetting(
                f"{name!r} cannot name a model. Use up to 64 letters, digits, dots, hyphens and underscores, "
                "and do not begin with 'shipped-' or 'active.'."
            )
        if (self.folder / name).exists():
            raise InvalidSetting(f"There is already a model called {name!r}. Choose another name.")

    def register(self, finished: Path) -> Model:
        """Moves a complete model folder, which must lie in the data folder, into the registry."""
        card = load_card(finished)
        self.check_new_name(card.name)
        self.folder.mkdir(parents=True, exist_ok=True)
        return Model(finished.rename(self.folder / card.name), card)

    def _choices(self) -> dict[str, str]:
        try:
            return {kind: str(name) for kind, name in json.loads(self._active_file.read_bytes()).items()}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, AttributeError) as error:
            raise ModelUnavailable(
                f"{self._active_file} cannot be read ({error}). Run `highlights models use NAME` to renew it."
            ) from error
