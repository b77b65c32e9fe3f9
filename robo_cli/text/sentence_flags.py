"""Flags the sentences that are boilerplate, and those that need the sentence before them.

Each test looks for a departure from edited prose. A test is skipped on a text in which most
sentences fail it: a lower-case corpus would fail the test for capitals everywhere.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from robo_cli.text.languages import stop_words
from robo_cli.text.lexicon import UNKNOWN, any_of, lexicon
from robo_cli.text.prepared import Floats, Ints, Mask, PreparedText
from robo_cli.text.punctuation import COLONS, CREDIT, ends_sentence
from robo_cli.text.words import has_unspaced, words

_MAX_OPENING_LENGTH = 4  # sentences
_MIN_PASSING_SHARE = 0.25  # of the sentences must pass a test, or the test is skipped
_EDITED_SHARE = 0.8  # A document is edited if this share of it has full stops, or capitals.
_MAX_PERSONAL_SHARE = 0.15  # of a report's sentences say "I" or "you"; reviews have more
_MIN_WORDS = 4
_MAX_LABEL_WORDS = 2  # as in "Sponsored content."
_MIN_HEADLINE_WORDS = 7  # Shorter lines are mostly labels, with no verb.
_MAX_NOTE_SENTENCES = 3  # A document this short is a note, and is judged more leniently.
_MAX_BYLINE_LENGTH = 80  # characters
# Each branch starts with a rare sign, which the regex engine finds quickly.
_ADDRESS = re.compile(
    r"""
    @ | © | ://
    | \. (?: (?<=www\.) | com/ ) | : (?<=doi:)   # a web address or a DOI
    | [|•] (?<=[ ].) [ ]                         # what parts the items of a menu
    """,
    re.VERBOSE,
)
_NUMERAL_I = re.compile(r"(?:\w [A-Z]\w+|[Pp]hase|[Tt]ype|[Ss]tage) I\b|\bI-\d")  # World War I
_QUESTION_MARKS = ("?", "？", "؟")
_ELLIPSES = ("...", "…")

_WIRE = r"\((?:AFP|ANSA|AP|CNN|dpa|EFE|Lusa|Reuters|TTXVN|UPI|VNA|Xinhua|رويترز)\)"
_SOURCE = r"\([^()]{2,25}\)"
_PLACE = r"(?:[\w'.-]+,? ){1,5}"
_CAPITALS = r"[A-ZÀ-ÝĐ][A-ZÀ-ÝĐ'./-]{2,}(?: [A-ZÀ-Ý'-]+)*(?:,(?: [\w.]+){1,3}){0,2}"
_DATED = r"[\w -]{3,25}, (?:\d\d?(?: \w+\.?)?|\w+\.? \d\d?)"
_DASH = r"(?:(?:\s+|(?<=\)))[-_–]\s|\s*--|\s*—|\.-| >>)\s*"
_DATELINES = (
    rf"(?:{_PLACE})?{_WIRE}{_DASH}",  # San Jose, Calif. (AP) -
    r"(?:[A-Z]\w+,? ){0,2}\(CNN(?: \w+)?\)\s*",
    r"(?:[A-Z]\w+ )?[A-Z]\w+, [A-Z][\w.]{1,5}\. ?(?:--|[–—])\s*",  # Dekalb, Ill. —
    rf"{_CAPITALS}(?: {_SOURCE})?{_DASH}",  # PARIS, March 3 (Agency) -
    rf"(?:{_DATED} )?{_SOURCE}{_DASH}",  # Brasília, 3 mar (Agency) -
    r"【[^】]{2,20}】\s*|\w{2,20}日电\s*(?:（[^）]{2,30}）)?\s*",
)
_DATELINE = re.compile(rf"(?:{'|'.join(_DATELINES)})(?=[\w\"“«'`])")

_QUOTES = '"“”„«»「」'
_QUOTE = re.compile(f"[{_QUOTES}]")
_ONLY_QUOTATION = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*+\W*|[—–] .*")
# A single mark is an apostrophe, unless it is one of a pair or is at the edge of a clause.
_SINGLE_AFTER_NO_WORD = re.compile(r"[‘'’](?<!\w.)")  # This quick test guards the next two.
_SINGLE_PAIR = re.compile(r"[‘'](?<!\S.)(\w.{0,400}?)['’](?!\w)")
_SINGLE_EDGE = re.compile(r"[‘'’](?:(?<=^.)(?=[A-Z])|(?<=[:,] .)(?=[A-Z])|(?<=[.,!?].)(?!\w))")
_MAX_SPEECH_LENGTH = 5  # sentences: a longer quotation is a text of its own, or was never closed


class SentenceFlags(NamedTuple):
    """How each sentence of a text reads when it is quoted."""

    boilerplate: Mask  # says nothing of the subject: a label, a credit, a notice, a question
    needs_context: Mask  # needs the sentence before it; a document's first sentence never does
    headline: Mask  # a document's first line, if it has no full stop or is a question
    needs_next: Mask  # leaves a short quotation open, which the next sentences close


def opening_length(sentences: Sequence[str]) -> int:
    """How many sentences open a document: its headline and byline, and the first after those."""
    for length, sentence in enumerate(sentences[:_MAX_OPENING_LENGTH], 1):
        if sentence.endswith(COLONS) or (ends_sentence(sentence) and sentence[-1] != "?"):
            return length
    return min(len(sentences), _MAX_OPENING_LENGTH)


def without_dateline(sentence: str) -> str:
    """The sentence without a leading "PARIS (AFP) - ", so that a summary can open with it.

    This is only for a document's opening. Further down, "REJECTED - " would pass for a dateline.
    """
    found = _DATELINE.match(sentence)
    if not found or not lexicon(UNKNOWN).myth_labels.isdisjoint(words(found[0])):  # "FALSE - "
        return sentence
    rest = sentence[found.end() :]
    return rest if not rest[0].islower() and words(rest) else sentence


def flag_sentences(text: PreparedText, excluded: Mask, is_spoken: Mask) -> SentenceFlags:
    """Flag the sentences of whole documents. At least one sentence is left unflagged.

    `excluded` is known to be boilerplate already, and `is_spoken` has a named speaker.
    """
    first, lengths = text.positions == 0, text.words.lengths
    unpunctuated, is_label = _missing_stops(text)
    is_question, trails_off = _endings(text)
    is_speech, needs_next = _quotations(text.texts, text.positions.tolist())
    is_out_of_place = (_is_personal_in_report(text) & ~is_spoken) | (lengths <= _MAX_LABEL_WORDS)
    is_aside = is_question | (is_out_of_place & ~is_speech)
    is_note = np.bincount(text.documents)[text.documents] <= _MAX_NOTE_SENTENCES
    is_label |= (lengths == 1) & ~is_note
    boilerplate_tests = [~_is_prose(text), is_label, trails_off, is_aside & ~first]
    included = excluded if excluded.all() else ~excluded
    boilerplate = ~included | _failing_any(boilerplate_tests, among=included)

    context_tests = [
        has_anaphor(text),
        _lacks_capital(text),
        unpunctuated,
        lengths < _MIN_WORDS,
        _mask_of(_has_lone_bracket, text),
        is_speech,
    ]
    needs_context = _failing_any([test & ~first for test in context_tests], among=~boilerplate)
    # A note of a sentence or two that opens with a question is that question.
    headline = first & (unpunctuated | (is_question & ~is_note)) & ~boilerplate
    return SentenceFlags(boilerplate, needs_context, headline, needs_next)


def depths_of(text: PreparedText, flags: SentenceFlags) -> Ints:
    """How many sentences of prose come before each one in its document."""
    is_prose = ~(flags.boilerplate | flags.headline)
    before: Ints = np.cumsum(is_prose) - is_prose
    return before - before[np.searchsorted(text.documents, text.documents)]


def _missing_stops(text: PreparedText) -> tuple[Mask, Mask]:
    """The sentences with no full stop in a document that has some, and those that are labels."""
    first, lengths = text.positions == 0, text.words.lengths
    finished = _mask_of(ends_sentence, text)
    punctuated = _share_of_document(finished, text)
    is_edited = punctuated >= _EDITED_SHARE
    # A short note often lacks only its last full stop.
    is_unfinished_note = np.roll(first, -1) & ~is_edited & (lengths >= _MIN_WORDS)
    missing = ~finished & (punctuated >= _MIN_PASSING_SHARE) & ~is_unfinished_note
    return missing, missing & ((lengths < _MIN_HEADLINE_WORDS) | (is_edited & ~first))


def _lacks_capital(text: PreparedText) -> Mask:
    """Whether each sentence starts in lower case, in a document where few do. "eBay" does not."""
    lower_case = _mask_of(lambda sentence: sentence[:2].islower() and sentence[0].islower(), text)
    return lower_case & (_share_of_document(~lower_case, text) >= _EDITED_SHARE)


def _mask_of(holds: Callable[[str], object], text: PreparedText) -> Mask:
    return np.fromiter(map(holds, text.texts), bool, len(text))


def _share_of_document(passed: Mask, text: PreparedText) -> Floats:
    """For each sentence, the share of its document's words that are in sentences that passed."""
    lengths = text.words.lengths
    totals = np.maximum(np.bincount(text.documents, lengths), 1)
    shares = np.bincount(text.documents, lengths * passed) / totals
    return shares[text.documents]


