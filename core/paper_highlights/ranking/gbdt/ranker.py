"""Loads a trained GBDT model and scores manuscripts with it."""

import zipfile
import zlib

from paper_highlights.errors import ModelUnavailable
from paper_highlights.manuscript import Manuscript
from paper_highlights.models.registry import Model
from paper_highlights.ranking.base import Ranking
from paper_highlights.ranking.gbdt.features import as_rows, sentence_features
from paper_highlights.ranking.gbdt.forest import Forest
from paper_highlights.ranking.gbdt.lexicon import load_lexicon
from paper_highlights.ranking.layout import Layout

FOREST_FILE = "forest.txt"
LEXICON_FILE = "lexicon.npz"


class GbdtRanker:
    def __init__(self, model: Model) -> None:
        self.name = model.name
        try:
            self.forest = Forest((model.folder / FOREST_FILE).read_text(encoding="utf-8"))
            self.lexicon = load_lexicon(model.folder / LEXICON_FILE)
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise ModelUnavailable(
                f"The model {model.name} is damaged ({error}). Choose another with `highlights models use`."
            ) from error

    def score(self, manuscript: Manuscript) -> Ranking:
        if not manuscript.sentences:
            return Ranking((), "gbdt", self.name)
        features = sentence_features(Layout(manuscript), self.lexicon)
        scores = self.forest.predict(as_rows(features, self.forest.feature_names))
        return Ranking(tuple(scores.tolist()), "gbdt", self.name)
