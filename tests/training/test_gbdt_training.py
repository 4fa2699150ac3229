"""Training through the command, and the gate in front of the active model."""

import random

import pytest

from paper_highlights.manuscript import Pair, Paper
from paper_highlights.models.registry import Registry
from paper_highlights.training.gate import questions
from tests import corpora
from tests.commands import highlights


@pytest.fixture(autouse=True)
def auto_is_gbdt_alone(monkeypatch):
    monkeypatch.setenv("HIGHLIGHTS_DEVICE", "none")


def train(tmp_path, records, name, *options):
    return highlights(
        "train", "gbdt", corpora.write(tmp_path / f"{name}.jsonl", records), "--name", name, *options
    )


def test_a_fresh_model_learns_the_planted_word_and_is_only_registered(tmp_path):
    result = train(tmp_path, [corpora.paper(number, body=number % 2 * 9) for number in range(60)], "mine")
    assert result.status == 0, result.err
    unseen = corpora.write(tmp_path / "unseen.jsonl", [corpora.paper(number) for number in range(900, 910)])
    lines = highlights(
        "suggest", unseen, "--ranker", "gbdt", "--model", "mine", "--fit", "none", "--json"
    ).lines
    assert [line["suggestions"][0]["sentence"].split(",")[0] for line in lines] == ["Curiously"] * 10
    card = Registry().get("mine").card
    assert card.command == "highlights train gbdt mine.jsonl --name mine"
    assert card.papers["unnamed"] + card.figures["unnamed: papers"] == 60
    assert Registry().active("gbdt").name == "shipped-gbdt"


def test_the_same_data_give_the_same_model(tmp_path):
    for name in ("one", "two"):
        train(tmp_path, [corpora.paper(number) for number in range(15)], name)
    one, two = Registry().get("one"), Registry().get("two")
    assert (one.folder / "forest.txt").read_text() == (two.folder / "forest.txt").read_text()
    assert one.card.fingerprint == two.card.fingerprint


def test_a_better_model_is_promoted_and_one_trained_on_junk_is_not(tmp_path):
    good = train(tmp_path, [corpora.feedback(n) for n in range(120)], "good", "--from", "active", "--promote")
    assert "Promoted. It beats shipped-gbdt" in good.out
    assert Registry().active("gbdt").card.parent == "shipped-gbdt"

    cues = random.Random(0).choices(corpora.OPENERS, k=300)
    junk = [corpora.feedback(200 + number, cue=cue) for number, cue in enumerate(cues)]
    val = corpora.write(tmp_path / "val.jsonl", [corpora.paper(number) for number in range(900, 930)])
    result = train(tmp_path, junk, "junk", "--from", "good", "--promote", "--val", val)
    assert (result.status, "Not promoted." in result.out) == (0, True)
    assert Registry().get("junk").kind == "gbdt"
    assert Registry().active("gbdt").name == "good"


def test_too_few_held_out_papers_promote_nothing(tmp_path):
    result = train(tmp_path, [corpora.feedback(number) for number in range(12)], "few", "--promote")
    assert "Not promoted. A comparison needs 8 held-out papers" in result.out


def test_too_little_data_says_how_much_is_needed(tmp_path):
    result = train(tmp_path, [corpora.feedback(number) for number in range(3)], "few")
    assert result.status == 1
    assert "at least 10 papers" in result.err
    assert "Review 7 more" in result.err
    assert Registry().find("few") is None


def test_a_model_continues_only_from_its_own_kind(tmp_path):
    result = train(tmp_path, [], "mine", "--from", "shipped-thext")
    assert (result.status, "is a thext model" in result.err) == (1, True)


def test_text_accepted_unchanged_is_left_out_of_the_comparison():
    paper = corpora.manuscript(
        "", ["Moss cools", "My own words"], abstract=["So moss cools.", "Herons wade."]
    )
    accepted = Pair("So moss cools.", "accepted", final="Moss cools")
    (question,) = questions([Paper("id", paper, pairs=(accepted,))], Registry().active("gbdt"))
    assert (question.highlights, question.among) == (["My own words"], [1])
