"""ROUGE of one summary, from Python."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from robo_cli.documents.decoding import clean
from robo_cli.errors import RoboError
from robo_cli.inputs.frames import is_frame
from robo_cli.metrics import metrics_of
from robo_cli.metrics.rouge.counting import RougeScorer
from robo_cli.metrics.rouge.metric import Rouge
from robo_cli.settings import Settings, names_in, takes
from robo_cli.text.languages import UNKNOWN, language_of


class Score(NamedTuple):
    """One ROUGE score. Recall comes first, whereas rouge-score's `Score` starts with precision."""

    recall: float
    precision: float
    f1: float


@takes(*names_in("reading", "metrics", "rouge"))
def rouge(summary: str, references: str | Iterable[str], **settings: Any) -> dict[str, Score]:
    """Score one summary with ROUGE. For many summaries at once, `score` is faster.

    Args:
        summary: The text to score.
        references: One text, or several. Blank ones are left out.

    Returns:
        The recall, precision and F of each metric, by its name.

    Raises:
        RoboError: A setting is wrong, there is no reference, or stemming needs a `language`.

    Example:
        >>> rouge("the cat sat", "the cat sat on the mat")["rouge1"]
        Score(recall=0.5, precision=1.0, f1=0.6666666666666666)
        >>> rouge("men went", "man goes", rouge_like="perl", rouge_stem=True)["rouge1"].recall
        0.5
    """
    if isinstance(references, str):
        references = [references]
    elif type(references) is not list and is_frame(references):
        raise TypeError("the references must be strings, and not a table; give one of its columns")
    elif isinstance(references, Mapping):
        references = references.values()
    texts = [text for text in map(_cleaned, references) if text.strip()]
    if not texts:
        raise RoboError("there is no reference to score against")
    if not (isinstance(metric := settings.get("metric", ""), str) or callable(metric)):
        settings["metric"] = tuple(metric)  # A list cannot be a key of the cache.
    scorer = _scorers(**settings).of(texts)
    scores = scorer.score([_cleaned(summary)], [texts])
    return dict(zip(scorer.names, map(Score._make, scores[:, 0].tolist()), strict=True))


def _cleaned(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError("the summary and its references must be strings")
    return clean(str(text))


class _Scorers:
    """Checked settings, with a scorer for each language that has been met."""

    def __init__(self, **values: Any) -> None:
        self.settings = settings = Settings.named(values)
        metrics = metrics_of(settings)
        for metric in metrics:
            if not isinstance(metric, Rouge):
                raise RoboError(f"{metric.name} is not a kind of ROUGE; use robo_cli.score for it")
            metric.require(settings)
        self.names = [metric.name for metric in metrics]
        self.reads_language = settings.language != "auto" or any(
            metric.uses_language(settings) for metric in metrics
        )
        self.by_language: dict[str, RougeScorer] = {}

    def of(self, references: list[str]) -> RougeScorer:
        language = UNKNOWN
        if self.reads_language:
            language = language_of(sorted(references), self.settings.language)
        if language not in self.by_language:
            self.by_language[language] = RougeScorer(self.names, self.settings, language)
        return self.by_language[language]


# A loop calls `rouge` with the same settings, and on much the same words, over and over.
_scorers = lru_cache(maxsize=4, typed=True)(_Scorers)
