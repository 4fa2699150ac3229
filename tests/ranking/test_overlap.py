import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from paper_highlights.ranking.overlap import best_rouge2
from paper_highlights.ranking.terms import Terms

texts = st.lists(st.sampled_from(["a", "B", "c", "2.5", "β-d", ",", "İ"]), max_size=8).map(" ".join)


@given(st.lists(texts, max_size=5), st.lists(texts, min_size=1, max_size=3))
def test_the_label_is_rouge_scores_best_rouge2(sentences, highlights):
    scorer = RougeScorer(["rouge2"])
    expected = [scorer.score_multi(highlights, sentence)["rouge2"].fmeasure for sentence in sentences]
    assert best_rouge2(Terms(sentences), highlights).tolist() == pytest.approx(expected)
