from paper_highlights.fitting.network import load_network
from paper_highlights.manuscript import Paper
from paper_highlights.training.trimmer import train_trimmer
from tests.corpora import NOUNS, manuscript


def test_the_trained_network_runs_on_numpy_and_knows_seams_and_kept_words(tmp_path):
    papers = [
        Paper(
            f"{a}-{b}",
            manuscript(
                abstract=[f"In our survey the {a} reduces the {b} of the river."],
                highlights=[f"The {a} reduces the {b}"],
            ),
        )
        for a in NOUNS[:6]
        for b in NOUNS[6:12]
    ]
    train_trimmer(papers, tmp_path / "network.npz", epochs=200)
    words = ["In", "our", "survey", "the", "moss", "reduces", "the", "pollen", "of", "the", "river"]
    (reading,) = load_network(tmp_path / "network.npz").read([words])
    assert reading.seams[5, 5] > 0 > reading.seams[4, 8]
    assert [word for word, keep in zip(words, reading.keep, strict=True) if keep > 0.5] == [
        "moss",
        "reduces",
        "pollen",
    ]
