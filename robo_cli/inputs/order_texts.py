"""Asks the texts whether summaries are in the order of their references, or of their sources.

A summary in its place is closer to its own reference than to most others. Summaries that are not
may be out of place, or merely noise. Noise fits the references just as well when its words are
dealt out again among the summaries, and real summaries do not.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, islice

import numpy as np

from robo_cli.errors import RoboError, notice
from robo_cli.inputs.keys import joined
from robo_cli.inputs.model import Input
from robo_cli.text.numbering import word_numbering
from robo_cli.text.prepared import Floats, Ints, TokenIds, distinct_pairs
from robo_cli.text.words import words

# docs/inputs.md has the trial that chose these two.
MIN_ROWS = 20
_MAX_SHARE = 0.35  # of the other texts that are closer than a summary's own. Chance gives 0.5.
_MIN_SHIFT_GAIN = 0.1  # in that share, from pairing each summary with the next text or the last
_MIN_GAIN_OVER_NOISE = 1.15  # as a ratio of similarities
_NOISE_SAMPLES = 3
_MIN_DISTINCT = 10
_SAMPLED_RUNS = 20
_RUN_LENGTH = 5  # Rows are sampled in runs, so that a shift by one row shows.
_MAX_CHARACTERS = 3_000  # of each text
_ROWS_AT_ONCE = 2_000

_numbering = word_numbering()


def require_matching_texts(summaries: Input, texts: Input, kind: str) -> None:
    """Refuse each system that fits other rows' texts of this kind. Both inputs are aligned."""
    if texts.size < MIN_ROWS:
        return
    column = getattr(texts, kind)

    def text_of(row: int) -> str:
        return joined(column[row])

    rows = _sample(texts.size)
    own_texts = list(map(text_of, rows))
    for system, made in summaries.summaries.items():
        sampled = [made[row] for row in rows]
        # A summary that comes often, as an empty one or a refusal does, counts once.
        row_of = dict(zip(sampled, rows, strict=True))
        if len(row_of) < _MIN_DISTINCT or _fit_their_rows(sampled, own_texts):
            continue
        fault = f"the summaries of {system} fit other rows of {texts.name} as well as their own"
        if not (example := _fitting_elsewhere(row_of, text_of, texts.size)):
            notice(f"{fault}; as they fit none well, they are scored in their order")
            continue
        row, better_row = example
        raise RoboError(
            f"{fault}: summary {row + 1:,} fits the {kind} of row {better_row + 1:,} best. Sort "
            "the rows alike, or give both a field for `id_column=`; if the rows do line up, give "
            "`pair_by=order`"
        )


def _sample(size: int) -> list[int]:
    starts = range(0, size, _RUN_LENGTH)
    drawn = random.Random(0).sample(starts, min(_SAMPLED_RUNS, len(starts)))
    return [row for start in sorted(drawn) for row in range(size)[start : start + _RUN_LENGTH]]


def _fit_their_rows(summaries: list[str], texts: list[str]) -> bool:
    similarities = _cosines(summaries, texts)
    weights = [1 / summaries.count(summary) for summary in summaries]

    def mean_share(shift: int) -> float:
        shares = _shares_closer(np.roll(similarities, shift, axis=1))
        return float(np.average(shares, weights=weights))

    own = mean_share(0)
    shifted = min(mean_share(-1), mean_share(1))
    return own < _MAX_SHARE and own - shifted < _MIN_SHIFT_GAIN


def _fitting_elsewhere(
    row_of: dict[str, int], text_of: Callable[[int], str], size: int
) -> tuple[int, int] | None:
    """A summary's row, and the row that fits it best. There is none if the summaries are noise."""
    summaries, rows = _own_words(list(row_of)), np.array(list(row_of.values()))
    noise = [text for seed in range(_NOISE_SAMPLES) for text in _dealt_again(summaries, seed)]
    best_rows, highest = _closest(list(map(" ".join, summaries + noise)), text_of, size)
    best_rows, fits = best_rows[: len(rows)], highest[: len(rows)]
    noise_fits = highest[len(rows) :].reshape(_NOISE_SAMPLES, -1)
    elsewhere = best_rows != rows
    if np.count_nonzero(fits[elsewhere]) < _MIN_DISTINCT:
        return None
    if fits[elsewhere].mean() < _MIN_GAIN_OVER_NOISE * noise_fits[:, elsewhere].mean():
        return None
    clearest = (fits * elsewhere).argmax()
    return int(rows[clearest]), int(best_rows[clearest])


def _own_words(summaries: list[str]) -> list[list[str]]:
    """Each summary's words, without those that most summaries have, such as a template's."""
    distinct = [dict.fromkeys(words(summary[:_MAX_CHARACTERS])) for summary in summaries]
    counts = Counter(chain(*distinct))
    return [[word for word in own if 2 * counts[word] <= len(summaries)] for own in distinct]


def _dealt_again(summaries: list[list[str]], seed: int) -> list[list[str]]:
    """Texts of the same lengths, which share out the summaries' words at random."""
    shuffled = list(chain(*summaries))
    random.Random(seed).shuffle(shuffled)
    remaining = iter(shuffled)
    return [list(islice(remaining, len(summary))) for summary in summaries]


def _closest(summaries: list[str], text_of: Callable[[int], str], size: int) -> tuple[Ints, Floats]:
    """For each summary, the row of the closest text of all, and its similarity."""
    best_rows, highest = np.zeros(len(summaries), np.int64), np.zeros(len(summaries))
    for rows in np.array_split(np.arange(size), 1 + size // _ROWS_AT_ONCE):
        similarities = _cosines(summaries, list(map(text_of, rows)))
        is_better = similarities.max(axis=1) > highest
        best_rows[is_better] = rows[similarities.argmax(axis=1)][is_better]
        highest = np.maximum(highest, similarities.max(axis=1))
    return best_rows, highest


def _shares_closer(similarities: Floats) -> Floats:
    """For each summary, the share of other texts that are closer than its own. A tie is half."""
    own = similarities.diagonal()[:, None]
    closer = (similarities > own).sum(axis=1)
    tied = (similarities == own).sum(axis=1) - 1
    return np.asarray((closer + tied / 2) / (len(similarities) - 1))


def _cosines(summaries: Sequence[str], texts: Sequence[str]) -> Floats:
    """By summary and then by text, between their sets of words, which are weighted by idf."""
    openings = [text[:_MAX_CHARACTERS] for text in (*summaries, *texts)]
    tokens = TokenIds.from_arrays(_numbering.number(openings))
    holders, ids = distinct_pairs(tokens.sentence_indices, tokens.ids, len(tokens.vocabulary))
    weights = np.log((len(tokens) + 1) / np.bincount(ids))[ids]
    weights /= np.sqrt(np.bincount(holders, weights**2))[holders]
    # Words are numbered as they appear, so the summaries' words come first. No other is shared.
    width = ids[holders < len(summaries)].max(initial=-1) + 1
    vectors, is_shared = np.zeros((len(tokens), width)), ids < width
    vectors[holders[is_shared], ids[is_shared]] = weights[is_shared]
    # Rounding keeps equal texts tied, in whatever order their products are added.
    return (vectors[: len(summaries)] @ vectors[len(summaries) :].T).round(9)
