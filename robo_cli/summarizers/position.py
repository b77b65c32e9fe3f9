"""How far each sentence is from a place where its writer would put the main point.

In news that place is the start. A long document also has its own summary and its sections' starts,
and a list of separate reviews has no such place.
"""

import re

import numpy as np
from numpy.typing import ArrayLike

from robo_cli.summarizers.pool import Pool
from robo_cli.text.lexicon import SHARED, lexicon
from robo_cli.text.prepared import Floats, Ints
from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.sentence_flags import has_personal_pronoun

_NAMES = "|".join(lexicon(SHARED).abstract_headings + lexicon(SHARED).summary_headings)
_AND = "|".join(lexicon(SHARED).heading_conjunctions)
_SUMMARY_HEADING = re.compile(
    r"(?:[\dIVX]+\.? +)?"  # its number
    rf"(?:\w+ (?:{_AND}) )?(?:{_NAMES})(?: (?:{_AND}|of) [\w ]{{1,30}})?"  # "Summary of results"
    r" ?(?:$|[.:—–])",
    re.IGNORECASE,
)
_LONG_DOCUMENT = 40  # sentences. From this length, a document's sections count.
_MAX_SUMMARY_LENGTH = 25  # sentences
_CONCLUSION_DEPTH, _SECTION_DEPTH = 1, 4  # the depths given to their first sentences
_MAX_DEPTH = 20  # Past this depth later is no worse, so the end of a long text keeps its chance.
_LIST_DEPTH = 5  # the depth given to every sentence of a list of reviews
_MIN_REVIEWS = 8  # sentences
_PERSONAL_SHARE = 0.2  # of the sentences of reviews say "I" or "you", and far fewer of a report's


def effective_depths(pool: Pool) -> Ints:
    """Each sentence's depth: 0 where the main point is likeliest, and up to `_MAX_DEPTH`."""
    documents = pool.text.documents
    sizes = np.bincount(documents)[documents]
    depths = np.minimum(pool.depths, _MAX_DEPTH)
    personal = _per_document(has_personal_pronoun(pool.text), documents)
    is_list = (personal > _PERSONAL_SHARE * sizes) & (sizes >= _MIN_REVIEWS)
    if (is_long := sizes >= _LONG_DOCUMENT).any():
        by_sections = _depths_by_sections(pool)
        has_sections = is_long & (_per_document(by_sections != depths, documents) > 0)
        depths, is_list = np.where(has_sections, by_sections, depths), is_list & ~has_sections
    return np.where(is_list, _LIST_DEPTH, depths)


def _per_document(values: ArrayLike, documents: Ints) -> Floats:
    """For each sentence, the sum of these values over its document."""
    return np.bincount(documents, values).astype(float)[documents]


def _depths_by_sections(pool: Pool) -> Ints:
    """An abstract comes first, then a conclusion, and then the opening of any section."""
    documents = pool.text.documents
    is_heading = np.array([sentence.role == "heading" for sentence in pool.reading.sentences])
    starts = np.where(is_heading | (pool.depths == 0), np.arange(len(pool)), 0)
    in_section = pool.depths - pool.depths[np.maximum.accumulate(starts)]
    in_summary = _depths_in_summary_section(pool)
    is_conclusion = in_summary >= 0
    is_abstract = is_conclusion & (pool.depths - in_summary < _MAX_DEPTH)
    # An abstract with no heading starts with its document, and may end under "Conclusion."
    ends, is_ending = np.zeros(documents[-1] + 1, int), is_abstract & (in_section == pool.depths)
    np.maximum.at(ends, documents[is_ending], pool.depths[is_ending] + 1)
    is_abstract |= pool.depths < ends[documents]
    depths = np.minimum(pool.depths, _SECTION_DEPTH + in_section)
    depths = np.where(is_conclusion, np.minimum(depths, _CONCLUSION_DEPTH + in_summary), depths)
    return np.where(is_abstract, 0, np.minimum(depths, _MAX_DEPTH))


def _depths_in_summary_section(pool: Pool) -> Ints:
    """Each sentence's depth under a heading such as "Abstract" or "Conclusions", or else -1."""
    depths, start = np.full(len(pool), -1), None
    for number, (text, role, _) in enumerate(pool.reading.sentences):
        is_finished = ends_sentence(text) or text.endswith(":")
        is_label = role == "heading" or (role == "body" and not is_finished)
        if _SUMMARY_HEADING.match(text) and not text[0].islower():
            start = number
        elif is_label or pool.text.positions[number] == 0:
            start = None
        if start is not None and number - start <= _MAX_SUMMARY_LENGTH:
            depths[number] = pool.depths[number] - pool.depths[start]
    return depths
