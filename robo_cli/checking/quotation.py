"""Whether a claim quotes its evidence, which is all that words alone can show.

A quotation has all the words of a source sentence, in their order, and no others: in any language,
a word that is left out may be the one that denies, hedges or conditions the rest. It may spell a
value or a name in another way.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import compress

from robo_cli.checking.amounts import read_amounts
from robo_cli.checking.claims import Claim, without_citations
from robo_cli.checking.names import is_respelling
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import CLAUSE_END, NEGATION, Wording, changes_unit_case
from robo_cli.text.lexicon import lexicon
from robo_cli.text.prepared import from_sentences
from robo_cli.text.sentence_flags import has_anaphor, without_dateline

_QUESTION = re.compile(r"[?？؟]\W*$")
_TICKS = frozenset("☒☑✓✔✅")
_NUMBER_PUNCTUATION = re.compile(r"""(?<=\d)(?:[/:](?=\d)|['"](?= \w))""")  # 1/2 is not 1-2.
_AHEAD = 5  # words. Where so many agree, no other spelling starts.


def is_quotation(claim: Claim, sources: Sources) -> bool:
    """Whether the claim quotes its best evidence, with or without its speaker or dateline."""
    if not claim.evidence:
        return False
    best = claim.evidence[0]
    said = sources.sentences[best].text
    for text in {
        sources.texts[best],
        said,
        without_dateline(said) if sources.opens(best) else said,
    }:
        source = sources.wording(best)
        if (text := without_citations(text)) != source.text:
            source = Wording(text, claim.language)
        if source.words and _quotes(claim.wording, source):
            return True
    return False


def lacking_context(claims: Sequence[Claim], quoting: set[int], sources: Sources) -> set[int]:
    """Those of the `quoting` claims that do not follow what their source sentence needs.

    An item needs its list's lead-in, and a sentence that points back needs the one before it.
    """
    texts = [claims[number].statement for number in sorted(quoting)]
    pointing = set(
        compress(sorted(quoting), has_anaphor(from_sentences([texts], sources.language)))
    )
    lacking, quoted = set(), dict[int, int]()  # the source sentence of each claim that lacks none
    for number in sorted(quoting):
        source, before = claims[number].evidence[0], quoted.get(number - 1)
        lead_in = sources.lead_ins.get(source)
        is_led_in = before is not None and lead_in in (before, sources.lead_ins.get(before))
        dangles = number in pointing and before != source - 1 and sources.follows_prose[source]
        if dangles or (lead_in is not None and not is_led_in):
            lacking.add(number)
        else:
            quoted[number] = source
    return lacking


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
        if i < len(ours) and j < len(theirs) and ours[i : i + _AHEAD] != theirs[j : j + _AHEAD]:
            steps += [(i + 1, j + 1)] if is_respelling(claim, i, source, j) else []
            steps += _same_amounts(claim, i, source, j)
        pending += [step for step in steps if step not in reached]
        reached.update(steps)
    return False


def _starts(wording: Wording) -> list[int]:
    """An opening word such as "However" says nothing of what follows it."""
    return [0, 1] if wording.words[0] in lexicon(wording.language).connectives else [0]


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
