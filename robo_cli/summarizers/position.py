"""How far each sentence is from a place where its writer would put the main point.

In news that place is the start. A long document also has its own summary and its sections' starts,
and a list of separate reviews has no such place.
"""

import re

import numpy as np
from numpy.typing import ArrayLike

from robo_cli.summarizers.pool import Pool
from robo_cli.text.marks import ends_sentence
from robo_cli.text.prepared import Floats, Ints
from robo_cli.text.standalone import says_i_or_you

_OWN_SUMMARY = re.compile(
    r"(?:[\dIVX]+\.? +)?(?:(?:\w+ (?:and|&|et|y|e|und) )?"
    r"(?:abstract|(?:executive )?summary|key (?:findings|points|messages)|tl;dr|concluding remarks"
    r"|conclusi(?:ons?|ón|ones|oni)|conclus(?:ão|ões)|résumé|synthèse|resum(?:en|o)|riassunto"
    r"|zusammenfassung|fazit|samenvatting|аннотация|заключение|выводы|tóm tắt|kết luận|摘要|结论)"
    r"(?: (?:and|&|of|et|y|e|und) [\w ]{1,30})?) ?(?:$|[.:—–])",
    re.IGNORECASE,
)
_LONG = 40  # sentences. From here, a document's sections count.
_LONGEST_SUMMARY = 25  # sentences
_CONCLUSION_DEPTH, _SECTION_DEPTH = 1, 4  # at which their first sentences count
_DEEPEST = 20  # Past this depth later is no worse, so the end of a long text keeps its chance.
_LIST_DEPTH = 5  # at which every sentence of a list counts, beside the other documents
_FEWEST_REVIEWS = 8  # sentences
_PERSONAL_SHARE = 0.2  # of the sentences of reviews say "I" or "you", and far fewer of a report's


def depths_that_count(pool: Pool) -> Ints:
    """Each sentence's depth: 0 where the main point is likeliest, and up to `_DEEPEST`."""
    documents = pool.text.documents
    sizes = np.bincount(documents)[documents]
    depths = np.minimum(pool.depths, _DEEPEST)
    is_personal = _per_document(says_i_or_you(pool.text), documents) > _PERSONAL_SHARE * sizes
    is_list = is_personal & (sizes >= _FEWEST_REVIEWS)
    if (is_long := sizes >= _LONG).any():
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
    in_summary = _depths_in_own_summary(pool)
    is_conclusion = in_summary >= 0
    is_abstract = is_conclusion & (pool.depths - in_summary < _DEEPEST)
    # An abstract with no heading may still end in "Conclusion.", and starts with its document.
    ends, is_ending = np.zeros(documents[-1] + 1, int), is_abstract & (in_section == pool.depths)
    np.maximum.at(ends, documents[is_ending], pool.depths[is_ending] + 1)
    is_abstract |= pool.depths < ends[documents]
    depths = np.minimum(pool.depths, _SECTION_DEPTH + in_section)
    depths = np.where(is_conclusion, np.minimum(depths, _CONCLUSION_DEPTH + in_summary), depths)
    return np.where(is_abstract, 0, np.minimum(depths, _DEEPEST))


def _depths_in_own_summary(pool: Pool) -> Ints:
    """Each sentence's depth under a heading such as "Abstract" or "Conclusions", or else -1."""
    depths, start = np.full(len(pool), -1), None
    for number, (text, role, _) in enumerate(pool.reading.sentences):
        is_finished = ends_sentence(text) or text.endswith(":")
        is_label = role == "heading" or (role == "body" and not is_finished)
        if _OWN_SUMMARY.match(text) and not text[0].islower():
            start = number
        elif is_label or pool.text.positions[number] == 0:
            start = None
        if start is not None and number - start <= _LONGEST_SUMMARY:
            depths[number] = pool.depths[number] - pool.depths[start]
    return depths
