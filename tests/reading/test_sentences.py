import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paper_highlights.reading import split_sentences


@pytest.mark.parametrize(
    "sentence",
    [
        "Okafor et al. (2019) found 2.5 mg in Fig. 3 and Eq. (4), i.e. Too little.",
        "Okafor et al. Showed nothing, cf. Table 2.",
        "Growth of E. coli and Bacillus sp. was the work of J. Ferreira in St. Louis.",
        "The U.S. Department approved ca. 40 of them, see ref. 12 and Sec. IV.",
        "The yield fell (see the map. It is old) in the north.",
        "It calls System.Console and java.util.List in ASP.NET.",
        "1. Ferns were washed in conc. acid at approx. 20 °C.",
        "Does light matter? is the question here.",
    ],
)
def test_one_sentence_stays_whole(sentence):
    assert split_sentences(sentence) == [sentence]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("This agrees with Okafor et al.", "The cause is light."),
        ("Ferns were kept at 300 K.", "Samples were dried."),
        ("They lacked vitamin D.", "Patients recovered."),
        ("It is shown in Fig. 3.", "45 ferns died."),
        ("Ferns grew.", "mRNA levels rose."),
        ("Cells were stirred for 5 min.", "Nothing changed."),
        ("It gave off CO.", "Water formed."),
        ("Ferns grew.[3,4]", "Mosses did not."),
        ("Ferns grew.12,13", "Mosses did not."),
        ('They call it "shade."', "We do not."),
        ("Does light matter?", "It does."),
        ("ferns grow.", "they like it."),
        ("It depends on n.", "Larger values fail."),
    ],
)
def test_two_sentences_are_parted(first, second):
    assert split_sentences(f"{first} {second}") == [first, second]


def test_a_lost_space_after_a_full_stop_still_ends_the_sentence():
    assert split_sentences("It grew in shade.Moss did not.") == ["It grew in shade.", "Moss did not."]


_PIECES = st.sampled_from([*'.?!。 \n\xa0()[]"”,12Aa', "et al.", "Fig.", "The ", "ferns", ". ", "[3]", "²"])


@settings(max_examples=400)
@given(st.text() | st.lists(_PIECES, max_size=40).map("".join))
def test_splitting_loses_no_text(text):
    found = split_sentences(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in found)


def test_reading_text_imports_no_heavy_library():
    script = (
        "import sys; from paper_highlights.reading import read_text\n"
        "assert len(read_text('So say Okafor et al. The ferns grew.').sentences) == 2\n"
        "print(sorted({'nltk', 'scipy', 'lxml', 'pymupdf', 'markdown_it', 'pylatexenc'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
