import pytest

from tests import corpora
from tests.commands import highlights

QUICK = ("--ranker", "gbdt", "--fit", "rules")
TEXT = """Moss on stone roofs

Abstract
Cities are getting hotter. In this paper, we show that moss cover lowers the summer temperature of stone
roofs (Fig. 3). More work is needed in other towns (see Table 2).

Results
Roofs with moss were 4.5 degrees cooler at noon. Gutters clogged twice as often.
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "paper.txt"
    path.write_text(TEXT)
    return path


def test_the_json_has_the_promised_keys(file, home):
    (line,) = highlights("suggest", file, *QUICK, "-k", 3, "--json").lines
    assert [line[key] for key in ("id", "title", "ranker", "model")] == [
        str(file),
        "Moss on stone roofs",
        "gbdt",
        "shipped-gbdt",
    ]
    assert [each["rank"] for each in line["suggestions"]] == [1, 2, 3]
    first = line["suggestions"][0]
    assert first["sentence"].startswith("In this paper, we show that moss")
    assert (first["section"], first["page"]) == ("Abstract", None)
    assert first["highlight"] == "Moss cover lowers the summer temperature of stone roofs"
    assert set(first["options"][0]) == {"text", "length", "fits", "method", "warnings"}
    assert not home.exists()


def test_a_short_paper_gives_all_that_it_has_and_no_wordings_when_none_are_wanted(file):
    (line,) = highlights("suggest", file, "--ranker", "gbdt", "--fit", "none", "-k", 20, "--json").lines
    assert [(each["options"], each["highlight"]) for each in line["suggestions"]] == [([], None)] * 5
    scores = [each["score"] for each in line["suggestions"]]
    assert scores == sorted(scores, reverse=True)


def test_a_bad_file_is_reported_and_the_rest_are_done(file, tmp_path):
    (tmp_path / "empty.pdf").touch()
    corpus = corpora.write(tmp_path / "two.jsonl", [corpora.paper(1), corpora.paper(2)])
    result = highlights(
        "suggest", tmp_path / "empty.pdf", corpus, tmp_path / "gone.docx", file, *QUICK, "--json"
    )
    assert result.status == 1
    assert [line["id"] for line in result.lines] == ["paper-1", "paper-2", str(file)]
    assert "empty.pdf is empty" in result.err
    assert "gone.docx does not exist" in result.err


def test_people_see_the_place_and_the_length(file):
    out = highlights("suggest", file, *QUICK).out
    assert "(Abstract; 93 characters)" in out
    assert "Moss cover lowers the summer temperature of stone roofs  [55/85" in out


@pytest.mark.parametrize("options", [("-k", 0), ("--ranker", "oracle"), ("--fit", "hard")])
def test_a_wrong_call_exits_2(file, options):
    assert highlights("suggest", file, *options).status == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--model", "nothing"), "no model called 'nothing'"),
        (("--model", "shipped-gbdt", "--ranker", "thext"), "is a gbdt model"),
        (("--journal", "nothing"), "no journal called"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused(file, options, cause):
    result = highlights("suggest", file, *options)
    assert (result.status, cause in result.err) == (1, True)


def test_by_default_the_shipped_models_all_run(file):
    """Fetches the two base models on its first run."""
    (line,) = highlights("suggest", file, "--json").lines
    if any("could not be downloaded" in notice for notice in line["notices"]):
        pytest.skip("needs a connection to huggingface.co, once")
    assert (line["ranker"], line["model"], line["notices"]) == (
        "gbdt+thext",
        "shipped-gbdt+shipped-thext",
        [],
    )
    assert line["suggestions"][0]["sentence"].startswith("In this paper, we show that moss")
