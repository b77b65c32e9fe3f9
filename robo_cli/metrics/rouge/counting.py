"""From texts to ROUGE's scores: tokenize, count what each pair shares, and pool the counts.

Two engines can count: robo's kernel, and the rouge-score package as an independent check. For each
pair, both give the hits, the units in the reference and the units in the summary.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import numpy as np

from robo_cli._kernel.pooling import pool
from robo_cli._kernel.rouge import Pairs
from robo_cli.errors import RoboError, notice
from robo_cli.metrics.rouge.tokens import Tokenizer, scored_parts
from robo_cli.settings import Settings
from robo_cli.text.languages import UNKNOWN, has_stemmer
from robo_cli.text.numbering import IdArrays
from robo_cli.text.prepared import Floats, Ints, TokenIds
from robo_cli.text.sentences import split_sentences

_GRAM_LENGTHS = {"rouge1": 1, "rouge2": 2, "rouge3": 3, "rouge4": 4}
# These are in tokens. Past the last two, a table of subsequences takes too much time or memory.
MAX_TEXT_LENGTH = 1_000_000
MAX_LSUM_LENGTH = 20_000
MAX_ROUGE_SCORE_LENGTH = 5_000
_MIN_PAIRS_PER_THREAD = 1_000


def sentence_rule(settings: Settings) -> str:
    """How ROUGE-Lsum finds sentences."""
    return settings.lsum_sentences or settings.sentences


class _Tokens(NamedTuple):
    rows: IdArrays  # of each sentence or, where sentences do not matter, of each text
    firsts: list[int]  # each text's first row, and then the end
    pairs: Pairs


class RougeScorer:
    """Some kinds of ROUGE, under one set of settings and in one language."""

    def __init__(
        self, names: Sequence[str], settings: Settings, language: str, own_summaries: bool = False
    ) -> None:
        self.names, self.settings, self.language = names, settings, language
        self.tokenizer = Tokenizer(settings, language)
        if self.tokenizer.stemmer == "snowball":
            _require_stemmer(language)
        lsum_rule = sentence_rule(settings) if "rougeLsum" in names else None

        def rule_and_engine(name: str) -> tuple[str | None, bool]:
            # A text has the same tokens as its lines, so all metrics can share those.
            rule = lsum_rule if name == "rougeLsum" or lsum_rule == "lines" else None
            return rule, _uses_rouge_score(name, settings.rouge_engine, own_summaries)

        # Metrics that have the same rule for sentences and the same engine are counted together.
        self.groups = [(list(group), *key) for key, group in groupby(names, rule_and_engine)]

    def score(
        self, summaries: Sequence[str], references: Sequence[Sequence[str]], threads: int = 1
    ) -> Floats:
        """Recall, precision and F, by metric and then by summary.

        `summaries` is by system and then by cluster, and `references` is by cluster.
        """
        settings, sizes = self.settings, list(map(len, references))
        texts = scored_parts(chain(summaries, *references), settings)
        by_rule: dict[str | None, _Tokens] = {}
        counts = []
        for names, rule, by_rouge_score in self.groups:
            if rule not in by_rule:
                by_rule[rule] = self._tokens(texts, rule, sizes)
            if by_rouge_score:
                counts.append(_count_with_rouge_score(names, by_rule[rule]))
            else:
                counts.append(_count_in_kernel(names, by_rule[rule].pairs, threads))
        overlaps = np.concatenate(counts) if len(counts) > 1 else counts[0]
        systems = len(summaries) // len(references)
        return pool(overlaps, sizes * systems, settings.pooling, settings.rouge_like)

    def _tokens(self, texts: list[str], rule: str | None, sizes: list[int]) -> _Tokens:
        if rule is None:
            parts, firsts = texts, list(range(len(texts) + 1))
        else:
            parts, firsts = [], [0]
            for text in texts:
                if rule == "lines":
                    parts += text.split("\n")
                else:
                    parts += split_sentences(text, self.language, rule)
                firsts.append(len(parts))
        rows = self.tokenizer.number(parts)
        pairs = Pairs(rows, firsts, sizes)
        if pairs.longest > MAX_TEXT_LENGTH:
            raise RoboError(
                f"ROUGE takes texts of up to {MAX_TEXT_LENGTH:,} words; give `limit_words=`"
            )
        if pairs.has_empty_reference:
            tokens = self.settings.rouge_tokens
            notice(f"a reference has no {tokens} token, so nothing can match it")
        return _Tokens(rows, firsts, pairs)


def _require_stemmer(language: str) -> None:
    if language == UNKNOWN:
        raise RoboError(
            "stemming needs the text's language, which robo cannot tell here; give `language=`"
        )
    if not has_stemmer(language):
        notice(f"language {language} has no stemmer, so ROUGE leaves its words whole")


def _uses_rouge_score(name: str, engine: str | None, own_summaries: bool) -> bool:
    if engine is None:
        return own_summaries and name in _GRAM_LENGTHS
    return engine == "rouge-score" and name != "rougeSU4"


def _count_in_kernel(names: list[str], pairs: Pairs, threads: int) -> Ints:
    if pairs.longest > MAX_LSUM_LENGTH and "rougeLsum" in names:
        raise RoboError(
            f"rougeLsum takes texts of up to {MAX_LSUM_LENGTH:,} words; "
            "give `limit_words=`, or use rougeL"
        )
    return overlaps_on_threads(pairs, names, threads)


def overlaps_on_threads(pairs: Pairs, names: Sequence[str], threads: int) -> Ints:
    threads = min(threads, len(pairs) // _MIN_PAIRS_PER_THREAD)
    if threads <= 1:
        return pairs.overlaps(names)
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as executor:
        parts = executor.map(lambda part: pairs.overlaps(names, part, threads), range(threads))
        return np.concatenate(list(parts), axis=1)


def _count_with_rouge_score(names: list[str], tokens: _Tokens) -> Ints:
    """rouge-score gives only ratios, so the hits are worked out from its precision."""
    from rouge_score import rouge_scorer

    for name in names:
        if name not in _GRAM_LENGTHS and tokens.pairs.longest > MAX_ROUGE_SCORE_LENGTH:
            raise RoboError(
                f"when rouge-score is the `rouge_engine=`, {name} takes texts of up to "
                f"{MAX_ROUGE_SCORE_LENGTH:,} words; use the kernel"
            )
    rows = TokenIds.from_arrays(tokens.rows)
    texts = ["\n".join(map(str, range(*bounds))) for bounds in pairwise(tokens.firsts)]
    scorer = rouge_scorer.RougeScorer(names, tokenizer=_RowLookup(rows.to_lists()))
    indices = tokens.pairs.indices()
    scores = [scorer.score(texts[reference], texts[summary]) for summary, reference in indices]
    lengths = np.diff(rows.starts[tokens.firsts]).tolist()

    def overlaps(name: str) -> Iterator[tuple[int, int, int]]:
        units = [max(length - _GRAM_LENGTHS.get(name, 1) + 1, 0) for length in lengths]
        for (summary, reference), found in zip(indices, scores, strict=True):
            yield round(units[summary] * found[name].precision), units[reference], units[summary]

    return np.array([list(overlaps(name)) for name in names], np.int64)


class _RowLookup:
    """Hands robo's tokens to rouge-score, whose text is then only a list of rows' numbers."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows

    def tokenize(self, text: str) -> list[str]:
        return [token for row in text.split() for token in self.rows[int(row)]]
