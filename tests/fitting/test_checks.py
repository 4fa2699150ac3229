import pytest

from paper_highlights.fitting.checks import check_draft
from paper_highlights.journals import load_journal
from tests.corpora import manuscript

PAPER = manuscript(
    title="Willow barriers on river banks",
    abstract=[
        "We planted willow barriers along 12 km of river bank.",
        "The barriers lowered the suspended sediment load (SSL) by 37.4% in two years.",
        "Deep willow roots may protect the bank against winter floods.",
        "Otters returned to the planted reaches.",
    ],
)
SOUND = ["We planted willow barriers along 12 km of river bank", "Otters returned to the planted reaches"]


def check(*bullets, **options):
    return check_draft(bullets, manuscript=PAPER, journal=load_journal(), **options)


def problems(bullet, **options):
    return [(problem.kind, problem.message) for problem in check(bullet, **options).bullets[0].problems]


def test_a_sound_draft_has_no_problem_and_each_bullet_its_sentence():
    result = check(*SOUND, "Willow roots may protect the bank against floods")
    assert (result.problems, [bullet.problems for bullet in result.bullets]) == ((), [(), (), ()])
    assert [bullet.support[0] for bullet in result.bullets] == [0, 3, 2]


@pytest.mark.parametrize(
    ("bullets", "message"),
    [
        ([*SOUND, " "], "Elsevier asks for at least 3: add 1."),
        (SOUND * 3, "Elsevier allows at most 5: remove 1."),
    ],
)
def test_the_count_is_the_journals_rule(bullets, message):
    assert [problem.message for problem in check(*bullets).blocking] == [message]


def test_length_is_counted_after_composing_accents():
    assert [p.kind for p in check("e\u0301" * 85).bullets[0].problems if p.blocking] == []
    assert ("length", "1 character over the limit of 85.") in problems("e\u0301" * 86)


def test_a_dropped_hedge_only_warns():
    result = check(*SOUND, "Deep willow roots protect the bank against floods", sources=[0, 3, 2])
    assert [p.message for p in result.bullets[2].problems] == [
        "The paper says “may”; this states it as fact."
    ]
    assert result.blocking == ()


def test_a_reversed_direction_warns():
    assert problems("The barriers raised the suspended sediment load by 37.4%") == [
        ("faithfulness", "The paper says “lowered”; this says “raised”.")
    ]


def test_an_acronym_comes_with_the_papers_expansion():
    assert problems("The barriers lowered SSL by 37.4%") == [
        (
            "acronym",
            "“SSL” is an acronym, which readers may not know. The paper has “suspended sediment load”.",
        )
    ]


def test_a_number_that_the_paper_lacks_warns_but_a_rounded_one_does_not():
    assert problems("The barriers lowered the sediment load by 37%") == []
    assert problems("The barriers lowered the sediment load by 52%") == [
        ("number", "The number 52 is nowhere in the manuscript's text.")
    ]


def test_a_near_duplicate_names_its_twin():
    second = check(SOUND[1], "Otters have returned to planted reaches").bullets[1]
    assert [problem.message for problem in second.problems] == ["This says much the same as highlight 1."]


def test_a_bullet_that_no_sentence_bears_out_is_unsupported():
    (bullet,) = check("Salmon spawn earlier in warm years").bullets
    assert (bullet.support, [problem.kind for problem in bullet.problems]) == ((), ["unsupported"])


def test_a_connective_or_a_figure_reference_does_not_stand_alone():
    assert [kind for kind, _ in problems("However, otters returned to the planted reaches (Fig. 2)")].count(
        "standalone"
    ) == 2
