from tests.commands import highlights

LONG = "The lacquer repels water for six months, which makes it attractive to the owners of wooden boats."


def test_each_sentence_gets_a_line_in_order_even_when_nothing_fits():
    result = highlights("fit", "Here we show that moss grows on basalt.", "", "--fit", "rules", "--json")
    option = {"text": "Moss grows on basalt", "length": 20, "fits": True, "method": "trim", "warnings": []}
    assert result.status == 0
    assert [(line["sentence"], line["highlight"], line["options"][:1]) for line in result.lines] == [
        ("Here we show that moss grows on basalt.", "Moss grows on basalt", [option]),
        ("", None, []),
    ]
    assert result.lines[1]["reason"] == "There is no text to shorten."


def test_the_journal_sets_the_limit():
    assert (
        f"{LONG[:-1]}  [96/140, whole]" in highlights("fit", LONG, "--fit", "rules", "--journal", "agu").out
    )


def test_an_unknown_journal_is_refused_and_fit_none_is_a_wrong_call():
    assert highlights("fit", LONG, "--journal", "nature").status == 1
    assert highlights("fit", LONG, "--fit", "none").status == 2
