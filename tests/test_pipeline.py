from paper_highlights.fitting.fitter import load_fitter
from paper_highlights.journals import load_journal
from paper_highlights.pipeline import suggest_from
from paper_highlights.ranking.base import Ranking
from tests.corpora import manuscript

FINDINGS = [
    "We found that willow barriers lowered the sediment load of the river.",
    "Otters returned to the planted reaches within two winters.",
    "Shade from the young trees cooled the shallow water.",
    "Flood damage to nearby farms fell sharply after planting.",
]
METHOD = "We surveyed twelve river banks with a drone and a laser scanner."
STUBBORN = (
    "Neither gravel mats nor concrete blocks nor steel sheets nor timber piles "
    "slowed erosion in narrow tidal creeks during storms."
)


def suggest(sentences, *, k, fitter=True, kind="results", **options):
    """The sentences rank in the order given."""
    ranking = Ranking(tuple(1 - place / 100 for place in range(len(sentences))), "given")
    paper = manuscript(**{kind: sentences})
    return suggest_from(
        paper, ranking, fitter=load_fitter() if fitter else None, journal=load_journal(), k=k, **options
    )


def indices(suggestions):
    return [suggestion.index for suggestion in suggestions]


def test_without_a_fitter_the_top_sentences_come_as_they_are():
    result = suggest([STUBBORN, *FINDINGS], k=2, fitter=False)
    assert [(s.rank, s.index, s.options, s.highlight) for s in result.suggestions] == [
        (1, 0, (), None),
        (2, 1, (), None),
    ]
    assert result.too_long == ()


def test_a_sentence_with_no_wording_is_passed_over_and_stays_on_view():
    result = suggest([STUBBORN, *FINDINGS], k=2)
    assert [(s.rank, s.highlight) for s in result.suggestions] == [
        (1, "Willow barriers lowered the sediment load of the river"),
        (2, "Otters returned to the planted reaches within two winters"),
    ]
    assert [(s.sentence, s.highlight) for s in result.too_long] == [(STUBBORN, None)]


def test_a_short_paper_gives_all_that_it_has():
    result = suggest([STUBBORN, FINDINGS[0]], k=5)
    assert (indices(result.suggestions), result.too_long) == ([0, 1], ())


def test_background_citations_future_work_and_guides_make_no_bullet():
    others = [
        "River banks erode quickly without vegetation.",
        "Beavers slow down floods [3].",
        "Future work will add alders to the planted strips.",
        "Section 2 describes the sites.",
    ]
    sentences = [others[0], FINDINGS[0], *others[1:], FINDINGS[1]]
    assert indices(suggest(sentences, k=2, kind="abstract").suggestions) == [1, 5]
    everything = suggest(sentences, k=6, kind="abstract").suggestions
    assert [s.index for s in everything if s.reason and not s.options] == [0, 2, 3, 4]


def test_two_sentences_that_trim_to_the_same_bullet_give_one():
    again = "Our measurements at every gauging station confirm that willow barriers lowered sediment load."
    assert indices(suggest([FINDINGS[0], again, FINDINGS[1]], k=2).suggestions) == [0, 2]


def test_a_set_of_findings_makes_room_for_the_method():
    assert indices(suggest([*FINDINGS, METHOD], k=3).suggestions) == [0, 1, 4]


def test_the_choice_can_be_limited_to_some_sentences():
    assert indices(suggest(FINDINGS, k=5, among=[3, 1]).suggestions) == [1, 3]
