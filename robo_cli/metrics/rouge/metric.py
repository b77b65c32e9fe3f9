"""ROUGE as an entry in the table of metrics."""

from itertools import chain, compress

import numpy as np

from robo_cli.errors import RoboError, notice
from robo_cli.metrics import ROUGES, names_of
from robo_cli.metrics.base import Batch, Metric
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.metrics.rouge.counting import RougeScorer, sentence_rule
from robo_cli.metrics.rouge.tokens import stemmer_of
from robo_cli.settings import Settings
from robo_cli.text.languages import stemmer_revision
from robo_cli.text.prepared import Floats
from robo_cli.text.sentences import splitter_revision


class Rouge(Metric):
    statistics = STATISTICS
    needs = ("references",)
    stages = ("reading", "rouge")
    batch_size = 16_384

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.title = f"ROUGE-{name.removeprefix('rouge')}"

    def require(self, settings: Settings) -> None:
        if settings.rouge_stem and settings.rouge_tokens == "characters":
            raise RoboError("single characters have no stems; leave out `rouge_stem=`")
        if self.name == "rougeSU4" and settings.rouge_engine == "rouge-score":
            notice("rouge-score has no SU4, so the kernel counts that")
        like_perl = settings.rouge_like == "perl"
        if like_perl and self.name == "rougeL" and "rougeLsum" not in names_of(settings):
            notice("what the Perl script calls ROUGE-L is the metric rougeLsum, not rougeL")

    def uses_language(self, settings: Settings) -> bool:
        return stemmer_of(settings) == "snowball" or self._splits_prose(settings)

    def depends_on_reference_order(self, settings: Settings) -> bool:
        # Both of the other tools take the first of two equally good references.
        return bool(settings.rouge_like) and settings.pooling != "all"

    def is_quick(self, settings: Settings) -> bool:
        return settings.rouge_engine != "rouge-score" and not self._splits_prose(settings)

    def _splits_prose(self, settings: Settings) -> bool:
        return self.name == "rougeLsum" and sentence_rule(settings) != "lines"

    def signature(self, settings: Settings) -> dict[str, str]:
        from icu4py import icu_version

        parts = {"like": settings.rouge_like} if settings.rouge_like else {}
        parts |= {
            "tokens": settings.rouge_tokens,
            "stem": stemmer_of(settings) or "no",
            "pooling": settings.pooling,
            "limit": str(settings.limit_words or "no"),
        }
        if self.name == "rougeLsum":
            parts["sentences"] = sentence_rule(settings)
        if self._splits_prose(settings):
            parts["splitter"] = splitter_revision()
        if stemmer_of(settings) == "snowball":
            parts["stemmer"] = stemmer_revision()
        if settings.rouge_tokens == "unicode":
            parts["icu"] = icu_version
        return parts

    def score(self, batch: Batch) -> Floats:
        return batch.once(Rouge, lambda: _scores(batch))[self.name]


def _scores(batch: Batch) -> dict[str, Floats]:
    """Every kind of ROUGE that the settings ask for, as they share the work of tokenizing."""
    names = [name for name in names_of(batch.settings) if name in ROUGES]
    scores = np.empty((len(names), len(batch.summaries), len(batch.clusters), len(STATISTICS)))
    for language in dict.fromkeys(batch.languages):
        is_in = [spoken == language for spoken in batch.languages]
        summaries = [*chain.from_iterable(compress(texts, is_in) for texts in batch.summaries)]
        references = list(compress(batch.references, is_in))
        scorer = RougeScorer(names, batch.settings, language, batch.own_summaries)
        found = scorer.score(summaries, references, batch.threads)
        scores[:, :, is_in] = found.reshape(len(names), -1, len(references), len(STATISTICS))
    return dict(zip(names, scores, strict=True))
