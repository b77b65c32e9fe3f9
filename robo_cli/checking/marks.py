"""Marks the words that a claim's evidence lacks, and tells which of them change a fact."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from robo_cli.checking.evidence import Claim
from robo_cli.checking.results import Kind, Mark
from robo_cli.checking.sources import Sources
from robo_cli.checking.terms import NEGATION, Sentence
from robo_cli.text.lexicon import lexicon
from robo_cli.text.signs import is_sign

_LONGEST_CHANGE = 3  # words; a longer difference is a rephrasing
_OPENING = re.compile(r"[:.!?\"“«„(]|\s['‘`]")  # After these a capital may only start a sentence.
_CLAUSE_END = re.compile(r"[,;:.!?，、。；]")


class _Finding(NamedTuple):
    kind: Kind
    instead: str | None = None


class _Gap(NamedTuple):
    """The words between two that the alignment keeps, in the claim and in its best evidence."""

    ours: range
    theirs: range


def mark_lacking(claim: Claim, sources: Sources) -> tuple[Mark, ...]:
    sentence = claim.sentence
    findings = {word: _Finding(_kind(sentence, word, sources)) for word in claim.missing()}
    if claim.evidence:
        best = sources.sentence(claim.evidence[0])
        findings.update(_recounted(claim, best))
        for gap in _gaps(claim, best):
            changed = _changes(claim, best, gap, sources)
            findings.update(changed or _replaced(claim, best, gap, sources))
        findings.update(_negations(claim, best))
    marks = []
    for finding, group in groupby(range(len(sentence.terms)), findings.get):
        words = list(group)
        # A stop word is worth a mark only in another's place: "down" for "up".
        if finding and (finding != _Finding("word") or any(sentence.content[w] for w in words)):
            first, last = words[0], words[-1]
            start, end = sentence.spans[first].start, sentence.spans[last].end
            marks.append(Mark(sentence.written(first, last), start, end, *finding))
    return tuple(marks)


def _kind(sentence: Sentence, word: int, sources: Sources) -> Kind:
    """The kind of a missing word, whatever the evidence has in its place."""
    term = sentence.terms[word]
    if term == NEGATION:
        return "negation"
    # "One" is as often a pronoun or an article.
    if _is_number(term) and (term != "1" or sentence.spans[word].word == "1"):
        return "number"
    # A name that the sources hold elsewhere may only stand for the evidence's "she".
    if _is_name(sentence, word, sources.language) and term not in sources:
        return "name"
    return "word"


def _recounted(claim: Claim, best: Sentence) -> dict[int, _Finding]:
    """Missing numbers of things that the evidence counts otherwise, wherever it has them."""
    terms = claim.sentence.terms
    counts = {
        thing: best.written(j, j)
        for j, (count, thing) in enumerate(pairwise(best.terms))
        if _is_number(count) and best.content[j + 1]
    }
    return {
        i: _Finding("number", counts[thing])
        for i, (count, thing) in enumerate(pairwise(terms))
        if _is_number(count) and thing in counts and i not in claim.found
    }


def _gaps(claim: Claim, best: Sentence) -> Iterator[_Gap]:
    ends = len(claim.sentence.terms), len(best.terms)
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *claim.aligned, ends]):
        if next_i > i + 1 and next_j > j + 1:
            yield _Gap(range(i + 1, next_i), range(j + 1, next_j))


def _changes(claim: Claim, best: Sentence, gap: _Gap, sources: Sources) -> dict[int, _Finding]:
    """The gap's words that stand where the evidence has another number or name."""
    sentence = claim.sentence
    found: dict[int, _Finding] = {}
    # A fact can be changed at either end of a gap, next to a word that is kept.
    for step, anchored in (1, gap.ours.start > 0), (-1, gap.ours.stop < len(sentence.terms)):
        ours, theirs = gap.ours[::step], gap.theirs[::step]
        if not (anchored and (kind := _shared_kind(sentence, ours[0], best, theirs[0], sources))):
            continue
        new, old = _run(sentence, ours, kind), _run(best, theirs, kind)
        # With only this changed, it does not help that other evidence has the new words.
        alone = len(new) == len(ours) and (len(old) == len(theirs) or _is_edge(sentence, ours))
        change = _Finding(kind, best.written(min(old), max(old)))
        found |= {word: change for word in new if alone or word not in claim.found}
    return found


def _replaced(claim: Claim, best: Sentence, gap: _Gap, sources: Sources) -> dict[int, _Finding]:
    """A short gap of ordinary words, with what the evidence has there."""
    sentence = claim.sentence
    if max(map(len, gap)) > _LONGEST_CHANGE or claim.found.keys() & set(gap.ours):
        return {}
    if any(_kind(sentence, word, sources) != "word" for word in gap.ours):
        return {}
    has_content = any(sentence.content[word] for word in gap.ours)
    swaps_stop_word = max(map(len, gap)) == 1 and not best.content[gap.theirs[0]]
    if not (has_content or swaps_stop_word):
        return {}
    # "Won" for "did not win" keeps no word that the negation denies.
    denies = any(best.terms[word] == NEGATION for word in gap.theirs)
    instead = best.written(gap.theirs[0], gap.theirs[-1])
    return dict.fromkeys(gap.ours, _Finding("negation" if denies else "word", instead))


