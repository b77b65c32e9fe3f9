"""Turns what a summary shares with each of its references into recall, precision and F.

The tools that robo can imitate differ in their arithmetic, and in which of two equally good
references they take. Both tools take the first. robo breaks the tie by the other scores, so its
choice never depends on the order.
"""

from libc.math cimport floor, fma, rint
from libc.stdint cimport int64_t

import numpy as np

cdef enum Pooling:
    ALL, BEST_RECALL, BEST_F1

cdef enum Tool:
    ROBO, PERL, ROUGE_SCORE

cdef dict POOLINGS = {"all": ALL, "best-recall": BEST_RECALL, "best-f1": BEST_F1}
cdef dict TOOLS = {None: ROBO, "perl": PERL, "rouge-score": ROUGE_SCORE}


cdef struct Ratios:
    double recall
    double precision
    double f1


cdef inline double round_to_5(double value) noexcept nogil:
    """The value to five decimals, rounded as printf rounds it."""
    cdef double scaled = value * 1e5
    cdef double lost = fma(value, 1e5, -scaled)
    if scaled - floor(scaled) == 0.5 and lost != 0:  # Only the product's rounding made it a tie.
        return (floor(scaled) + (lost > 0)) / 1e5
    return rint(scaled) / 1e5


cdef inline Ratios score_of(
    double hits, double in_reference, double in_summary, Tool tool
) noexcept:
    if hits == 0:
        return Ratios(0, 0, 0)
    cdef double recall = hits / in_reference, precision = hits / in_summary
    if tool == ROBO:
        return Ratios(recall, precision, 2 * hits / (in_reference + in_summary))
    if tool == ROUGE_SCORE:
        return Ratios(recall, precision, 2 * precision * recall / (precision + recall))
    recall, precision = round_to_5(recall), round_to_5(precision)
    if recall + precision == 0:
        return Ratios(0, 0, 0)
    return Ratios(recall, precision, round_to_5(2 * precision * recall / (precision + recall)))


cdef inline bint beats(Ratios new, Ratios old, Pooling pooling, Tool tool) noexcept:
    if pooling == BEST_RECALL and new.recall != old.recall:
        return new.recall > old.recall
    if pooling == BEST_F1 and new.f1 != old.f1:
        return new.f1 > old.f1
    return tool == ROBO and (new.recall > old.recall or new.f1 > old.f1)


cdef Ratios pooled(const int64_t *counts, int64_t references, Pooling pooling, Tool tool) noexcept:
    """One summary's score, from three counts for each of its references."""
    cdef int64_t at, hits = 0, in_reference = 0, in_summary = 0
    cdef Ratios best = Ratios(0, 0, 0), score
    if pooling == ALL:
        for at in range(0, 3 * references, 3):
            hits += counts[at]
            in_reference += counts[at + 1]
            in_summary += counts[at + 2]
        return score_of(hits, in_reference, in_summary, tool)
    for at in range(0, 3 * references, 3):
        score = score_of(counts[at], counts[at + 1], counts[at + 2], tool)
        if at == 0 or beats(score, best, pooling, tool):
            best = score
    return best


def pool(const int64_t[:, :, ::1] overlaps, list sizes not None, str pooling, str like):
    """Recall, precision and F, by metric and then by summary.

    `overlaps` is by metric and then by pair: the hits, the units in the reference and the units in
    the summary. Each summary in turn is in as many pairs as `sizes` says.
    """
    cdef Pooling rule = POOLINGS[pooling]
    cdef Tool tool = TOOLS[like]
    result = np.empty((overlaps.shape[0], len(sizes), 3))
    cdef double[:, :, ::1] scores = result
    cdef int64_t metric, summary, size, first = 0
    for summary in range(len(sizes)):
        size = sizes[summary]
        if not 0 < size <= overlaps.shape[1] - first or overlaps.shape[2] != 3:
            raise ValueError("each summary needs three counts for each of its references")
        for metric in range(overlaps.shape[0]):
            (<Ratios *>&scores[metric, summary, 0])[0] = pooled(
                &overlaps[metric, first, 0], size, rule, tool
            )
        first += size
    return result
