"""ROUGE: rouge-score counts the overlaps, and they are pooled as ROUGE-1.5.5 pools them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from robo_cli import _kernel
from robo_cli.corpus.decoding import clean
from robo_cli.errors import RoboError, listing, notice
from robo_cli.metrics import ROUGES, metrics_of
from robo_cli.metrics.base import Batch, Metric
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.metrics.rouge.tokens import Text
from robo_cli.settings import SCORING, Settings, public_name
from robo_cli.text.languages import UNKNOWN, has_stemmer, language_of

LONGEST_FOR_LSUM = 5_000


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float


class Overlap(NamedTuple):
    hits: int
    in_reference: int
    in_summary: int

    def score(self) -> Score:
        hits, ours, theirs = self.hits, self.in_summary, self.in_reference
        return (
            Score(hits / theirs, hits / ours, 2 * hits / (ours + theirs))
            if hits
            else Score(0.0, 0.0, 0.0)
        )

    def recall(self) -> Fraction:
        return Fraction(self.hits, self.in_reference or 1)

    def f1(self) -> Fraction:
        return Fraction(2 * self.hits, self.in_reference + self.in_summary or 1)


class _Tokenized:
    """RougeScorer's tokenizer for text that is already tokens with spaces between them."""

    def tokenize(self, text: str) -> list[str]:
        return text.split(" ") if text else []


def _referee(metric: str, summary: str, reference: str) -> float:
    """rouge-score's precision."""
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer([metric], tokenizer=_Tokenized())
    return float(scorer.score(reference, summary)[metric].precision)


def _overlap(metric: str, summary: Text, reference: Text) -> Overlap:
    ours, theirs = len(summary.tokens), len(reference.tokens)
    if metric == "rougeL":
        # At k = 2 the distance counts the words outside a longest common subsequence.
        outside = _kernel.distance(summary.tokens, reference.tokens, 2, None)
        return Overlap((ours + theirs - int(outside)) // 2, theirs, ours)
    if metric == "rougeSU4":
        given, wanted = summary.grams(metric), reference.grams(metric)
        return Overlap((given & wanted).total(), wanted.total(), given.total())
    if metric == "rougeLsum":
        if max(ours, theirs) > LONGEST_FOR_LSUM:
            raise RoboError(
                f"rougeLsum takes texts of up to {LONGEST_FOR_LSUM:,} words; "
                "use --limit-words or rougeL"
            )
        texts = ["\n".join(map(" ".join, text.sentences)) for text in (summary, reference)]
        ours, theirs = (sum(map(len, text.sentences)) for text in (summary, reference))
    else:
        texts = [" ".join(text.tokens) for text in (summary, reference)]
        ours, theirs = (max(0, count - int(metric[-1]) + 1) for count in (ours, theirs))
    return Overlap(round(_referee(metric, *texts) * ours), theirs, ours)


def depends_on_language(settings: Settings) -> bool:
    return any(metric.uses_language(settings) for metric in metrics_of(settings))


class Rouge(Metric):
    statistics = STATISTICS
    needs = ("references",)
    stages = ("reading", "rouge")

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.title = f"ROUGE-{name.removeprefix('rouge')}"

    def uses_language(self, settings: Settings) -> bool:
        stemmed = settings.rouge_stem and settings.rouge_tokens == "unicode"
        return stemmed or (self.name == "rougeLsum" and settings.sentences != "lines")

    def signature(self, settings: Settings) -> dict[str, str]:
        from icu4py import icu_version

        stemmer = "porter" if settings.rouge_tokens == "ascii" else "snowball"
        parts = {
            "tokens": settings.rouge_tokens,
            "stem": stemmer if settings.rouge_stem else "no",
            "pooling": settings.pooling,
            "limit": str(settings.limit_words or "no"),
        }
        if self.name == "rougeLsum":
            parts["sentences"] = settings.sentences
        return parts | {"icu": icu_version}

    def score(self, batch: Batch) -> list[list[Score]]:
        def judges() -> list[Judge]:
            spoken = zip(batch.clusters, batch.languages, strict=True)
            return [Judge(c.references, batch.settings, language) for c, language in spoken]

        pairs = (zip(batch.once(Judge, judges), texts, strict=True) for texts in batch.summaries)
        return [[judge.score(text)[self.name] for judge, text in system] for system in pairs]


def _pool(overlaps: list[Overlap], pooling: str) -> Overlap:
    if pooling == "all":
        return Overlap(*map(sum, zip(*overlaps, strict=True)))
    # The other statistic breaks ties, so that the references' order never does.
    if pooling == "best-recall":
        return max(overlaps, key=lambda overlap: (overlap.recall(), overlap.f1()))
    return max(overlaps, key=lambda overlap: (overlap.f1(), overlap.recall()))


class Judge:
    """Scores any number of summaries against one set of references."""

    def __init__(self, references: Sequence[str], settings: Settings, language: str) -> None:
        self.settings, self.language = settings, language
        self.references = [Text(reference, settings, language) for reference in references]
        if not all(reference.tokens for reference in self.references):
            notice(f"a reference has no {settings.rouge_tokens} token, so nothing can match it")
        if settings.rouge_stem and settings.rouge_tokens == "unicode" and not has_stemmer(language):
            notice(
                f"ROUGE has no stemmer for language {language}; if that is wrong, give --language"
            )
        self.metrics = [metric.name for metric in metrics_of(settings) if metric.name in ROUGES]
        self._scored: dict[str, dict[str, Score]] = {}

    @staticmethod
    def key(s: Settings) -> object:
        """Settings with equal keys can share a judge."""
        return s.rouge_tokens, s.rouge_stem, s.pooling, s.limit_words, s.sentences, s.language

    def score(self, summary: str) -> dict[str, Score]:
        if summary not in self._scored:
            text, pooling = Text(summary, self.settings, self.language), self.settings.pooling
            self._scored[summary] = {
                metric: _pool([_overlap(metric, text, r) for r in self.references], pooling).score()
                for metric in self.metrics
            }
        return self._scored[summary]


def rouge(summary: str, references: str | Iterable[str], **settings: Any) -> dict[str, Score]:
    """Score a summary against references: recall, precision and F, by metric.

    Takes `metric`, `rouge_tokens`, `rouge_stem`, `pooling`, `limit_words`, `sentences`, `language`.
    """
    if unread := {public_name(name) for name in settings} - {*SCORING, "sentences", "language"}:
        raise RoboError(
            f"rouge does not read {listing(sorted(unread))}; it takes {', '.join(SCORING)}"
        )
    if isinstance(references, Mapping):
        references = references.values()
    chosen = Settings.named(settings)
    texts = [references] if isinstance(references, str) else list(references)
    if not all(isinstance(text, str) for text in (summary, *texts)):
        raise TypeError("the summary and its references must be strings")
    if not (texts := sorted(clean(text) for text in texts if text.strip())):
        raise RoboError("there is no reference to score against")
    needed = depends_on_language(chosen) or chosen.language != "auto"
    language = language_of(texts, chosen.language) if needed else UNKNOWN
    return Judge(texts, chosen, language).score(clean(str(summary)))
