"""Trains the network behind the trims (`fitting/network.py`) from papers and their highlights.

python -m paper_highlights.training.trimmer CORPUS... --out network.npz
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import softplus

from paper_highlights.fitting.network import EDGE, SHAPES, UNKNOWN, Form, form_of, inputs_of
from paper_highlights.fitting.words import is_english, split_words, usual_tag
from paper_highlights.manuscript import Kind, Paper
from paper_highlights.reading import read_papers
from paper_highlights.training.alignment import align, stems_of
from paper_highlights.training.holdout import is_held_out
from paper_highlights.training.job import Report, report_nothing
from paper_highlights.training.trimmer_labels import Label, Verbs, find_verbs, verb_labels

VOCABULARY_SIZE = 9000
EMBEDDING_SIZE = 64
STATE_SIZE = 160
SEAM_SIZE = 96
WORD_COUNTS = range(5, 56)
MIN_ENGLISH_SHARE = 0.6
MIN_COVERAGE = 0.6
BATCH_WORDS = 1200
LEARNING_RATE = 5e-3
WORD_DROPOUT = 0.06
PRIOR_SENTENCES = 40_000
# Abstracts and conclusions are what gets trimmed. Of the rest, only other fields than the corpus's
# main one are read, for their words.
_CLAIMING = (Kind.ABSTRACT, Kind.CONCLUSION)
_MAIN_SOURCE = "cspubsum"


@dataclass(frozen=True, slots=True)
class _Example:
    words: list[str]
    inputs: Tensor
    verbs: list[Label]
    kept: list[bool] | None


class _Network(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, EMBEDDING_SIZE)
        nn.init.normal_(self.embedding.weight, std=0.2)
        self.forwards = nn.LSTM(EMBEDDING_SIZE, STATE_SIZE, batch_first=True)
        self.backwards = nn.LSTM(EMBEDDING_SIZE, STATE_SIZE, batch_first=True)
        self.seam_left, self.seam_right = _head(STATE_SIZE, SEAM_SIZE), _head(STATE_SIZE, SEAM_SIZE)
        self.verb, self.keep = _head(2 * STATE_SIZE, len(Form)), _head(2 * STATE_SIZE, 1, hidden=32)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        embedded = self.embedding(inputs).sum(2)
        left, right = self.forwards(embedded)[0], self.backwards(embedded.flip(1))[0].flip(1)
        return (
            self.seam_left(left[:, :-1]) @ self.seam_right(right[:, 1:]).mT,
            self.verb(torch.cat([left[:, :-2], right[:, 2:]], dim=2)),
            self.keep(torch.cat([left[:, 1:-1], right[:, 1:-1]], dim=2))[..., 0],
        )


def _head(inputs: int, outputs: int, *, hidden: int = 128) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def train_trimmer(
    papers: Sequence[Paper], out: Path, *, epochs: int = 2, report: Report = report_nothing
) -> None:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    sentences = _sentences(papers)
    vocabulary = _vocabulary([words for words, _ in sentences])
    verbs = find_verbs(words for words, _ in sentences)
    examples = [
        _Example(words, torch.tensor(inputs_of(words, vocabulary)), verb_labels(words, verbs), kept)
        for words, kept in sentences
    ]
    batches = [batch for _ in range(epochs) for batch in _batches(examples, shuffler)]
    network = _Network(len(vocabulary))
    optimizer = torch.optim.AdamW(network.parameters(), lr=LEARNING_RATE, betas=(0.9, 0.98), fused=True)
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * min((step + 1) / 50, 1 - step / len(batches))
        optimizer.zero_grad()
        _loss(network, batch).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        report("Training", step + 1, len(batches))
    sample = shuffler.sample(examples, min(PRIOR_SENTENCES, len(examples)))
    priors = _priors(network, _batches(sample, shuffler), verbs)
    np.savez_compressed(
        out,
        vocabulary=np.array(list(vocabulary)),
        verbs=np.array(list(priors)),
        verb_priors=np.array(list(priors.values()), dtype=np.float16),
        **{name: weights.half().numpy() for name, weights in network.state_dict().items()},
    )


def _sentences(papers: Sequence[Paper]) -> list[tuple[list[str], list[bool] | None]]:
    """Each sentence's words and, where a highlight was made from it, which of them the author kept."""
    found = []
    for paper in papers:
        kept: dict[str, set[str]] = defaultdict(set)
        for pair in align(paper.manuscript):
            if pair.coverage >= MIN_COVERAGE:
                kept[pair.sentence] |= stems_of(pair.highlight)
        for section in paper.manuscript.sections:
            wanted = section.kind in _CLAIMING or not paper.source.startswith(_MAIN_SOURCE)
            for text in (sentence.text for sentence in section.sentences if wanted or sentence.text in kept):
                words = [word.text for word in split_words(text)]
                if len(words) in WORD_COUNTS and sum(map(is_english, words)) >= MIN_ENGLISH_SHARE * len(
                    words
                ):
                    found.append(
                        (words, [bool(stems_of(w) & kept[text]) for w in words] if text in kept else None)
                    )
    return found


