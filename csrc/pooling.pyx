"""Turns what a summary shares with each of its references into recall, precision and F.

The tools that robo can imitate differ in their arithmetic, and in which of two equally good
references they take. Each takes the first; robo's own choice never depends on the order.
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


cdef struct Score:
    double recall
    double precision
    double f1


cdef inline double printed(double value) noexcept nogil:
    """The value to five decimals, rounded as printf rounds it."""
    cdef double scaled = value * 1e5
    cdef double lost = fma(value, 1e5, -scaled)
    if scaled - floor(scaled) == 0.5 and lost != 0:  # Only the product's rounding made it a tie.
        return (floor(scaled) + (lost > 0)) / 1e5
    return rint(scaled) / 1e5


cdef inline Score score_of(double hits, double in_reference, double in_summary, Tool tool) noexcept:
    if hits == 0:
        return Score(0, 0, 0)
    cdef double recall = hits / in_reference, precision = hits / in_summary
    if tool == ROBO:
        return Score(recall, precision, 2 * hits / (in_reference + in_summary))
    if tool == ROUGE_SCORE:
        return Score(recall, precision, 2 * precision * recall / (precision + recall))
    recall, precision = printed(recall), printed(precision)
    if recall + precision == 0:
        return Score(0, 0, 0)
    return Score(recall, precision, printed(2 * precision * recall / (precision + recall)))


cdef inline bint beats(Score new, Score old, Pooling pooling, Tool tool) noexcept:
    if pooling == BEST_RECALL and new.recall != old.recall:
        return new.recall > old.recall
    if pooling == BEST_F1 and new.f1 != old.f1:
        return new.f1 > old.f1
    return tool == ROBO and (new.recall > old.recall or new.f1 > old.f1)


def pool(const int64_t[:, ::1] overlaps, const int64_t[::1] sizes, str pooling, str like):
    """A row of recall, precision and F for each summary.

    A row of `overlaps` has the hits, the units in a reference and the units in the summary. Each
    summary in turn has as many of these rows as `sizes` says.
    """
    cdef Pooling rule = POOLINGS[pooling]
    cdef Tool tool = TOOLS[like]
    result = np.empty((sizes.shape[0], 3))
    cdef double[:, ::1] scores = result
    cdef int64_t summary, row, first, end = 0, hits, in_reference, in_summary
    cdef Score best, score
    for summary in range(sizes.shape[0]):
        first, end = end, end + sizes[summary]
        if not first < end <= overlaps.shape[0] or overlaps.shape[1] != 3:
            raise ValueError("each summary needs three counts for each of its references")
        if rule == ALL:
            hits = in_reference = in_summary = 0
            for row in range(first, end):
                hits += overlaps[row, 0]
                in_reference += overlaps[row, 1]
                in_summary += overlaps[row, 2]
            best = score_of(hits, in_reference, in_summary, tool)
        else:
            for row in range(first, end):
                score = score_of(overlaps[row, 0], overlaps[row, 1], overlaps[row, 2], tool)
                if row == first or beats(score, best, rule, tool):
                    best = score
        scores[summary, 0], scores[summary, 1] = best.recall, best.precision
        scores[summary, 2] = best.f1
    return result
