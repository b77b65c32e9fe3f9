"""Amounts that the sources lack, or give for something else."""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from robo_cli.checking.amounts import Amount, number_openings, read_amounts
from robo_cli.checking.claims import Claim, Difference, Differences
from robo_cli.checking.sources import Sources
from robo_cli.checking.terms import CLAUSE_END, Wording

_COUNTABLE = 5  # A summary may reach so small a number by counting what its source lists.
_WORDS_BEFORE, _WORDS_AFTER = 3, 2  # of content, which say what an amount is about


class _Stated(NamedTuple):
    """An amount, with the terms around it."""

    amount: Amount
    text: str
    before: tuple[str, ...]  # the nearest first
    after: tuple[str, ...]
    passage: frozenset[str]  # all since the last amount, and to the end of its clause
    counts_things: bool  # It has no known unit, and a word of content follows it.

    @property
    def context(self) -> set[str]:
        return {*self.before, *self.after}


def changed_numbers(claim: Claim, sources: Sources) -> Differences:
    if _copies_its_numbers(claim, sources):
        return {}
    amounts = read_amounts(claim.wording, sources.language)
    claimed = list(_stated(claim.wording, amounts))
    cited = [s for n in claim.evidence for s in _stated(sources.wording(n), sources.amounts(n))]
    differences: Differences = {}
    for ours in claimed:
        words = ours.amount.words
        matches = [theirs for theirs in cited if ours.amount.equals(theirs.amount)]
        rival = _rival(ours, cited)
        if matches and not (rival and _is_displaced(ours, rival, matches)):
            # The "mg" of "5 mg" is still lacking, if the evidence has "5 mcg" or "5 tablets".
            has_unit = all(reading.unit for reading in ours.amount.readings)
            counts_other = has_unit and all(theirs.counts_things for theirs in matches)
            differences |= dict.fromkeys(words[:-1] if counts_other else words)
        elif _is_wrong(ours, rival, claimed, claim, sources):
            differences |= dict.fromkeys(words, Difference("number", rival and rival.text))
    return differences


def _copies_its_numbers(claim: Claim, sources: Sources) -> bool:
    """Whether each number lies inside a passage that is copied, so that none need be read."""
    shifts = {ours: theirs - ours for ours, theirs in claim.aligned}
    openings = number_openings(sources.language)
    terms = enumerate(claim.wording.terms)
    for word in (word for word, term in terms if term[-1].isdigit() or term in openings):
        passage = range(max(word - _WORDS_BEFORE - 1, 0), word + _WORDS_AFTER + 1)
        shift = shifts.get(word) if word else 0  # "Five died" is no copy of "Twenty-five died".
        if shift is None or any(shifts.get(other) != shift for other in passage):
            return False
    return True


def _is_wrong(
    ours: _Stated, rival: _Stated | None, claimed: list[_Stated], claim: Claim, sources: Sources
) -> bool:
    """Whether the whole of the sources, and not only the evidence, tells against the amount."""
    matches, is_rounded = [], False
    for number in sources.with_numbers:
        amounts = sources.amounts(number)
        is_rounded = is_rounded or any(map(ours.amount.rounds, amounts))
        if any(map(ours.amount.equals, amounts)):
            stated = _stated(sources.wording(number), amounts)
            matches += [theirs for theirs in stated if ours.amount.equals(theirs.amount)]
    if matches:
        return bool(rival and _is_displaced(ours, rival, matches))
    if is_rounded:
        return False
    if _may_be_no_fact(ours.amount, claim.wording):
        is_spoken_for = rival and any(rival.amount.equals(other.amount) for other in claimed)
        return bool(rival and not is_spoken_for and _has_same_place(ours, rival))
    return True


def _may_be_no_fact(amount: Amount, wording: Wording) -> bool:
    """Whether it may be a count of what the source lists, or an idiom: "one day", "at first"."""
    if wording.words[amount.words[0]].isalpha() and (len(amount.words) == 1 or amount.value <= 1):
        return True
    first = amount.words[0]
    before = wording.before(first) if first else ""
    if before == ":" or (before == "-" and wording.words[first - 1].isalpha()):  # 9:30, COVID-19
        return True
    return not amount.unit and amount.value in range(_COUNTABLE + 1)


def _rival(ours: _Stated, cited: Sequence[_Stated]) -> _Stated | None:
    """The other amount that the evidence has among the same words, if any."""

    others = [
        theirs
        for theirs in cited
        if ours.amount.form == theirs.amount.form and not ours.amount.equals(theirs.amount)
    ]

    def likeness(theirs: _Stated) -> tuple[int, bool]:
        return len(ours.context & theirs.context), _has_same_place(ours, theirs)

    alike = [
        theirs for theirs in others if _has_same_place(ours, theirs) or likeness(theirs)[0] > 1
    ]
    return max(alike, key=likeness, default=None)


def _has_same_place(ours: _Stated, theirs: _Stated) -> bool:
    """Whether both count the same thing or, if they count nothing, follow the same word."""
    if ours.after:
        return ours.after[:1] == theirs.after[:1]
    return bool(ours.before) and ours.before[:1] == theirs.before[:1]


def _is_displaced(ours: _Stated, rival: _Stated, matches: Sequence[_Stated]) -> bool:
    """Whether the claim copies all the words around the rival, and not those around its own."""
    if len(ours.context) < 2 or ours.amount.unit != rival.amount.unit:
        return False
    after = () if len(ours.before) == _WORDS_BEFORE else ours.after  # So many words are enough.
    sides = (ours.before, rival.before), (after, rival.after)
    is_copy = all(theirs[: len(terms)] == terms for terms, theirs in sides)
    return is_copy and not any(match.passage.issuperset(ours.before + after) for match in matches)


def _stated(wording: Wording, amounts: Sequence[Amount]) -> Iterator[_Stated]:
    taken = {word for amount in amounts for word in amount.words}
    telling = [n for n, content in enumerate(wording.content) if content and n not in taken]
    terms, done = [wording.terms[word] for word in telling], 0
    for amount in amounts:
        first, last = amount.words[0], amount.words[-1]
        stop = CLAUSE_END.search(wording.text, wording.spans[last][1])
        clause_end = bisect(wording.spans, stop.span()) if stop else len(wording.words)
        here, end = bisect(telling, first), bisect_left(telling, clause_end)
        before, after = terms[:here][::-1][:_WORDS_BEFORE], terms[here:end][:_WORDS_AFTER]
        passage = frozenset([*terms[done:end], *before])
        counts_things = not amount.unit and last + 1 in telling[here:end][:1]
        text = wording.written(first, last)
        yield _Stated(amount, text, tuple(before), tuple(after), passage, counts_things)
        done = here