def _failing_any(tests: list[Mask], among: Mask) -> Mask:
    """Which of `among` fail. Skip a test that over 75% of them fail, or that would leave none."""
    left = among
    for fails in tests:
        enough_pass = np.sum(among & ~fails) >= _MIN_PASSING_SHARE * np.sum(among)
        if enough_pass and (left & ~fails).any():
            left = left & ~fails
    return among & ~left


def _is_prose(text: PreparedText) -> Mask:
    # A page's boilerplate is often in English, whatever the language of its article.
    patterns = lexicon(text.language).page_boilerplate + lexicon("en").page_boilerplate
    page_boilerplate = any_of(tuple(dict.fromkeys(patterns)))
    signs = _ADDRESS.search, page_boilerplate.match, CREDIT.search, _is_byline
    has_sign: Mask = np.any([_mask_of(sign, text) for sign in signs], axis=0)
    return ~has_sign & (text.words.lengths > 0)


def _is_byline(sentence: str) -> bool:
    """Bylines, credits and dates are nearly all capitalised."""
    if len(sentence) > _MAX_BYLINE_LENGTH:
        return False
    chunks = sentence.replace(" et al", " Et Al").split()  # as in the running head of a paper
    initials = [chunk[0] for chunk in chunks if chunk[0].isalpha()]
    capitals = sum(map(str.isupper, initials))
    # "Barack Obama visited New York." has a verb, but "Text by Ann Smith" has none.
    allowed = 0 if ends_sentence(sentence) else 1
    return capitals >= 3 and len(initials) - capitals <= allowed


