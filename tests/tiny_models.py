"""Real transformers of a few thousand weights, saved as the hub would have them."""

import torch
import transformers

from tests.corpora import WORDS

SPECIALS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
SIZES = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}


def tokenizer():
    return transformers.BertTokenizer(vocab={word: number for number, word in enumerate(SPECIALS + WORDS)})


def save(folder, model_class, config):
    torch.manual_seed(0)
    transformers.logging.disable_progress_bar()
    model_class(config).save_pretrained(folder)
    tokenizer().save_pretrained(folder)
    return folder


def encoder(folder):
    return save(folder, transformers.BertModel, transformers.BertConfig(vocab_size=len(tokenizer()), **SIZES))


def classifier(folder, *, outputs=1):
    """The form of the THExt paper's own checkpoints."""
    sizes = SIZES | {"vocab_size": len(tokenizer()), "initializer_range": 0.2}
    return save(
        folder,
        transformers.BertForSequenceClassification,
        transformers.BertConfig(num_labels=outputs, **sizes),
    )


def longformer(folder):
    config = transformers.LongformerConfig(
        vocab_size=len(tokenizer()),
        attention_window=16,
        max_position_embeddings=1026,
        pad_token_id=0,
        **SIZES,
    )
    return save(folder, transformers.LongformerModel, config)
