import pytest

from paper_highlights.fitting.syntax import parse
from paper_highlights.fitting.words import split_words, stem


def test_symbols_and_abbreviations_stay_whole():
    words = split_words("Fe(III) rose by 2.5% (see Li et al.), as did β-catenin.")
    assert " | ".join(word.text for word in words) == (
        "Fe(III) | rose | by | 2.5% | ( | see | Li | et | al. | ) | , | as | did | β-catenin"
    )


@pytest.mark.parametrize(
    "forms", ["reduce reduced reduction", "analyse analyzed analysis", "mouse mice", "behaviour behavior"]
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("The new coating increases the capacity of the cell", "increases"),
        ("Large increases in capacity were measured", "were"),
        ("The method proposed in this paper needs little memory", "needs"),
        ("Patients who smoked recovered more slowly", "recovered"),
        ("A fast solver for sparse linear systems", None),
    ],
)
def test_the_main_verb_is_told_from_nouns_and_participles(text, verb):
    (sentence,) = parse([text])
    assert (sentence.main_verb and sentence.word(sentence.main_verb)) == verb


def test_clauses_are_split_and_tied():
    (sentence,) = parse(["In aged mice, we show that sleep improves memory, but the effect fades"])
    assert [(clause.tie.name, sentence.quote(clause.start, clause.end)) for clause in sentence.clauses] == [
        ("FRONTED", "In aged mice"),
        ("MAIN", ", we show"),
        ("COMPLEMENT", "that sleep improves memory"),
        ("COORDINATE", ", but the effect fades"),
    ]
