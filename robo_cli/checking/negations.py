"""Marks a word that a claim denies and its best evidence does not, or the reverse."""

from collections.abc import Sequence
from itertools import compress, takewhile

from robo_cli.checking.claims import Claim
from robo_cli.checking.results import Difference, Differences
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import CLAUSE_END, NEGATION, Wording
from robo_cli.text.lexicon import any_of, lexicon

_NEGATION_SPAN = 3  # words. A negation may have two parts: "ne lie pas seulement".
_COPIED_SHARE = 0.5  # of a claim's words of content. With fewer, it is about something else.


def negation_differences(claim: Claim, sources: Sources) -> Differences:
    """A negation is marked only if nothing else changed, as words like "refused" deny too."""
    wording, best = claim.wording, sources.wording(claim.evidence[0])
    if NEGATION not in wording.terms and NEGATION not in best.terms:
        return {}
    theirs_of = _counterparts(claim, best)
    if sum(wording.content[word] for word in theirs_of) < _COPIED_SHARE * sum(wording.content):
        return {}
    ours, theirs = _denials(wording), _denials(best)
    ours_of = {j: i for i, j in theirs_of.items()}
    added = [
        i for i in ours if i not in theirs_of and theirs_of.get(ours[i]) not in theirs.values()
    ]
    dropped = [
        j for j in theirs if j not in ours_of and ours_of.get(theirs[j]) not in ours.values()
    ]
    if added and dropped:  # A negation may only have moved.
        return {}
    for negation in added:
        new, old = next(gap for gap in claim.gaps if negation in gap[0])
        is_alone = all(word in added or not wording.content[word] for word in new)
        replaces_word = any(best.content[word] for word in old[-2:])  # "failed to"
        if is_alone and not replaces_word and ours[negation] in theirs_of:
            return {word: Difference("negation") for word in added if word in new}
    for negation in dropped:
        word = ours_of.get(theirs[negation])
        if word is not None and not _is_reworded(claim, word, negation, sources):
            return {word: Difference("negation", _quoted(best, [negation, theirs[negation]]))}
    return {}


def _counterparts(claim: Claim, best: Wording) -> dict[int, int]:
    """For each word that the evidence has too, its place there, even if a clause has moved."""
    ours, found = claim.wording.terms, dict(claim.aligned)
    for word, term in enumerate(ours):
        if term != NEGATION and ours.count(term) == best.terms.count(term) == 1:
            found[word] = best.terms.index(term)
    return found


def _denials(wording: Wording) -> dict[int, int]:
    """The word that each negation denies. Those of "No. 1" and "not only" deny none."""
    known, idle = lexicon(wording.language), set[int]()
    negations = [word for word, term in enumerate(wording.terms) if term == NEGATION]
    for word in negations:
        following = "".join(wording.words[word + 1 : word + 2])
        is_label = following.isdigit() and wording.before(word + 1).strip() == "."
        if is_label or following in known.not_only:
            idle.update(range(word - _NEGATION_SPAN, word + 1))
    for idiom in any_of(known.negation_idioms).finditer(wording.text):
        idle.update(n for n in negations if idiom.start() <= wording.spans[n][0] < idiom.end())
    return {word: _denied(wording, word) for word in negations if word not in idle}


def _denied(wording: Wording, negation: int) -> int:
    """The next content word in the negation's clause, or else the previous one, or else -1."""
    after = range(negation + 1, len(wording.terms))
    clause = takewhile(lambda word: not CLAUSE_END.search(wording.before(word)), after)
    candidates = [*clause, *reversed(range(negation))]
    return next((w for w in candidates if wording.content[w] and wording.terms[w] != NEGATION), -1)


def _is_reworded(claim: Claim, word: int, negation: int, sources: Sources) -> bool:
    """Whether a word from elsewhere leads up to this one, and may deny it: "refused to sign"."""
    wording, best = claim.wording, sources.wording(claim.evidence[0])
    earlier = list(compress(range(word), wording.content))
    if not earlier or wording.terms[earlier[-1]] in best.terms:
        return False
    # Where the evidence names no subject, a word of the sources may only spell out its pronoun.
    names_subject = any(best.content[w] and best.terms[w] != NEGATION for w in range(negation))
    return names_subject or wording.terms[earlier[-1]] not in sources.term_ids


def _quoted(wording: Wording, words: Sequence[int]) -> str:
    """The passage that spans these words, from "didn't" and not from its "t"."""
    first = min(words)
    if first and wording.before(first) in ("'", "’"):
        first -= 1
    return wording.written(first, max(words))
