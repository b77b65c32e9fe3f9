"""Marks the amounts that no source has. An amount is marked only where that is sure."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from robo_cli.checking.amounts import Amount, AmountIndex, number_starts, read_amounts
from robo_cli.checking.claims import Claim
from robo_cli.checking.results import Difference, Differences
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import CLAUSE_END, Wording
from robo_cli.text.lexicon import any_of, lexicon

_MAX_COUNTABLE = 5  # A summary may reach so small a number by counting what its source lists.
_UNREAD = re.compile(r"(?<![\d/])\d/\d(?![\d/])|[¼-¾⅐-⅞]|\d{4}[-–/]\d\d(?![-/\d])")  # 1/2, 2007-08
_DIGIT_RUN = re.compile(r"\d++(?:(?: ?[.,] ?| )\d++){0,6}")  # as in "412, 000" and "6 500"
_RANGE_END = re.compile(r" ?[-–] ?[^\w\s]?\d")
_SPACING = re.compile(r",? ?(?=\d{3}\b)| ")


def number_differences(claim: Claim, sources: Sources) -> Differences:
    wording, differences = claim.wording, Differences()
    # A number that is copied with the words around it is the evidence's own, and need not be read.
    shifts = {ours: theirs - ours for ours, theirs in claim.aligned}
    if all(_is_copied(word, shifts) for word in number_starts(wording)):
        return differences
    claimed = read_amounts(wording)
    cited = list(map(sources.wording, claim.evidence))
    evidence = [amount for source in cited for amount in read_amounts(source)]
    index = AmountIndex(evidence)
    patterns = _UNREAD, any_of(lexicon(claim.language).unread_numbers)
    is_readable = not any(p.search(one.text) for one in (wording, *cited) for p in patterns)
    for amount in claimed:
        if index.has(amount):
            differences |= dict.fromkeys(amount.words)
        elif not is_readable or _starts_range(amount, wording):
            continue
        elif rival := _with_other_unit(amount, evidence):
            differences |= dict.fromkeys(amount.words, Difference("number", rival))
        elif not _may_be_in_sources(amount, wording, sources):
            rival = next(_competing_amounts(amount, wording, cited, claimed), None)
            if rival or not _may_be_count_or_label(amount, wording):
                differences |= dict.fromkeys(amount.words, Difference("number", rival))
    return differences


def _with_other_unit(amount: Amount, evidence: Sequence[Amount]) -> str | None:
    """An amount of the evidence with this very number, given that none has this unit too."""
    same = (
        other for other in evidence if amount.unit and other.unit and other.value == amount.value
    )
    return next((other.text for other in same), None)


def _is_copied(word: int, shifts: dict[int, int]) -> bool:
    """`shifts` has each aligned word's offset in the evidence. A unit may take two words."""
    shift = shifts.get(word) if word else 0  # "Five died" is no copy of "Twenty-five died".
    around = range(max(word - 1, 0), word + 3)
    return shift is not None and all(shifts.get(other) == shift for other in around)


def _starts_range(amount: Amount, wording: Wording) -> bool:
    """Whether the amount may take its scale from the next one, as the 5 of "$5-10 million" does."""
    return bool(_RANGE_END.match(wording.text, wording.spans[amount.words[-1]][1]))


def _may_be_in_sources(amount: Amount, wording: Wording, sources: Sources) -> bool:
    """Whether the sources have it elsewhere, with more digits, or with other spacing."""
    before = wording.words[max(amount.words.start - 2, 0) : amount.words.start]
    is_bound = not lexicon(wording.language).approximations.isdisjoint(before)
    if sources.amounts.has(amount) or sources.amounts.has_near(amount, is_bound=is_bound):
        return True
    start, end = wording.spans[amount.words[0]][0], wording.spans[amount.words[-1]][1]
    for run in _DIGIT_RUN.finditer(wording.text):
        if run.start() < end and start < run.end():
            others = _spellings_by_digits(sources.text).get(_digits(run[0]), set()) - {run[0]}
            return any(" " in run[0] + other for other in others)
    return False


@lru_cache(maxsize=1)
def _spellings_by_digits(text: str) -> dict[str, set[str]]:
    spellings: dict[str, set[str]] = {}
    for run in _DIGIT_RUN.findall(text):
        spellings.setdefault(_digits(run), set()).add(run)
    return spellings


def _digits(run: str) -> str:
    return _SPACING.sub("", run)


def _may_be_count_or_label(amount: Amount, wording: Wording) -> bool:
    """Whether it may be a count of what the source lists, an idiom ("one day") or a label."""
    first = amount.words[0]
    if wording.words[first].isalpha() and (len(amount.words) == 1 or amount.value <= 1):
        return True
    before, after = wording.before(first) if first else "", wording.before(amount.words.stop)
    if before == ":" or after == ": " or (before == "-" and wording.words[first - 1].isalpha()):
        return True  # 9:30, "Step 6:", COVID-19
    return not amount.unit and amount.value in range(_MAX_COUNTABLE + 1)


def _competing_amounts(
    amount: Amount, wording: Wording, cited: Sequence[Wording], claimed: Sequence[Amount]
) -> Iterator[str]:
    """The evidence's other amounts that count the same thing, or else follow the same word."""
    before, after = _context(amount, wording)
    claimed_values = {one.readings for one in claimed}
    for source in cited:
        for other in read_amounts(source):
            if other.form == amount.form and other.readings not in claimed_values:
                other_before, other_after = _context(other, source)
                follows_same_word = before and before == other_before and (not after or other.unit)
                if (after and after == other_after) or follows_same_word:
                    yield other.text


def _context(amount: Amount, wording: Wording) -> tuple[str | None, str | None]:
    """The nearest content word before an amount, and the nearest after it in its clause."""
    earlier = (word for word in reversed(range(amount.words.start)) if wording.content[word])
    before = next((wording.terms[word] for word in earlier), None)
    for word in range(amount.words.stop, len(wording.words)):
        if CLAUSE_END.search(wording.before(word)):
            break
        if wording.content[word]:
            return before, wording.terms[word]
    return before, None
