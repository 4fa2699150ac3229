import math
import shutil
import subprocess
import sys
from dataclasses import replace

import lightgbm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paper_highlights.errors import ModelUnavailable
from paper_highlights.models.registry import load_model, shipped_model
from paper_highlights.ranking.gbdt.forest import Forest
from paper_highlights.ranking.gbdt.ranker import GbdtRanker
from tests.corpora import manuscript

RANKER = GbdtRanker(shipped_model("gbdt"))
ABSTRACT = [
    "Cities have been growing for a long time.",
    "Data were collected in 2019 (see Table 2).",
    "We show that moss cover lowers the summer temperature of stone roofs.",
    "Further work is needed.",
]


@pytest.mark.parametrize("varied", [True, False], ids=["trees", "one leaf"])
def test_the_forest_predicts_what_lightgbm_does(varied):
    random = np.random.default_rng(0)
    rows = random.integers(-3, 4, (700, 5)).astype(np.float32) / 3
    labels = (rows[:, 0] * rows[:, 1] + rows[:, 2] ** 2) * varied + 1
    booster = lightgbm.train({"verbosity": -1, "use_missing": False}, lightgbm.Dataset(rows, labels), 20)
    assert Forest(booster.model_to_string()).predict(rows) == pytest.approx(booster.predict(rows))


@pytest.mark.parametrize("kind", ["abstract", "other"])
@pytest.mark.parametrize("title", ["Moss cover and the temperature of roofs", ""])
def test_the_shipped_model_puts_the_finding_first(kind, title):
    assert np.argmax(RANKER.score(manuscript(title, **{kind: ABSTRACT})).scores) == 2


def test_a_papers_own_highlights_change_nothing():
    paper = manuscript(abstract=ABSTRACT)
    assert RANKER.score(replace(paper, highlights=(ABSTRACT[0],))) == RANKER.score(paper)


@given(st.lists(st.text(min_size=1), max_size=4), st.lists(st.text(min_size=1), max_size=4), st.text())
def test_any_text_gets_a_number_for_each_sentence(abstract, body, title):
    scores = RANKER.score(manuscript(title, abstract=abstract, results=body)).scores
    assert len(scores) == len(abstract) + len(body)
    assert all(map(math.isfinite, scores))


@pytest.mark.parametrize("name", ["forest.txt", "lexicon.npz"])
def test_a_cut_off_file_is_named_as_damage(name, tmp_path):
    folder = shutil.copytree(shipped_model("gbdt").folder, tmp_path / "copy")
    (folder / name).write_bytes((folder / name).read_bytes()[:5000])
    with pytest.raises(ModelUnavailable, match="damaged"):
        GbdtRanker(load_model(folder))


def test_gbdt_and_the_rules_load_no_neural_library_and_open_no_connection():
    script = f"""
import sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit(event))
import paper_highlights as ph
assert ph.suggest(ph.read_text({" ".join(ABSTRACT)!r}), ranker="gbdt", fit="rules").suggestions
print(sorted({{"torch", "transformers", "lightgbm", "sklearn"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
