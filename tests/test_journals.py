import pytest

from paper_highlights.errors import InvalidSetting
from paper_highlights.journals import add_journal, all_journals, length_of, load_journal


def test_length_counts_composed_characters_and_inner_spaces():
    assert length_of("  cafe\u0301 au lait\n") == 12


@pytest.mark.parametrize(
    ("name", "rule"),
    [("elsevier", (3, 5, 85)), ("Cell Press", (3, 4, 85)), ("cell", (3, 4, 85)), ("AGU", (1, 3, 140))],
)
def test_shipped_journals_are_found_however_their_name_is_written(name, rule):
    journal = load_journal(name)
    assert (journal.min_count, journal.max_count, journal.max_length) == rule
    assert journal.source.startswith("https://")


def test_an_unknown_journal_lists_the_known_ones():
    with pytest.raises(InvalidSetting, match="elsevier, cell-press, agu"):
        load_journal("nature")


def test_an_added_journal_is_saved_beside_the_users_own_text(home):
    home.mkdir()
    (home / "journals.toml").write_text("# Mine\n[agu]\nmax_count = 4\nmax_length = 120\n")
    added = add_journal('Études "Sols" \\ Eaux', min_count=2, max_count=4, max_length=100)
    assert load_journal("études-sols-eaux") == added
    assert [(j.name, j.max_length) for j in all_journals()][2:] == [("agu", 120), ("études-sols-eaux", 100)]
    assert (home / "journals.toml").read_text(encoding="utf-8").startswith("# Mine\n")


@pytest.mark.parametrize(
    ("title", "counts", "length", "cause"),
    [
        ("cell  press", (3, 5), 85, "already a journal"),
        ("?!", (3, 5), 85, "needs a title"),
        ("Soils", (5, 3), 85, "above max_count"),
        ("Soils", (3, 5), 0, "max_length must be"),
    ],
)
def test_a_profile_that_cannot_be_used_is_not_saved(home, title, counts, length, cause):
    with pytest.raises(InvalidSetting, match=cause):
        add_journal(title, min_count=counts[0], max_count=counts[1], max_length=length)
    assert not (home / "journals.toml").exists()


@pytest.mark.parametrize(
    "text", ["[mine", "[mine]\nmax_count = 3", "mine = 3", "[mine]\nmax_count = 3\nmax_length = '85'"]
)
def test_a_damaged_file_is_named(home, text):
    home.mkdir()
    (home / "journals.toml").write_text(text)
    with pytest.raises(InvalidSetting, match=r"journals\.toml"):
        load_journal()
