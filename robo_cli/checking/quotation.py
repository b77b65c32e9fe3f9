"""Whether a claim quotes its evidence, which is all that words alone can show.

A quotation has the words of a source sentence, in their order, and no others. It may spell a value
or a name in another way. It may leave out an aside, but no word of a clause that it keeps: in any
language, such a word may be the one that denies, hedges or conditions the rest.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator

from robo_cli.checking.amounts import read_amounts
from robo_cli.checking.claims import Claim, without_citations
from robo_cli.checking.names import acronym_length, is_respelling
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import CLAUSE_END, NEGATION, Wording, changes_unit_case
from robo_cli.text.lexicon import lexicon
from robo_cli.text.sentence_flags import without_dateline

_ASIDE_EDGE = re.compile(r",(?!\d)|[()，（）—]|\s[-–]\s|--")
_QUESTION = re.compile(r"[?？؟]\W*$")
_TICKS = frozenset("☒☑✓✔✅")
_NUMBER_PUNCTUATION = re.compile(r"""(?<=\d)(?:[/:](?=\d)|['"](?= \w))""")  # 1/2 is not 1-2.
_LOOK_AHEAD = 5  # words. Where so many agree, no aside or other spelling starts.


def is_quotation(claim: Claim, sources: Sources) -> bool:
    """Whether the claim quotes its best evidence, with or without its speaker or dateline."""
    if not claim.evidence or sources.is_disowned(claim.evidence[0]):
        return False
    best = claim.evidence[0]
    said = sources.sentences[best].text
    for text in {sources.texts[best], said, without_dateline(said)}:
        source = sources.wording(best)
        if (text := without_citations(text)) != source.text:
            source = Wording(text, claim.language)
        if source.words and _quotes(claim.wording, source):
            return True
    return False


def _quotes(claim: Wording, source: Wording) -> bool:
    ours, theirs = claim.words, source.words
    # Each pair counts the words of the claim and of the source that agree so far.
    pending = [(i, j) for i in _starts(claim) for j in _starts(source)]
    reached = set(pending)
    while pending:
        i, j = pending.pop()
        if ours[i:] == theirs[j:]:
            is_marked_alike = _meaningful_punctuation(claim) == _meaningful_punctuation(source)
            return is_marked_alike and not changes_unit_case(claim.text, source.text)
        steps = [(i + 1, j + 1)] if ours[i : i + 1] == theirs[j : j + 1] else []
        if ours[i : i + _LOOK_AHEAD] != theirs[j : j + _LOOK_AHEAD] and j < len(theirs):
            steps += [(i, end) for end in _aside_ends(source, j)]
            if i < len(ours):
                steps += [*_same_names(claim, i, source, j), *_same_amounts(claim, i, source, j)]
        pending += [step for step in steps if step not in reached]
        reached.update(steps)
    return False


def _starts(wording: Wording) -> list[int]:
    """An opening word such as "However" says nothing of what follows it."""
    return [0, 1] if wording.words[0] in lexicon(wording.language).connectives else [0]


def _same_names(claim: Wording, i: int, source: Wording, j: int) -> Iterator[tuple[int, int]]:
    """The positions after these words, if they start two spellings of one name."""
    if is_respelling(claim, i, source, j):
        yield i + 1, j + 1
    if length := acronym_length(claim, i, source, j):
        yield i + 1, j + length
    if length := acronym_length(source, j, claim, i):
        yield i + length, j + 1


def _same_amounts(claim: Wording, i: int, source: Wording, j: int) -> Iterator[tuple[int, int]]:
    for ours in (amount for amount in read_amounts(claim) if amount.words.start == i):
        for theirs in (amount for amount in read_amounts(source) if amount.words.start == j):
            if ours.is_respelling_of(theirs):
                yield ours.words.stop, theirs.words.stop


def _meaningful_punctuation(wording: Wording) -> tuple[object, ...]:
    """What words do not show: a question, a symbol such as ☐, or the comma of "No, it is"."""
    text = wording.text
    is_answer = wording.terms[0] == NEGATION and bool(CLAUSE_END.search(wording.before(1)))
    symbols = {char for char in set(text) - _TICKS if unicodedata.category(char) == "So"}
    is_question, is_unticked = bool(_QUESTION.search(text[-5:])), "[ ]" in text
    return is_question, is_answer, is_unticked, symbols, _NUMBER_PUNCTUATION.findall(text)


def _aside_ends(source: Wording, start: int) -> Iterator[int]:
    """The end of the clause that starts here, if it only adds to its sentence."""
    known, size = lexicon(source.language), len(source.words)
    if not start or not _ASIDE_EDGE.search(source.before(start)):
        return
    edges = [bisect(source.spans, mark.span()) for mark in _ASIDE_EDGE.finditer(source.text)]
    end = next((edge for edge in edges if edge > start), size)
    words = source.words[start:end]
    # A clause at the end may comment on the whole sentence: ", a notion that experts reject".
    if words[0] in known.aside_openers:
        is_aside = end < size
    else:
        is_aside = not known.reporting_verbs.isdisjoint(words)
    is_qualified = NEGATION in source.terms[start:end] or not known.hedges.isdisjoint(words)
    # After two clauses, what follows may be about the first: "Ann, whose son, a cook, was hurt".
    if is_aside and not is_qualified and (end == size or start == edges[0]):
        yield end
