"""A real T5 of a few thousand weights, whose tokens are whole words, and papers to teach it."""

import random

import torch
import transformers

from paper_highlights.manuscript import Pair, Paper
from tests.corpora import NOUNS, manuscript

TAIL = "at the start of the long and careful survey"
WORDS = [*NOUNS[:8], *f"Shorten to characters: The the reduces and near {TAIL} , 20 30 40 50 60 70".split()]


def base(folder):
    pieces = ["<pad>", "</s>", "<unk>", "▁", ".", *dict.fromkeys(f"▁{word}" for word in WORDS)]
    tokenizer = transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(
        vocab_size=len(tokenizer), decoder_start_token_id=0, tie_word_embeddings=False, **sizes
    )
    torch.manual_seed(0)
    transformers.logging.disable_progress_bar()
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def edited_papers(count):
    """Each has one suggestion, whose author cut off its tail."""
    papers = []
    for number in range(count):
        a, b, c = random.Random(number).sample(NOUNS[:8], 3)
        bullet = f"The {a} reduces the {b} near the {c}"
        sentence = f"{bullet} {TAIL}."
        papers.append(
            Paper(
                str(number), manuscript(abstract=[sentence]), pairs=(Pair(sentence, "edited", final=bullet),)
            )
        )
    return papers
