"""Which sentences can stand in a summary, away from their neighbours.

Each test looks for a break with the habits of edited prose. A test that most of a text fails, as a
lower-case corpus fails the test of capitals, is not applied to that text.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from robo_cli.text.languages import stop_words
from robo_cli.text.lexicon import any_of, lexicon
from robo_cli.text.marks import CREDIT, ends_sentence
from robo_cli.text.prepared import Floats, Mask, Prepared
from robo_cli.text.quotations import has_quotation, in_speech
from robo_cli.text.words import words

DATELINE_WITHIN = 4  # sentences from the top of a document
_TELLING_SHARE = 0.25  # of a text, that must pass a test for the test to apply
_EDITED_SHARE = 0.8  # A document is edited if this share of it has full stops, or capitals.
_IMPERSONAL_SHARE = 0.15  # of a report's sentences may say "I" or "you"; reviews have more
_FEWEST_WORDS = 4
_LONGEST_TAG = 2  # words, as in "Sponsored content."
_FEWEST_IN_HEADLINE = 7  # Shorter lines are mostly labels, with no verb.
_LONGEST_NOTE = 3  # sentences
_LONGEST_BYLINE = 80  # characters
# Each branch starts with a rare sign, which the regex engine finds quickly.
_ADDRESS = re.compile(r"@|©|://|\.(?:(?<=www\.)|com/)|:(?<=doi:)|\|(?<= .) |•(?<= .) ")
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


class Standing(NamedTuple):
    """How each sentence of a text reads when it is quoted."""

    debris: Mask  # tells nothing of the subject: a label, a credit, a page's notice, a question
    leans: Mask  # needs the sentence before it; never a document's first
    headline: Mask  # a document's first line, if it has no full stop or is a question


def without_dateline(sentence: str) -> str:
    """The sentence without a leading "PARIS (AFP) - ", so that a summary can open with it."""
    found = _DATELINE.match(sentence)
    rest = sentence[found.end() :] if found else sentence
    return rest if found and not rest[0].islower() and words(rest) else sentence


def standing(text: Prepared, unfit: Mask, is_spoken: Mask) -> Standing:
    """Judge the sentences of whole documents. At least one of them stands alone.

    `unfit` is what is already known to be debris, and `is_spoken` what has a named speaker.
    """
    first, lengths = text.positions == 0, text.words.lengths
    unpunctuated, is_label = _missing_stops(text)
    is_question, trails_off = _endings(text)
    is_speech = np.array(in_speech(text.texts, text.positions.tolist()), bool)
    is_out_of_place = (_is_another_voice(text) & ~is_spoken) | (lengths <= _LONGEST_TAG)
    is_aside = is_question | (is_out_of_place & ~is_speech)
    is_note = np.bincount(text.documents)[text.documents] <= _LONGEST_NOTE
    is_label |= (lengths == 1) & ~is_note
    kinds_of_debris = [~_is_prose(text), is_label, trails_off, is_aside & ~first]
    fit = unfit if unfit.all() else ~unfit
    debris = ~fit | _failing(kinds_of_debris, among=fit)

    ways_to_lean = [
        _points_back(text),
        _lacks_capital(text),
        unpunctuated,
        lengths < _FEWEST_WORDS,
        _test(_has_lone_bracket, text),
        is_speech,
    ]
    leans = _failing([way & ~first for way in ways_to_lean], among=~debris)
    # A note of a sentence or two that opens with a question is that question.
    heads_text = is_question & ~is_note
    return Standing(debris, leans, headline=first & (unpunctuated | heads_text) & ~debris)


def _missing_stops(text: Prepared) -> tuple[Mask, Mask]:
    """The sentences with no full stop in a document that has some, and those that are labels."""
    first, lengths = text.positions == 0, text.words.lengths
    finished = _test(ends_sentence, text)
    punctuated = _share_of_document(finished, text)
    is_edited = punctuated >= _EDITED_SHARE
    # A short note often lacks only its last full stop.
    is_careless_end = np.roll(first, -1) & ~is_edited & (lengths >= _FEWEST_WORDS)
    missing = ~finished & (punctuated >= _TELLING_SHARE) & ~is_careless_end
    return missing, missing & ((lengths < _FEWEST_IN_HEADLINE) | (is_edited & ~first))


def _lacks_capital(text: Prepared) -> Mask:
    """Whether each sentence starts in lower case, in a document where few do. "eBay" does not."""
    lower_case = _test(lambda sentence: sentence[:2].islower() and sentence[0].islower(), text)
    return lower_case & (_share_of_document(~lower_case, text) >= _EDITED_SHARE)


def _test(holds: Callable[[str], object], text: Prepared) -> Mask:
    return np.fromiter(map(holds, text.texts), bool, len(text))


def _share_of_document(passed: Mask, text: Prepared) -> Floats:
    """For each sentence, the share of its document's words that are in sentences that passed."""
    lengths = text.words.lengths
    totals = np.maximum(np.bincount(text.documents, lengths), 1)
    shares = np.bincount(text.documents, lengths * passed) / totals
    return shares[text.documents]


