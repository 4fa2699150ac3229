import pytest

from paper_highlights.reading.headings import Role, kind_of, numbering_level, role_of, strip_numbering


@pytest.mark.parametrize(
    ("heading", "bare", "level"),
    [
        ("2.1. Study area:", "Study area", 2),
        ("1Introduction", "Introduction", 1),
        ("3.0 Results", "Results", 1),
        ("2 | METHODS", "METHODS", 1),
        ("IV. RESULTS", "RESULTS", 1),
        ("B. Data", "Data", 2),
        ("Chapter 3: Ferns", "Ferns", 1),
        ("A B S T R A C T", "ABSTRACT", None),
        ("3D printing", "3D printing", None),
        ("E. coli strains", "E. coli strains", None),
        ("A model of shade", "A model of shade", None),
        ("2020 in review", "2020 in review", None),
    ],
)
def test_numbering_is_stripped_and_gives_the_level(heading, bare, level):
    assert (strip_numbering(heading), numbering_level(heading)) == (bare, level)


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("1. INTRODUCTION", "introduction"),
        ("Related work", "background"),
        ("Experimental section", "methods"),
        ("Experimental results", "results"),
        ("Results and Discussion", "results"),
        ("General discussion", "discussion"),
        ("V. Concluding remarks", "conclusion"),
        ("Why farmers in the hills distrust the new methods", "other"),
    ],
)
def test_kinds(heading, kind):
    assert kind_of(heading) == kind


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("Highlights (for review)", Role.HIGHLIGHTS),
        ("KEY WORDS:", Role.KEYWORDS),
        ("7. Literature Cited", Role.REFERENCES),
        ("Appendix B: Proofs", Role.APPENDIX),
        ("Funding and acknowledgements", Role.BACK_MATTER),
        ("CRediT authorship contribution statement", Role.BACK_MATTER),
        ("Graphical abstract", Role.BACK_MATTER),
        ("Appendix perforation in children", Role.BODY),
        ("Funding of rural schools", Role.BODY),
        ("Reference electrodes", Role.BODY),
        ("Abstract interpretation", Role.BODY),
    ],
)
def test_roles(heading, role):
    assert role_of(heading) is role
