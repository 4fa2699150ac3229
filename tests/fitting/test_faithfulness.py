import pytest

from paper_highlights.fitting.faithfulness import find_faults
from paper_highlights.fitting.syntax import parse
from tests.fitting.traps import CASES


def warnings(sentence, wording):
    return [fault.message for fault in find_faults(*parse([sentence, wording])) if fault.sure]


@pytest.mark.parametrize(("kind", "sentence", "wording"), [case[:3] for case in CASES if case[3]])
def test_a_faithful_wording_draws_no_warning(kind, sentence, wording):
    assert warnings(sentence, wording) == []


@pytest.mark.parametrize(("kind", "sentence", "wording"), [case[:3] for case in CASES if not case[3]])
def test_a_misleading_wording_draws_a_warning(kind, sentence, wording):
    assert warnings(sentence, wording)


def test_a_warning_says_what_the_paper_says():
    assert warnings("Frost may damage young vines.", "Frost damages young vines") == [
        "The paper says “may”; this states it as fact."
    ]


def test_inflections_and_everyday_synonyms_pass():
    pair = parse(["The additive increased the stiffness of the beams.", "The additive raises beam stiffness"])
    assert find_faults(*pair) == []


def test_a_doubt_rules_out_a_machine_wording_without_warning_a_person():
    faults = find_faults(*parse(["The glue can bond wet steel.", "The glue bonds wet steel"]))
    assert [(fault.kind, fault.sure) for fault in faults] == [("hedge", False)]