def _vocabulary(sentences: Sequence[Sequence[str]]) -> dict[str, int]:
    counts = Counter(word.lower() for words in sentences for word in words)
    tags = sorted({f"<{usual_tag(word)}>" for word in counts} | {"<NNP>"})
    common = [
        word for word, _ in counts.most_common(VOCABULARY_SIZE) if usual_tag(word) != "CD" or word.isalpha()
    ]
    return {word: row for row, word in enumerate(dict.fromkeys([UNKNOWN, EDGE, *SHAPES, *tags, *common]))}


def _batches(examples: Sequence[_Example], shuffler: random.Random) -> list[list[_Example]]:
    """Sentences of one length each, so that nothing is padded."""
    by_length = defaultdict(list)
    for example in shuffler.sample(examples, len(examples)):
        by_length[len(example.words)].append(example)
    batches = [
        group[start : start + BATCH_WORDS // length]
        for length, group in by_length.items()
        for start in range(0, len(group), BATCH_WORDS // length)
    ]
    return shuffler.sample(batches, len(batches))


def _loss(network: _Network, batch: Sequence[_Example]) -> Tensor:
    inputs = torch.stack([example.inputs for example in batch])
    inputs[:, 1:-1, 0] *= torch.rand(inputs[:, 1:-1, 0].shape) > WORD_DROPOUT
    seams, verbs, keep = network(inputs)
    # Every true seam against every deletion, the two weighing the same.
    rows, columns = torch.triu_indices(seams.shape[1], seams.shape[1], offset=1)
    loss = softplus(-seams.diagonal(dim1=1, dim2=2)).mean() + softplus(seams[:, rows, columns]).mean()
    if labels := [(row, *label) for row, example in enumerate(batch) for label in example.verbs]:
        row, at, form, is_verb = torch.tensor(labels).T
        loss = loss + cross_entropy(verbs[row, at, form], is_verb.float())
    if aligned := [row for row, example in enumerate(batch) if example.kept]:
        kept = torch.tensor([batch[row].kept for row in aligned]).float()
        loss = loss + 0.3 * cross_entropy(keep[aligned], kept)
    return loss


@torch.no_grad()
def _priors(network: _Network, batches: Sequence[Sequence[_Example]], verbs: Verbs) -> dict[str, float]:
    """What to add to the context's log-odds for each word, by expectation maximisation over its uses."""
    uses: dict[str, list[float]] = defaultdict(list, {word: [] for word in sorted(verbs.possible)})
    labelled: dict[Form, list[bool]] = {form: [True, False] for form in Form}
    for batch in batches:
        odds = network(torch.stack([example.inputs for example in batch]))[1].tolist()
        for example, row in zip(batch, odds, strict=True):
            for _, form, is_verb in example.verbs:
                labelled[form].append(is_verb)
            for word, outputs in zip(map(str.lower, example.words), row, strict=True):
                if word in verbs.possible or (form_of(word) is Form.PAST and word.isalpha()):
                    uses[word].append(outputs[form_of(word)])
    usual = {form: _logit(float(np.mean(labels))) for form, labels in labelled.items()}
    priors = {}
    for word, values in uses.items():
        evidence = np.array(values) - usual[form_of(word)]
        share = guess = 0.8 if usual_tag(word) in ("VB", "VBP", "VBZ") else 0.25
        for _ in range(20):
            share = (np.sum(1 / (1 + np.exp(-evidence - _logit(share)))) + 2 * guess) / (len(values) + 2)
        priors[word] = _logit(share) - usual[form_of(word)]
    return priors


def _logit(share: float) -> float:
    return float(np.log(share / (1 - share)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the network behind the trims.")
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--epochs", default=2, type=int)
    arguments = parser.parse_args()
    corpus = [paper for path in arguments.corpora for paper in read_papers(path) if not is_held_out(paper)]
    train_trimmer(corpus, arguments.out, epochs=arguments.epochs)
