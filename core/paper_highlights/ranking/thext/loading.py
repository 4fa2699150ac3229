"""Builds a network over its base, from a trained model of ours or from anyone's one-output classifier."""

from pathlib import Path
from typing import Any

import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file

from paper_highlights.errors import ModelUnavailable
from paper_highlights.models.registry import Model
from paper_highlights.ranking.thext.context import ContextKind
from paper_highlights.ranking.thext.one_pass import ATTENTION, OnePassRegressor
from paper_highlights.ranking.thext.pairs import PairRegressor
from paper_highlights.ranking.thext.regressor import Regressor, Shape

WEIGHTS_FILE = "weights.safetensors"
_LOCAL: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
_LOAD_FAULTS = (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError)


def build_regressor(base: Path, shape: Shape, *, needs_head: bool = False) -> Regressor:
    """The base's weights, and a fresh head where it has none."""
    # The library would report the fresh head as a fault, and draw a progress bar for a local file.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(base, **_LOCAL)
        tokenizer = transformers.AutoTokenizer.from_pretrained(base, **_LOCAL)
        if shape.one_pass:
            return OnePassRegressor(_encoder(base, config), tokenizer, shape)
        if needs_head and config.num_labels != 1:
            raise ValueError(
                f"it must be a classifier with one output, and its settings say {config.num_labels}"
            )
        config.num_labels = 1
        classifier, loaded = transformers.AutoModelForSequenceClassification.from_pretrained(
            base,
            config=config,
            dtype="float32",
            ignore_mismatched_sizes=not needs_head,
            output_loading_info=True,
            **_LOCAL,
        )
        if needs_head and loaded["missing_keys"]:
            raise ValueError(f"it lacks trained weights for {', '.join(sorted(loaded['missing_keys'])[:3])}")
        return PairRegressor(classifier, tokenizer, shape)
    except _LOAD_FAULTS as error:
        raise ModelUnavailable(f"The model in {base} cannot be used: {_first_line(error)}.") from error


def load_regressor(model: Model, base: Path) -> Regressor:
    regressor = build_regressor(base, shape_of(model))
    try:
        weights = load_file(model.folder / WEIGHTS_FILE)
        if not weights or regressor.load_state_dict(weights, strict=False).unexpected_keys:
            raise ValueError("its weights do not belong to its base")
    except _LOAD_FAULTS as error:
        raise ModelUnavailable(
            f"The model {model.name} is damaged ({_first_line(error)}). "
            "Choose another with `highlights models use`."
        ) from error
    return regressor


def shape_of(model: Model) -> Shape:
    settings = model.card.settings
    return Shape(ContextKind(settings["context"]), settings["context_tokens"], settings["one_pass"])


def _encoder(base: Path, config: Any) -> Any:
    if config.model_type != "bert":
        raise ValueError(f"one pass needs a BERT encoder, not {config.model_type}; train it with --pairs")
    # Dropout buys nothing in a single epoch, and costs a third of the time on a CPU.
    config.hidden_dropout_prob = config.attention_probs_dropout_prob = 0.0
    return transformers.BertModel.from_pretrained(
        base,
        config=config,
        dtype="float32",
        add_pooling_layer=False,
        attn_implementation=ATTENTION,
        local_files_only=True,
    )


def _first_line(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
