"""Words that only one of a claim and its best evidence denies."""

from collections.abc import Sequence
from itertools import compress, takewhile

from robo_cli.checking.claims import Claim
from robo_cli.checking.marks.gaps import CLAUSE_END, Difference, Differences, Gap
from robo_cli.checking.terms import NEGATION, Wording
from robo_cli.text.lexicon import lexicon

_NEGATION_SPAN = 3  # words


def changed_negations(
    claim: Claim, best: Wording, gaps: Sequence[Gap], language: str
) -> Differences:
    """Only where nothing else has changed, since other words can deny: "unclear", "refused"."""
    wording = claim.wording
    if NEGATION not in wording.terms and NEGATION not in best.terms:
        return {}
    added = [_negations(wording, gap.ours, language) for gap in gaps]
    dropped = [_negations(best, gap.theirs, language) for gap in gaps]
    theirs_of, ours_of = dict(claim.aligned), {j: i for i, j in claim.aligned}
    for gap, ours, theirs in zip(gaps, added, dropped, strict=True):
        new_words = [word for word in gap.ours if wording.content[word] and word not in ours]
        # With a negation on each side, one may only have moved.
        if ours and not any(dropped) and not new_words:
            is_bare = not any(best.content[word] for word in gap.theirs[-2:])  # "failed to"
            if is_bare and _denied(wording, ours[-1]) in theirs_of:
                return dict.fromkeys(ours, Difference("negation"))
        if theirs and not any(added) and (denied := _denied(best, theirs[-1])) in ours_of:
            word = ours_of[denied]
            if not _is_reworded(claim, word):
                return {word: Difference("negation", _quoted(best, [denied, *theirs]))}
    return {}


def _negations(wording: Wording, words: range, language: str) -> list[int]:
    """The negations among these words, unless they are those of "No. 1" or "not only"."""

    def is_idiom(word: int) -> bool:
        following = "".join(wording.words[word + 1 : word + 2])
        is_label = wording.before(word + 1).strip() == "." and following.isdigit()
        return is_label or following in lexicon(language).not_only

    every = [word for word, term in enumerate(wording.terms) if term == NEGATION]
    # A negation may have two parts: "ne lie pas seulement".
    idle = {n for word in filter(is_idiom, every) for n in range(word - _NEGATION_SPAN, word + 1)}
    return [word for word in every if word in words and word not in idle]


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
