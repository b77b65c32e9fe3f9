"""ROUGE as an entry in the table of metrics."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from robo_cli._kernel.pooling import pool
from robo_cli.errors import RoboError, notice
from robo_cli.metrics import names_of
from robo_cli.metrics.base import Batch, Metric
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.metrics.rouge.engines import GRAM_LENGTHS, count_by_referee, count_in_kernel
from robo_cli.metrics.rouge.pairs import Pairs, sentence_rule
from robo_cli.metrics.rouge.stemmers import require_snowball, stemmer_of
from robo_cli.settings import Settings
from robo_cli.text.languages import stemmer_revision
from robo_cli.text.prepared import Floats
from robo_cli.text.sentences import splitter_revision

LONGEST_TEXT = 1_000_000  # tokens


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
            raise RoboError("single characters have no stems; leave out --rouge-stem")
        if self.name == "rougeSU4" and settings.rouge_engine == "rouge-score":
            notice("rouge-score has no SU4, so the kernel counts that")
        like_perl = settings.rouge_like == "perl"
        if like_perl and self.name == "rougeL" and "rougeLsum" not in names_of(settings):
            notice("what the Perl script calls ROUGE-L is --metric rougeLsum, not rougeL")

    def uses_language(self, settings: Settings) -> bool:
        return stemmer_of(settings) == "snowball" or self._splits_prose(settings)

    def minds_order(self, settings: Settings) -> bool:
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
        settings, systems = batch.settings, len(batch.summaries)
        scores = np.empty((systems, len(batch.clusters), len(STATISTICS)))
        for clusters, pairs in batch.once(Pairs, lambda: _pairs_by_language(batch)):
            if self._is_refereed(batch):
                overlaps = count_by_referee(self.name, pairs)
            else:
                overlaps = count_in_kernel(self.name, pairs, batch.threads)
            pooled = pool(overlaps, pairs.sizes, settings.pooling, settings.rouge_like)
            scores[:, clusters] = pooled.reshape(systems, -1, len(STATISTICS))
        return scores

    def _is_refereed(self, batch: Batch) -> bool:
        if batch.settings.rouge_engine is None:
            return batch.own_summaries and self.name in GRAM_LENGTHS
        return batch.settings.rouge_engine == "rouge-score" and self.name != "rougeSU4"


def _pairs_by_language(batch: Batch) -> list[tuple[slice | list[int], Pairs]]:
    """For each language, where its clusters are in the batch, and their pairs."""
    references = batch.references
    if len(set(batch.languages)) == 1:
        return [
            (slice(None), _pairs(batch.summaries, references, batch.settings, batch.languages[0]))
        ]
    groups = defaultdict[str, list[int]](list)
    for cluster, language in enumerate(batch.languages):
        groups[language].append(cluster)
    found: list[tuple[slice | list[int], Pairs]] = []
    for language, clusters in groups.items():
        summaries = [[texts[cluster] for cluster in clusters] for texts in batch.summaries]
        theirs = [references[cluster] for cluster in clusters]
        found.append((clusters, _pairs(summaries, theirs, batch.settings, language)))
    return found


def _pairs(
    summaries: Sequence[Sequence[str]],
    references: Sequence[Sequence[str]],
    settings: Settings,
    language: str,
) -> Pairs:
    if stemmer_of(settings) == "snowball":
        require_snowball(language)
    pairs = Pairs(summaries, references, settings, language)
    if pairs.words.lengths.max() > LONGEST_TEXT:
        raise RoboError(f"ROUGE takes texts of up to {LONGEST_TEXT:,} words; use --limit-words")
    if not pairs.words.lengths[pairs.references].all():
        notice(f"a reference has no {settings.rouge_tokens} token, so nothing can match it")
    return pairs
