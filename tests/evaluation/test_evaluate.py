import pytest

from paper_highlights.evaluation.metrics import reciprocal_rank
from paper_highlights.evaluation.statistics import interval, paired_test
from tests import corpora
from tests.commands import highlights

PAPER = {
    "abstract": "Moss cools stone roofs. Herons avoid steep banks. Otters hide in kelp beds.",
    "highlights": ["Moss cools stone roofs in summer"],
}


def evaluate(tmp_path, records, *options):
    return highlights("evaluate", corpora.write(tmp_path / "c.jsonl", records), *options)


def test_the_figures_of_one_paper(tmp_path):
    result = evaluate(tmp_path, [PAPER], "--ranker", "oracle", "--ranker", "abstract-end", "-k", 1, "--json")
    oracle, last = result.lines
    assert [oracle[key] for key in ("ranker", "k", "papers", "mrr")] == ["oracle", 1, 1, 1]
    assert oracle["rouge1"] == oracle["rougeLsum"] == pytest.approx(0.8)
    assert (oracle["rouge1_precision"], oracle["rouge1_recall"]) == pytest.approx((1, 4 / 6))
    assert oracle["rouge2"] == pytest.approx(0.75)
    assert (last["rouge1"], last["rouge2"], last["mrr"]) == pytest.approx((2 / 11, 0, 0))


def test_rankers_are_compared_in_pairs(tmp_path):
    papers = [corpora.paper(number) for number in range(20)]
    options = ("--ranker", "oracle", "--ranker", "random", "-k", 2)
    oracle, chance = evaluate(tmp_path, papers, *options, "--json").lines
    assert oracle["against"]["random"]["rouge2"]["difference"] == pytest.approx(
        oracle["rouge2"] - chance["rouge2"]
    )
    assert oracle["against"]["random"]["rouge2"]["p"] < 0.001
    low, high = chance["intervals"]["rouge1"]
    assert low < chance["rouge1"] < high
    assert "oracle against random: rouge1 +" in evaluate(tmp_path, papers, *options).out


def test_with_fitting_a_sentence_without_a_wording_counts_as_nothing(tmp_path):
    long = "Moss cools stone roofs " + "and moss does not warm stone roofs " * 30 + "at all."
    (line,) = evaluate(
        tmp_path, [PAPER | {"abstract": long}], "--ranker", "gbdt", "--fit", "rules", "-k", 2, "--json"
    ).lines
    assert line["filled"] <= 0.5
    assert line["rouge1_recall"] < 1


def test_the_reciprocal_rank_is_of_the_best_sentences_place():
    paper = corpora.manuscript(abstract=["Moss cools roofs.", "Herons eat fish.", "Moss cools."])
    assert reciprocal_rank(paper, [1, 2, 0], ["Moss cools roofs"]) == pytest.approx(1 / 3)
    assert reciprocal_rank(paper, [1, 2], ["Moss cools roofs"]) == 0


def test_the_paired_test_and_the_interval_match_the_textbook():
    test = paired_test([2, 4, 6, 8], [1, 2, 3, 4])
    assert (test.difference, test.p) == pytest.approx((2.5, 0.0305), abs=1e-4)
    assert paired_test([1, 2], [1, 2]).p == 1
    assert interval([0, 1] * 50) == pytest.approx((0.4, 0.6), abs=0.015)


def test_papers_without_highlights_and_unknown_rankers_are_refused(tmp_path):
    result = evaluate(tmp_path, [PAPER | {"highlights": []}], "--ranker", "oracle")
    assert (result.status, "no paper with highlights" in result.err) == (1, True)
    assert evaluate(tmp_path, [PAPER], "--ranker", "magic").status == 2
