from paper_highlights.fitting.differences import difference


def pieces(source, wording):
    return [(piece.change, piece.text) for piece in difference(source, wording)]


def test_a_word_that_only_gains_a_capital_is_kept():
    assert pieces("Here we show that zinc works (Fig. 2).", "Zinc works") == [
        ("removed", "Here we show that"),
        ("kept", " Zinc works"),
        ("removed", " (Fig. 2)."),
    ]


def test_a_replaced_word_is_removed_and_then_added():
    assert pieces("This paper presents a map", "We present a map") == [
        ("removed", "This paper presents"),
        ("added", " We present"),
        ("kept", " a map"),
    ]
