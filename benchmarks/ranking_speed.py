"""How fast papers are ranked on this machine's CPU, beside the THExt paper's recipe and sumy's LexRank.

    python benchmarks/ranking_speed.py CORPUS [--papers 20] [--recipe-sentences 32]

The recipe is BERT-base on every sentence, padded to 384 tokens. Every pair costs it the same, so it is
timed on a few and multiplied out. Its head is untrained, which changes nothing about its speed.
"""

import argparse
import os
import re
import resource
import time
from collections.abc import Callable, Sequence
from itertools import islice
from statistics import fmean

import torch
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer

from paper_highlights.engine import load_engine
from paper_highlights.manuscript import Manuscript
from paper_highlights.models.hub import Base, fetch
from paper_highlights.ranking.thext.loading import build_regressor
from paper_highlights.ranking.thext.regressor import Shape
from paper_highlights.reading import read_papers

RECIPE_ENCODER = "google-bert/bert-base-uncased"
RECIPE_TOKENS = 384
RECIPE_BATCH = 32


class Words:
    """Stands in for sumy's tokenizer, which downloads NLTK's data, and is faster than it."""

    def to_words(self, text: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", text)


def sumy_lexrank(manuscript: Manuscript) -> object:
    sentences = [Sentence(sentence.text, Words()) for sentence in manuscript.sentences]
    return LexRankSummarizer()(ObjectDocumentModel([Paragraph(sentences)]), 3)


def seconds_each(rank: Callable[[Manuscript], object], manuscripts: Sequence[Manuscript]) -> float:
    rank(manuscripts[0])
    started = time.perf_counter()
    for manuscript in manuscripts:
        rank(manuscript)
    return (time.perf_counter() - started) / len(manuscripts)


def recipe_seconds_a_sentence(manuscript: Manuscript, count: int) -> float:
    regressor = build_regressor(fetch(Base(RECIPE_ENCODER)), Shape()).eval()
    texts = [sentence.text for sentence in manuscript.sentences[:count]]
    padding = {"padding": "max_length", "truncation": True, "max_length": RECIPE_TOKENS}

    @torch.inference_mode()
    def run(batch: list[str]) -> None:
        contexts = [manuscript.abstract] * len(batch)
        regressor.classifier(**regressor.tokenizer(batch, contexts, return_tensors="pt", **padding))

    run(texts[:1])
    started = time.perf_counter()
    for at in range(0, len(texts), RECIPE_BATCH):
        run(texts[at : at + RECIPE_BATCH])
    return (time.perf_counter() - started) / len(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--papers", type=int, default=20)
    parser.add_argument("--recipe-sentences", type=int, default=RECIPE_BATCH)
    arguments = parser.parse_args()
    os.environ["HIGHLIGHTS_DEVICE"] = "cpu"
    manuscripts = [paper.manuscript for paper in islice(read_papers(arguments.corpus), arguments.papers)]
    sentences = fmean(len(manuscript.sentences) for manuscript in manuscripts)

    gbdt, thext, auto = (load_engine(ranker=name, fit="none").ranker for name in ("gbdt", "thext", "auto"))
    times = {"gbdt": seconds_each(gbdt.score, manuscripts), "auto": seconds_each(auto.score, manuscripts)}
    times["thext, every sentence"] = seconds_each(thext.score, manuscripts[:3])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    times["sumy's LexRank"] = seconds_each(sumy_lexrank, manuscripts)
    times["the recipe"] = sentences * recipe_seconds_a_sentence(manuscripts[0], arguments.recipe_sentences)

    print(f"{len(manuscripts)} papers of {sentences:.0f} sentences, {torch.get_num_threads()} threads")
    for name, seconds in times.items():
        print(f"{name:24} {seconds:8.3f} s a paper")
    print(f"auto is {times['the recipe'] / times['auto']:.0f} times as fast as the recipe")
    lexrank = times["sumy's LexRank"]
    print(f"gbdt is {lexrank / times['gbdt']:.1f} times as fast as sumy's LexRank")
    print(f"peak memory before the peers ran: {peak:.0f} MB")


if __name__ == "__main__":
    main()
