"""Words that only one of a claim and its best evidence denies."""

from collections.abc import Sequence
from itertools import compress, takewhile

from robo_cli.checking.claims import Claim, Difference, Differences
from robo_cli.checking.terms import CLAUSE_END, NEGATION, Wording
from robo_cli.text.lexicon import any_of, lexicon

_NEGATION_SPAN = 3  # words
_COPIED_SHARE = 0.5  # of a claim's words of content. With fewer, it is about something else.


def changed_negations(claim: Claim, best: Wording, language: str) -> Differences:
    """Only where nothing else has changed, since other words can deny: "unclear", "refused"."""
    wording = claim.wording
    if NEGATION not in wording.terms and NEGATION not in best.terms:
        return {}
    copied = [word for word, _ in claim.aligned if wording.content[word]]
    if len(copied) < _COPIED_SHARE * sum(wording.content):
        return {}
    ours, theirs = _denials(wording, language), _denials(best, language)
    theirs_of, ours_of = dict(claim.aligned), {j: i for i, j in claim.aligned}
    added = [i for i in ours if i not in theirs_of]
    dropped = [j for j in theirs if j not in ours_of]
    if added and dropped:  # A negation may only have moved.
        return {}
    for negation in added:
        gap = next(gap for gap in claim.gaps if negation in gap.ours)
        is_alone = all(word in added or not wording.content[word] for word in gap.ours)
        replaces_word = any(best.content[word] for word in gap.theirs[-2:])  # "failed to"
        denied = theirs_of.get(ours[negation])
        if is_alone and not replaces_word and denied not in (None, *theirs.values()):
            return {word: Difference("negation") for word in added if word in gap.ours}
    for negation in dropped:
        word = ours_of.get(theirs[negation])
        if word is not None and word not in ours.values() and not _is_reworded(claim, word):
            return {word: Difference("negation", _quoted(best, [negation, theirs[negation]]))}
    return {}


def _denials(wording: Wording, language: str) -> dict[int, int]:
    """The word that each negation denies. Those of "No. 1" and "not only" deny none."""

    def is_idiom(word: int) -> bool:
        following = "".join(wording.words[word + 1 : word + 2])
        is_label = following.isdigit() and wording.before(word + 1).strip() == "."
        return is_label or following in lexicon(language).not_only

    every = [word for word, term in enumerate(wording.terms) if term == NEGATION]
    # A negation may have two parts: "ne lie pas seulement".
    idle = {n for word in filter(is_idiom, every) for n in range(word - _NEGATION_SPAN, word + 1)}
    for found in any_of(lexicon(language).idle_negations).finditer(wording.text):
        idle.update(word for word in every if found.start() <= wording.spans[word][0] < found.end())
    return {word: _denied(wording, word) for word in every if word not in idle}


def _denied(wording: Wording, negation: int) -> int:
    """The next word of content in the negation's clause, or else the last before it, or -1."""
    after = range(negation + 1, len(wording.terms))
    clause = takewhile(lambda word: not CLAUSE_END.search(wording.before(word)), after)
    candidates = [*clause, *reversed(range(negation))]
    return next((w for w in candidates if wording.content[w] and wording.terms[w] != NEGATION), -1)


def _is_reworded(claim: Claim, word: int) -> bool:
    """Whether a word from elsewhere leads up to this one, and may deny it: "refused to sign"."""
    earlier = list(compress(range(word), claim.wording.content))
    return bool(earlier) and claim.found.get(earlier[-1]) != claim.evidence[0]


def _quoted(wording: Wording, words: Sequence[int]) -> str:
    """The passage that spans these words, from "didn't" and not from its "t"."""
    first = min(words)
    if first and wording.before(first) in ("'", "’"):
        first -= 1
    return wording.written(first, max(words))
