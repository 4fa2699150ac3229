from hypothesis import given
from hypothesis import strategies as st

from paper_highlights.ranking.selection import best_distinct
from tests.corpora import manuscript

FINDING = "Moss cools stone roofs by four degrees in summer."
RESTATED = "In summer, stone roofs were cooled four degrees by moss."
OTHER = "Herons avoid canals with steep concrete banks."


def order(texts, scores, **options):
    return list(best_distinct(manuscript(abstract=texts), scores, **options))


def test_a_restatement_comes_after_a_weaker_sentence_with_something_new():
    assert order([FINDING, RESTATED, OTHER], [0.9, 0.8, 0.01]) == [0, 2, 1]


def test_a_shared_phrase_costs_part_of_the_score():
    partly = "Moss cools stone roofs yet adds weight, traps litter, blocks gutters and shelters wasps."
    assert order([FINDING, partly, OTHER], [0.9, 0.8, 0.7]) == [0, 2, 1]
    assert order([FINDING, partly, OTHER], [0.9, 0.8, 0.1]) == [0, 1, 2]


def test_an_exact_repeat_is_never_offered():
    assert order([FINDING, OTHER, FINDING], [0.5, 0.4, 0.9]) == [2, 1]


def test_negative_scores_are_not_improved_by_repeating():
    partly = "Moss cools stone roofs yet adds weight, traps litter, blocks gutters and shelters wasps."
    assert order([FINDING, partly, OTHER], [-1.0, -2.0, -2.1]) == [0, 2, 1]


def test_the_choice_can_be_limited():
    assert order([FINDING, RESTATED, OTHER], [0.9, 0.8, 0.1], among={1, 2}) == [1, 2]


@given(st.dictionaries(st.text("ab é.", min_size=1), st.floats(-9, 9), min_size=1, max_size=12))
def test_every_distinct_sentence_comes_once_and_the_best_first(scored):
    scores = list(scored.values())
    picks = order(list(scored), scores)
    assert sorted(picks) == list(range(len(scored)))
    assert scores[picks[0]] == max(scores)
