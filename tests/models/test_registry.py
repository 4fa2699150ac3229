import json
import shutil
from dataclasses import replace

import pytest

from paper_highlights.engine import load_engine
from paper_highlights.errors import InvalidSetting, ModelUnavailable
from paper_highlights.models.registry import SHIPPED, Registry, shipped_model
from tests.commands import highlights
from tests.corpora import manuscript


def register(home, name):
    shipped = shipped_model("gbdt")
    folder = shutil.copytree(shipped.folder, home / "made")
    replace(shipped.card, name=name).save(folder)
    return Registry().register(folder)


def active():
    return {
        line["kind"]: line["name"] for line in highlights("models", "list", "--json").lines if line["active"]
    }


def test_the_shipped_models_are_active_at_first():
    assert active() == {"gbdt": "shipped-gbdt", "thext": "shipped-thext", "rewriter": "shipped-rewriter"}


def test_the_shipped_weights_are_small_and_hold_no_pickle():
    files = [path for path in SHIPPED.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 40e6
    assert {path.suffix for path in files} <= {".json", ".md", ".txt", ".npz", ".safetensors"}


def test_a_running_program_follows_a_switch_and_the_way_back(home):
    def model_in_use():
        return load_engine(ranker="gbdt", fit="none").ranker.score(manuscript(abstract=["Moss cools."])).model

    register(home, "mine")
    assert model_in_use() == "shipped-gbdt"
    assert highlights("models", "use", "mine").status == 0
    assert model_in_use() == active()["gbdt"] == "mine"
    highlights("models", "use", "shipped-gbdt")
    assert model_in_use() == "shipped-gbdt"


def test_a_model_is_loaded_once():
    assert load_engine(ranker="gbdt").ranker is load_engine(ranker="gbdt").ranker


@pytest.mark.parametrize(
    "name", ["", "../up", "a/b", ".hidden", "shipped-gbdt", "active.json", "x" * 65, "mine"]
)
def test_a_name_must_be_plain_and_new(home, name):
    register(home, "mine")
    with pytest.raises(InvalidSetting):
        Registry().check_new_name(name)


def test_an_unknown_name_is_refused():
    result = highlights("models", "use", "nothing")
    assert (result.status, "no model called 'nothing'" in result.err) == (1, True)


def test_a_model_from_a_newer_version_says_so_and_hides_no_other(home):
    card = register(home, "mine").folder / "card.json"
    card.write_text(json.dumps(json.loads(card.read_text()) | {"format": 99}))
    assert active()["gbdt"] == "shipped-gbdt"
    with pytest.raises(ModelUnavailable, match="newer version"):
        Registry().get("mine")


def test_a_damaged_choice_is_reported_and_can_be_renewed(home):
    register(home, "mine")
    (home / "models" / "active.json").write_text("{")
    assert "cannot be read" in highlights("models", "list").err
    highlights("models", "use", "mine")
    assert active()["gbdt"] == "mine"