def _failing(faults: list[Mask], among: Mask) -> Mask:
    """Which of these sentences have a fault. One that most have, or all that are left, is none."""
    left = among
    for fault in faults:
        is_telling = np.sum(among & ~fault) >= _TELLING_SHARE * np.sum(among)
        if is_telling and (left & ~fault).any():
            left = left & ~fault
    return among & ~left


def _is_prose(text: Prepared) -> Mask:
    # The furniture of a page is often in English, whatever the language of its article.
    patterns = lexicon(text.language).furniture + lexicon("en").furniture
    furniture = any_of(tuple(dict.fromkeys(patterns)))
    signs = _ADDRESS.search, furniture.match, CREDIT.search, _is_only_names
    has_sign: Mask = np.any([_test(sign, text) for sign in signs], axis=0)
    return ~has_sign & (text.words.lengths > 0)


def _is_only_names(sentence: str) -> bool:
    """Bylines, credits and dates are nearly all capitalised."""
    if len(sentence) > _LONGEST_BYLINE:
        return False
    chunks = sentence.replace(" et al", " Et Al").split()  # as in the running head of a paper
    initials = [chunk[0] for chunk in chunks if chunk[0].isalpha()]
    capitals = sum(map(str.isupper, initials))
    # "Barack Obama visited New York." has a verb, but "Text by Ann Smith" has none.
    allowed = 0 if ends_sentence(sentence) else 1
    return capitals >= 3 and len(initials) - capitals <= allowed


def _endings(text: Prepared) -> tuple[Mask, Mask]:
    """Whether each sentence ends in a question mark, and whether it ends in an ellipsis."""
    unquoted = [sentence.rstrip('"»” \xa0') for sentence in text.texts]
    is_question = np.array([sentence.endswith(_QUESTION_MARKS) for sentence in unquoted], bool)
    return is_question, np.array([sentence.endswith(_ELLIPSES) for sentence in unquoted], bool)


def _has_lone_bracket(sentence: str) -> bool:
    return sentence.count("(") != sentence.count(")") or sentence.count("[") != sentence.count("]")


def _is_another_voice(text: Prepared) -> Mask:
    """In a text that seldom says "I" or "you", those that do are not the report speaking."""
    found = says_i_or_you(text)
    return found if found.sum() <= _IMPERSONAL_SHARE * len(text) else np.zeros(len(text), bool)


def says_i_or_you(text: Prepared) -> Mask:
    """Whether each sentence does, outside any quotation."""
    found = _holding(_listed(lexicon(text.language).personal, text), text)
    for sentence in np.flatnonzero(found):
        written = text.texts[sentence]
        found[sentence] = not (has_quotation(written) or _NUMERAL_I.search(written))
    return found


def _points_back(text: Prepared) -> Mask:
    """Whether each sentence has a pronoun or a connective before it has anything to refer to."""
    known = lexicon(text.language)
    is_content = ~_listed(stop_words(text.language) | known.leaning, text)
    content_before = np.concatenate([[0], np.cumsum(is_content)])
    is_leading = content_before[:-1] == content_before[text.words.starts[text.words.owners]]
    found = _holding(is_leading & _listed(known.leaning, text), text)
    impersonal = any_of(known.impersonal)
    for sentence in np.flatnonzero(found):
        found[sentence] = not impersonal.match(text.texts[sentence])
    aside = re.compile(rf"""[,"”»'] ?(?<!\w')(?:{any_of(known.leaning_asides).pattern})""")
    return found | _test(any_of(known.leaning_openings).match, text) | _test(aside.search, text)


def _listed(listed: frozenset[str], text: Prepared) -> Mask:
    """Whether each word of the text, in order, is on a list."""
    return np.array([word in listed for word in text.words.vocabulary], bool)[text.words.ids]


def _holding(marked_words: Mask, text: Prepared) -> Mask:
    return np.bincount(text.words.owners[marked_words], minlength=len(text)) > 0
