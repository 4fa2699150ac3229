import pytest

from paper_highlights.manuscript import Pair, Paper
from paper_highlights.ranking.layout import Layout
from paper_highlights.training.holdout import is_held_out
from paper_highlights.training.labels import label_sentences
from tests.corpora import manuscript

SENTENCES = [
    "Moss cools stone roofs.",
    "So moss cools stone walls.",
    "Herons avoid steep banks.",
    "Otters hide.",
]


def labels(highlights, *pairs):
    paper = Paper("id", manuscript("", highlights, abstract=SENTENCES), pairs=pairs)
    found = label_sentences(paper, Layout(paper.manuscript).terms)
    return pytest.approx(found.values.tolist(), abs=0.01), found.weights.tolist()


def test_a_rejection_is_a_negative_unless_it_only_repeats_what_was_taken():
    rejected = [Pair(SENTENCES[1], "rejected"), Pair(SENTENCES[2], "rejected")]
    assert labels(["Moss cools stone roofs"], *rejected) == ([1, 0.57, 0, 0], [1, 1, 1.25, 1])


def test_text_accepted_unchanged_counts_for_less_than_its_perfect_match():
    accepted = Pair(SENTENCES[0], "accepted", final="Moss cools stone roofs")
    assert labels(["Moss cools stone roofs"], accepted) == ([0.35, 0.2, 0, 0], [1, 1, 1, 1])


def test_rejections_alone_say_nothing_of_the_other_sentences():
    assert labels([], Pair(SENTENCES[2], "rejected")) == ([0, 0, 0, 0], [0, 0, 1.25, 0])


def test_the_same_fifth_is_held_out_under_any_id_or_revision():
    titles = [f"Paper {number}" for number in range(500)]
    first = [is_held_out(Paper("a", manuscript(title, abstract=["One."]))) for title in titles]
    revised = [is_held_out(Paper("b", manuscript(title.upper(), abstract=["Two."]))) for title in titles]
    assert first == revised
    assert 80 < sum(first) < 120
