"""Names that no source has, or that stand in the place of another."""

import re
from collections.abc import Iterator, Sequence

from robo_cli.checking.claims import Claim, Difference, Differences
from robo_cli.checking.names import (
    Name,
    is_in_sources,
    is_surely_name,
    is_title,
    names_in,
    respelled_words,
)
from robo_cli.checking.sources import Sources
from robo_cli.checking.terms import Wording
from robo_cli.checking.units import calendar

_SPEAKER = re.compile(r"([^\W\d][^:：,]{0,40})(?:: |：)")
_EVERYDAY_ACRONYM = 3  # letters. So short a one often stands for a common word: "TV", "ID".
_COPIED_SHARE = 0.7  # of a claim's words of content, from which it reports one sentence


def changed_names(claim: Claim, sources: Sources) -> Differences:
    language = sources.language
    names = names_in(claim.wording, language)
    differences: Differences = {}
    for name in (name for name in names if not claim.found.keys() >= set(name.words)):
        cited = map(sources.wording, claim.evidence)
        if same := [word for source in cited for word in respelled_words(name, source, language)]:
            differences |= dict.fromkeys(same)
        elif _is_unknown(name, sources):
            differences |= dict.fromkeys(name.words, Difference("name"))
    if not (names and claim.evidence):
        return differences
    facing = list(_facing(claim, sources))
    for ours, theirs in facing:
        is_replaced = (
            differences[ours.words[0]]
            if ours.words[0] in differences
            else _is_another(ours, theirs, facing, claim, sources)
        )
        if is_replaced:
            differences |= dict.fromkeys(ours.words, Difference("name", theirs.text))
    return differences | _misattributed(names[0], claim, sources)


def _is_unknown(name: Name, sources: Sources) -> bool:
    if name.is_acronym and len(name.wording.words[name.words[0]]) <= _EVERYDAY_ACRONYM:
        return False
    return is_surely_name(name, sources.language) and not is_in_sources(name, sources)


def _facing(claim: Claim, sources: Sources) -> Iterator[tuple[Name, Name]]:
    """Names of the claim and of its best evidence that are beside the same word."""
    best = sources.wording(claim.evidence[0])
    for gap in claim.gaps:
        ours = names_in(claim.wording, sources.language, gap.ours)
        if ours and (theirs := names_in(best, sources.language, gap.theirs)):
            if 0 < ours[0].words[0] == gap.ours[0] and theirs[0].words[0] == gap.theirs[0]:
                yield ours[0], theirs[0]
            elif (
                ours[-1].words.stop == gap.ours.stop < len(claim.wording.words)
                and theirs[-1].words.stop == gap.theirs.stop
            ):
                yield ours[-1], theirs[-1]


def _is_another(
    ours: Name, theirs: Name, facing: Sequence[tuple[Name, Name]], claim: Claim, sources: Sources
) -> bool:
    """Whether ours names someone else than theirs, and is not a second name for the same."""
    language = sources.language
    if ours.text in calendar(language) and theirs.text in calendar(language):
        return ours.terms.isdisjoint(theirs.wording.terms)
    if not is_in_sources(ours, sources):
        return (ours.is_acronym and theirs.is_acronym) or _changes_half(ours, theirs, language)
    if not all(sources.have_name(part.text) for name in (ours, theirs) for part in name.parts()):
        return False
    holders = [sources.wording(number) for number in sources.holding(list(ours.terms))]
    mentions = [n for holder in holders for n in names_in(holder, language) if n.terms & ours.terms]
    if any(mention.terms & theirs.terms for mention in mentions):  # "Rowe" is "Tameka Rowe".
        return False
    if any((new.terms, old.terms) == (theirs.terms, ours.terms) for new, old in facing):
        return _is_otherwise_copied(claim, [*ours.words, *_places(theirs, claim.wording)])
    # In "Judges gave Okafor gold. Judges gave Lind a warning", the two names play one part.
    plays_same_part = any(_neighbour(one) == _neighbour(theirs) is not None for one in mentions)
    return plays_same_part and _is_otherwise_copied(claim, ours.words)


def _changes_half(ours: Name, theirs: Name, language: str) -> bool:
    """Whether it is "Eva Lee" for "Ann Lee". "President Lee" changes nothing."""
    if any(len(name.words) > 1 or is_title(name, language) for name in (ours, theirs)):
        return False
    wholes = [
        next(whole for whole in names_in(name.wording, language) if name.words[0] in whole.words)
        for name in (ours, theirs)
    ]
    return all(len(whole.words) == 2 and is_surely_name(whole, language) for whole in wholes)


def _neighbour(name: Name) -> str | None:
    """The term that tells a name's part: the next if it opens its sentence, or else the last."""
    wording, words = name
    if words.start == 0:
        return wording.terms[words.stop] if words.stop < len(wording.terms) else None
    return wording.terms[words.start - 1] if wording.content[words.start - 1] else None


def _places(name: Name, wording: Wording) -> list[int]:
    return [word for word, term in enumerate(wording.terms) if term in name.terms]


def _is_otherwise_copied(claim: Claim, apart: Sequence[int]) -> bool:
    others = [n for n, content in enumerate(claim.wording.content) if content and n not in apart]
    kept = [word for word in others if claim.found.get(word) == claim.evidence[0]]
    return bool(kept) and len(kept) >= _COPIED_SHARE * len(others)


def _misattributed(name: Name, claim: Claim, sources: Sources) -> Differences:
    """A claim that opens with one speaker's name, and goes on with what another said."""
    wording, best = claim.wording, sources.wording(claim.evidence[0])
    spoke = _SPEAKER.match(best.text)
    if not spoke or any(wording.content[: name.words[0]]):
        return {}
    names_both = best.terms[0] in wording.terms or not name.terms.isdisjoint(best.terms)
    if names_both or not _is_otherwise_copied(claim, name.words):
        return {}
    said = {
        wording.terms[word] for word, source in claim.found.items() if source == claim.evidence[0]
    }
    turns = [sources.wording(number) for number in sources.holding(list(name.terms))]
    turns = [turn for turn in turns if turn.terms[0] in name.terms and _SPEAKER.match(turn.text)]
    if not turns or any(said.issubset(turn.terms) for turn in turns):
        return {}
    return dict.fromkeys(name.words, Difference("name", spoke[1]))
