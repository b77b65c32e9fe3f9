"""ROUGE of one summary, from Python."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from robo_cli.documents.decoding import clean
from robo_cli.errors import RoboError
from robo_cli.metrics import metrics_of
from robo_cli.metrics.base import Batch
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
    """Score one summary with ROUGE. For many summaries, `score` is far faster.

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
    chosen = Settings.named(settings)
    metrics = _rouges_of(chosen)
    if isinstance(references, Mapping):
        references = references.values()
    texts = [references] if isinstance(references, str) else list(references)
    if not all(isinstance(text, str) for text in (summary, *texts)):
        raise TypeError("the summary and its references must be strings")
    summary, texts = clean(str(summary)), [clean(str(text)) for text in texts if text.strip()]
    if not texts:
        raise RoboError("there is no reference to score against")
    language = UNKNOWN
    if chosen.language != "auto" or any(metric.uses_language(chosen) for metric in metrics):
        language = language_of(sorted(texts), chosen.language)
    batch = Batch([[summary]], [""], [texts], [()], [language], chosen)
    return {metric.name: Score(*metric.score(batch)[0, 0].tolist()) for metric in metrics}


def _rouges_of(settings: Settings) -> list[Rouge]:
    rouges = []
    for metric in metrics_of(settings):
        if not isinstance(metric, Rouge):
            raise RoboError(f"{metric.name} is not a kind of ROUGE; use robo_cli.score for it")
        metric.require(settings)
        rouges.append(metric)
    return rouges
