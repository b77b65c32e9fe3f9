"""ROUGE: rouge-score counts the overlaps, and they are pooled as ROUGE-1.5.5 pools them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from robo_cli import _kernel
from robo_cli.corpus.decoding import clean
from robo_cli.errors import RoboError, listing, notice
from robo_cli.evaluation.counting import score_ngrams, summary_level_lcs
from robo_cli.evaluation.signature import depends_on_language
from robo_cli.evaluation.tokens import Text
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


def _overlap(metric: str, summary: Text, reference: Text) -> Overlap:
    ours, theirs = len(summary.tokens), len(reference.tokens)
    if metric == "rougeL":
        # At k = 2 the distance counts the words outside a longest common subsequence.
        outside = _kernel.distance(summary.tokens, reference.tokens, 2, None)
        return Overlap((ours + theirs - int(outside)) // 2, theirs, ours)
    if metric == "rougeLsum":
        if max(ours, theirs) > LONGEST_FOR_LSUM:
            raise RoboError(
                f"rougeLsum takes texts of up to {LONGEST_FOR_LSUM:,} words; "
                "use --limit-words or rougeL"
            )
        found = summary_level_lcs(reference.sentences, summary.sentences)
        ours, theirs = (sum(map(len, text.sentences)) for text in (summary, reference))
    else:
        given, wanted = summary.grams(metric), reference.grams(metric)
        # rouge-score loops in Python over the reference's n-grams, and only shared ones add.
        shared = {gram: wanted[gram] for gram in given.keys() & wanted.keys()}
        found = score_ngrams(shared, given)
        ours, theirs = given.total(), wanted.total()
    return Overlap(round(found.precision * ours), theirs, ours)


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
                for metric in self.settings.metric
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
