"""BERTScore (Zhang et al., ICLR 2020), with no idf and no rescaling: the package's defaults."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robo_cli.errors import RoboError, notice
from robo_cli.inputs.files import typed_path
from robo_cli.metrics.base import Batch, Metric
from robo_cli.metrics.sentence_marks import without_sentence_marks
from robo_cli.models import Model, Network, find_model, load_network
from robo_cli.settings import Settings

# The layers that the bert-score package reads by default.
_USUAL_LAYERS = {
    "bert-base-chinese": 8,
    "bert-base-multilingual-cased": 9,
    "bert-base-uncased": 9,
    "bert-large-uncased": 18,
    "deberta-large-mnli": 18,
    "deberta-xlarge-mnli": 40,
    "distilbert-base-multilingual-cased": 5,
    "distilbert-base-uncased": 5,
    "distilroberta-base": 5,
    "roberta-base": 10,
    "roberta-large": 17,
    "xlm-roberta-base": 9,
    "xlm-roberta-large": 17,
}


class _Embedded(NamedTuple):
    vectors: NDArray[np.float32]  # of unit length, one for each token
    counted: NDArray[np.bool_]  # False for the tokens that open and close a text


class BertScore(Metric):
    statistics = ("recall", "precision", "f1")
    needs = ("references",)
    stages = ("bertscore", "models")
    batch_size = 128
    runs_a_model = True

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.title = "BERTScore"

    def require(self, settings: Settings) -> None:
        _network(settings)

    def signature(self, settings: Settings) -> dict[str, str]:
        model, layer = _model_and_layer(settings)
        stamp = f"{model.stamp}-L{layer}{'-spaced' if _prefix(_network(settings)) else ''}"
        return {"bertscore": stamp, "precision": settings.model_precision}

    def score(self, batch: Batch) -> list[list[list[float]]]:
        model, _ = _model_and_layer(batch.settings)
        for language in dict.fromkeys(batch.languages):
            model.check_language(language, "name another with `bertscore_model=`")
        references = list(map(without_sentence_marks, batch.references))
        texts = list(dict.fromkeys(text for row in (*batch.summaries, *references) for text in row))
        embedded = dict(zip(texts, _embed(texts, batch.settings, batch.threads), strict=True))

        def best(summary: str, references: Sequence[str]) -> list[float]:
            """As in the package, each statistic takes the reference that is best for it."""
            scores = [_compare(embedded[summary], embedded[text]) for text in references]
            return list(map(max, zip(*scores, strict=True)))

        return [list(map(best, summaries, references)) for summaries in batch.summaries]

    def uses_language(self, settings: Settings) -> bool:
        return True


def _model_and_layer(settings: Settings) -> tuple[Model, int]:
    model = find_model(settings.bertscore_model, "bertscore")
    layers: int = model.config().num_hidden_layers
    usual = _USUAL_LAYERS.get(Path(model.name).name)
    if not (settings.bertscore_layer or usual) and typed_path(model.name).is_dir():
        raise RoboError(
            f"a folder does not tell which layer BERTScore should read; give `bertscore_layer=`, "
            f"from 1 to {layers}. For the default model it is 9"
        )
    if (layer := settings.bertscore_layer or usual or layers) > layers:
        raise RoboError(f"bertscore-layer is {layer}, but {model.name} has {layers} layers")
    return model, layer


def _network(settings: Settings) -> Network:
    model, layer = _model_and_layer(settings)
    if model.config().is_encoder_decoder:
        raise RoboError(f"bertscore needs an encoder such as BERT, and {model.name} is not one")
    # The layers above the one that is read are never loaded.
    return load_network(model, "AutoModel", settings.model_precision, num_hidden_layers=layer)


def _prefix(network: Network) -> str:
    """These tokenizers know a word by the space before it, so the package gives the first one."""
    from transformers import GPT2Tokenizer, RobertaTokenizer

    return " " if isinstance(network.tokenizer, GPT2Tokenizer | RobertaTokenizer) else ""


def _embed(texts: list[str], settings: Settings, threads: int) -> list[_Embedded]:
    network = _network(settings)
    prefix = _prefix(network)
    inputs = network.encode([text and prefix + text for text in map(str.strip, texts)])
    if any(len(one["input_ids"]) == network.max_tokens for one in inputs):
        notice(f"BERTScore reads only the first {network.max_tokens} tokens of a longer text")
    ends = [network.tokenizer.cls_token_id, network.tokenizer.sep_token_id]
    embedded = []
    for one, states in zip(inputs, network.run(inputs, "last_hidden_state", threads), strict=True):
        vectors = states[: len(one["input_ids"])]
        counted = np.array([token not in ends for token in one["input_ids"]], bool)
        embedded.append(_Embedded(vectors / np.linalg.norm(vectors, axis=1)[:, None], counted))
    return embedded


def _compare(summary: _Embedded, reference: _Embedded) -> tuple[float, float, float]:
    if not (summary.counted.any() and reference.counted.any()):
        return 0.0, 0.0, 0.0
    cosines = summary.vectors @ reference.vectors.T
    # Rounding can pass 1, and a word that resembles nothing counts for nothing.
    recall = float(cosines.max(axis=0).clip(0, 1)[reference.counted].mean())
    precision = float(cosines.max(axis=1).clip(0, 1)[summary.counted].mean())
    return recall, precision, 2 * recall * precision / (recall + precision or 1)