def _is_edge(sentence: Sentence, words: range) -> bool:
    return 0 in words or len(sentence.terms) - 1 in words


def _shared_kind(ours: Sentence, i: int, theirs: Sentence, j: int, sources: Sources) -> Kind | None:
    """Whether two words that face each other are both numbers, both signs or both names."""
    terms = ours.terms[i], theirs.terms[j]
    if NEGATION in terms:
        return None
    if all(map(_is_number, terms)) or all(map(is_sign, terms)):
        return "number"
    if _is_unit(ours, i) and _is_unit(theirs, j):
        # "bn" is only another spelling of "billion".
        return "word" if ours.spans[i].word[0] == theirs.spans[j].word[0] else "number"
    if not (_is_capitalised(ours, i) and _is_capitalised(theirs, j)):
        return None
    named = (
        _is_name(sentence, word, sources.language) or not sources.write(sentence.spans[word].word)
        for sentence, word in ((ours, i), (theirs, j))
    )
    return "name" if all(named) else None


def _run(sentence: Sentence, words: range, kind: Kind) -> list[int]:
    """The first of these words, for as long as they are of this kind."""

    def belongs(word: int) -> bool:
        term = sentence.terms[word]
        if kind == "name":
            return _is_capitalised(sentence, word)
        return term != NEGATION and (_is_number(term) or is_sign(term) or _is_unit(sentence, word))

    return list(takewhile(belongs, words))


def _negations(claim: Claim, best: Sentence) -> dict[int, _Finding]:
    """Words that only one of the claim and its best evidence denies."""
    sentence = claim.sentence
    theirs_of, ours_of = dict(claim.aligned), {j: i for i, j in claim.aligned}
    added = [i for i in _places_of_negations(sentence) if i not in theirs_of]
    dropped = [j for j in _places_of_negations(best) if j not in ours_of]
    added_here = [i for i in added if _denied(sentence, i) in theirs_of]
    dropped_here = [(j, word) for j in dropped if (word := _denied(best, j)) in ours_of]
    if added_here and not dropped_here:
        return dict.fromkeys(added_here, _Finding("negation"))
    if added:  # The negation may only have moved.
        return {}
    # The first of "ne ... pas" comes last, so that the quotation starts with it.
    return {
        ours_of[word]: _Finding("negation", _with_contraction(best, min(j, word), max(j, word)))
        for j, word in reversed(dropped_here)
        if not _is_reworded(claim, ours_of[word])
    }


def _is_reworded(claim: Claim, word: int) -> bool:
    """Whether a new word leads up to this one, and may deny it: "refused to sign"."""
    earlier = [other for other in range(word) if claim.sentence.content[other]]
    return bool(earlier) and earlier[-1] not in claim.found


def _places_of_negations(sentence: Sentence) -> list[int]:
    return [word for word, term in enumerate(sentence.terms) if term == NEGATION]


def _denied(sentence: Sentence, negation: int) -> int:
    """The next word of content in the negation's clause, or else the last before it, or -1."""

    def is_deniable(word: int) -> bool:
        return sentence.content[word] and sentence.terms[word] != NEGATION

    after = range(negation + 1, len(sentence.terms))
    clause = takewhile(lambda word: not _CLAUSE_END.search(sentence.before(word)), after)
    return next(filter(is_deniable, [*clause, *reversed(range(negation))]), -1)


def _with_contraction(sentence: Sentence, first: int, last: int) -> str:
    """The words as written, from "didn't" rather than from its "t"."""
    if first and sentence.before(first) in ("'", "’"):
        first -= 1
    return sentence.written(first, last)


def _is_number(term: str) -> bool:
    return any(map(str.isdigit, term))


def _is_unit(sentence: Sentence, word: int) -> bool:
    """Whether the word is joined to a number, as in 5km, or multiplies it, as in 5 million."""
    if not (word and _is_number(sentence.terms[word - 1]) and sentence.spans[word].word.isalpha()):
        return False
    return not sentence.before(word) or _is_number(sentence.terms[word])


def _is_capitalised(sentence: Sentence, word: int) -> bool:
    return sentence.content[word] and sentence.written(word, word)[0].isupper()


def _is_name(sentence: Sentence, word: int, language: str) -> bool:
    """Whether the word has a capital that nothing else explains."""
    opens = word == 0 or _OPENING.search(sentence.before(word))
    return _is_capitalised(sentence, word) and not (opens or lexicon(language).capitalised_nouns)
