import pytest

from tests.commands import highlights


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "paper.md"
    path.write_text(
        "# Ferns\n\n## Abstract\n\nFerns grow.\n\nKeywords: shade\n\n## 2. Results\n### Height\n\nThey grew."
    )
    return path


def test_json(paper):
    result = highlights("read", paper, "--json")
    assert (result.status, result.err) == (0, "")
    assert result.lines == [
        {
            "id": str(paper),
            "title": "Ferns",
            "abstract": "Ferns grow.",
            "keywords": ["shade"],
            "highlights": [],
            "warnings": [],
            "sections": [
                {
                    "heading": "Abstract",
                    "level": 1,
                    "kind": "abstract",
                    "sentences": [{"text": "Ferns grow.", "page": None}],
                },
                {"heading": "Results", "level": 1, "kind": "results", "sentences": []},
                {
                    "heading": "Height",
                    "level": 2,
                    "kind": "results",
                    "sentences": [{"text": "They grew.", "page": None}],
                },
            ],
        }
    ]


def test_the_plain_view_shows_sections_and_sends_warnings_to_standard_error(paper):
    paper.write_text("## Results\n\nThey grew.")
    result = highlights("read", paper)
    assert "# Results (results)\n  They grew." in result.out
    assert "No abstract was found" in result.err


def test_a_bad_file_is_reported_and_the_rest_are_read(paper, tmp_path):
    result = highlights("read", tmp_path / "absent.pdf", paper, "--json")
    assert (result.status, [line["title"] for line in result.lines]) == (1, ["Ferns"])
    assert result.err == f"Error: {tmp_path / 'absent.pdf'} does not exist. Check the path.\n"