def _endings(text: PreparedText) -> tuple[Mask, Mask]:
    """Whether each sentence ends in a question mark, and whether it ends in an ellipsis."""
    unquoted = [sentence.rstrip('"»” \xa0') for sentence in text.texts]
    is_question = np.array([sentence.endswith(_QUESTION_MARKS) for sentence in unquoted], bool)
    return is_question, np.array([sentence.endswith(_ELLIPSES) for sentence in unquoted], bool)


def _has_lone_bracket(sentence: str) -> bool:
    return sentence.count("(") != sentence.count(")") or sentence.count("[") != sentence.count("]")


def _is_personal_in_report(text: PreparedText) -> Mask:
    """In a text that seldom says "I" or "you", a sentence that does is someone else speaking."""
    found = has_personal_pronoun(text)
    return found if found.sum() <= _MAX_PERSONAL_SHARE * len(text) else np.zeros(len(text), bool)


def has_personal_pronoun(text: PreparedText) -> Mask:
    """Whether each sentence says "I" or "you" outside any quotation."""
    is_pronoun = text.words.is_in(lexicon(text.language).personal_pronouns)
    found = text.words.count_by_sentence(is_pronoun) > 0
    for sentence in np.flatnonzero(found):
        written = text.texts[sentence]
        found[sentence] = not (_has_quotation(written) or _NUMERAL_I.search(written))
    return found


def has_anaphor(text: PreparedText) -> Mask:
    """Whether each sentence has a pronoun or a connective before it has anything to refer to."""
    known, tokens = lexicon(text.language), text.words
    is_content = ~tokens.is_in(stop_words(text.language) | known.anaphors)
    content_before = np.concatenate([[0], np.cumsum(is_content)])
    is_leading = content_before[:-1] == content_before[tokens.starts[tokens.sentence_indices]]
    found = tokens.count_by_sentence(is_leading & tokens.is_in(known.anaphors)) > 0
    non_anaphoric = any_of(known.non_anaphoric_openings)
    for sentence in np.flatnonzero(found):
        found[sentence] = not non_anaphoric.match(text.texts[sentence])
    aside = re.compile(rf"""[,"”»'] ?(?<!\w')(?:{any_of(known.anaphoric_asides).pattern})""")
    opening = any_of(known.anaphoric_openings)
    return found | _mask_of(opening.match, text) | _mask_of(aside.search, text)


def _has_quotation(sentence: str) -> bool:
    return bool(_QUOTE.search(_with_double_quotes(sentence)))


def _quotations(sentences: Sequence[str], positions: Sequence[int]) -> tuple[Mask, Mask]:
    """The sentences that are a quotation or a part of one, and the parts that leave it open."""
    found, left_open = np.zeros(len(sentences), bool), np.zeros(len(sentences), bool)
    opened = None
    for number, sentence in enumerate(map(_with_double_quotes, sentences)):
        if positions[number] == 0:
            opened = None
        is_unbalanced = len(_QUOTE.findall(sentence)) % 2 == 1
        found[number] = is_unbalanced or bool(_ONLY_QUOTATION.fullmatch(sentence))
        if not is_unbalanced:
            continue
        if opened is None or _ends_by_opening(sentence):
            opened = number
            continue
        if number - opened < _MAX_SPEECH_LENGTH:
            found[opened:number] = left_open[opened:number] = True
        opened = None
    return found, left_open


def _with_double_quotes(sentence: str) -> str:
    """The sentence with double quotation marks for its single ones."""
    sentence = sentence.replace("``", "“").replace("''", "”")
    if _SINGLE_AFTER_NO_WORD.search(sentence):
        return _SINGLE_EDGE.sub('"', _SINGLE_PAIR.sub(r"“\1”", sentence))
    return sentence


def _ends_by_opening(sentence: str) -> bool:
    """Whether the last mark opens a quotation, as at each paragraph of a long speech."""
    *_, last = _QUOTE.finditer(sentence)
    if has_unspaced(sentence):  # A letter follows a closing mark too.
        return last[0] in "「“"
    return last.start() == 0 or sentence[last.end() : last.end() + 1].isalnum()
