import json
import lzma

import pytest

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Pair
from paper_highlights.reading import read_bytes, read_papers
from tests.reading.files import sentences, structure

PAPER = {
    "id": "fern-1",
    "source": "garden",
    "title": "Ferns",
    "abstract": "Ferns grow. Café lamps help.",
    "highlights": ["Ferns grow."],
    "sections": [
        {"heading": "Results > Height", "text": "They grew\ntall"},
        {"heading": "Results > Colour", "text": "They were green\n\nMoss was not."},
        {"heading": "Acknowledgements", "text": "We thank Ada."},
    ],
}


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "corpus.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_papers(path, **options))

    return read


def test_a_paper(read):
    [paper] = read(lines(PAPER))
    assert (paper.id, paper.source, paper.manuscript.highlights) == ("fern-1", "garden", ("Ferns grow.",))
    assert structure(paper.manuscript)[1:] == [
        ("Results", 1, "results"),
        ("Height", 2, "results"),
        ("Colour", 2, "results"),
    ]
    assert sentences(paper.manuscript) == [
        "Ferns grow.",
        "Café lamps help.",
        "They grew tall",
        "They were green",
        "Moss was not.",
    ]


def test_the_highlights_do_not_alter_the_sentences(read):
    first, second = read(lines(PAPER, PAPER | {"highlights": []}))
    assert first.manuscript.sections == second.manuscript.sections


@pytest.mark.parametrize(
    "save",
    [
        lambda text: lzma.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_however_it_was_saved(read, save):
    assert read(save(lines(PAPER, PAPER))) == read(lines(PAPER, PAPER))


def test_indented_objects(read):
    assert read(f"{json.dumps(PAPER, indent=2)}\n" * 2) == read(lines(PAPER, PAPER))


def test_missing_keys_and_nulls(read):
    [paper] = read(lines({"title": None, "sections": [{"text": "Ferns grow."}]}))
    assert paper.id.endswith("corpus.jsonl:1")
    assert structure(paper.manuscript) == [("", 1, "other")]


def test_a_feedback_export_keeps_its_kinds_sentences_and_pairs(read):
    section = {"heading": "Notes", "kind": "results", "text": "Taller ferns\nless moss"}
    pair = {"sentence": None, "action": "written", "final": "Lamps help"}
    [paper] = read(lines({"sections": [section], "pairs": [pair]}))
    assert (structure(paper.manuscript), sentences(paper.manuscript)) == (
        [("Notes", 1, "results")],
        ["Taller ferns", "less moss"],
    )
    assert paper.pairs == (Pair(None, "written", final="Lamps help"),)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "not valid JSON"),
        ("[1]", "not a paper"),
        ('{"abstract": 3}', '"abstract"'),
        ("{}", "no sentences"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_go_on(read, line, cause):
    content, errors = f"{line}\n{lines(PAPER)}", []
    assert [paper.id for paper in read(content, on_error=errors.append)] == ["fern-1"]
    assert ["line 1" in str(error) and cause in str(error) for error in errors] == [True]
    with pytest.raises(UnreadableManuscript, match=cause):
        read(content)


def test_a_cut_off_file_is_refused(read):
    with pytest.raises(UnreadableManuscript, match="damaged or cut short"):
        read(lzma.compress(lines(PAPER).encode())[:-30])


def test_an_upload_may_hold_one_paper_but_not_several():
    assert read_bytes(lines(PAPER).encode(), name="a.jsonl").title == "Ferns"
    with pytest.raises(UnreadableManuscript, match="several papers"):
        read_bytes(lines(PAPER, PAPER).encode(), name="a.jsonl")
