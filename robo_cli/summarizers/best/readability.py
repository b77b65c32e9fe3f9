"""Which sentences can stand in a summary, away from their neighbours."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from robo_cli.summarizers.pool import Line, Memo, Pool
from robo_cli.text.words import count_words, words
from robo_cli.text.wrapping import ends_sentence

# A test that fewer sentences pass, as with capitals in a lower-case corpus, tells nothing.
_TELLING_SHARE = 0.25
_FEWEST_WORDS = 5
_FEWEST_IN_HEADLINE = 7  # shorter ones are mostly labels, with no verb
_WIRE = r"\((?:AFP|ANSA|AP|CNN|dpa|EFE|Lusa|Reuters|TTXVN|UPI|VNA|Xinhua|رويترز)\)"
_SOURCE = r"\([^()]{2,25}\)"
_PLACE = r"(?:[\w'.-]+,? ){1,5}"
_CAPITALS = r"[A-ZÀ-Ý][A-ZÀ-Ý'-]{2,}(?: [A-ZÀ-Ý'-]+)*(?:,(?: [\w.]+){1,3}){0,2}"
_DATED = r"[\w -]{3,25}, (?:\d\d?(?: \w+\.?)?|\w+\.? \d\d?)"
_DASH = r"(?:\s+[-_–]\s|\s*--|\s*—|\.-)\s*"
_DATELINES = (
    rf"(?:{_PLACE})?{_WIRE}{_DASH}",  # San Jose, Calif. (AP) -
    r"(?:[A-Z]\w+,? ){0,2}\(CNN\)\s*",
    rf"{_CAPITALS}(?: {_SOURCE})?{_DASH}",  # PARIS, March 3 (Agency) -
    rf"(?:{_DATED} )?{_SOURCE}{_DASH}",  # Brasília, 3 mar (Agency) -
    r"【[^】]{2,20}】\s*|\w{2,20}日电\s*(?:（[^）]{2,30}）)?\s*",
)
_DATELINE = re.compile(rf"(?:{'|'.join(_DATELINES)})(?=[\w\"“«'`])")
# How a page's own notices start.
_FURNITURE = re.compile(
    r"(?:Read (?:more|also)|Related|Photo|Lire aussi|[AÀ] lire aussi|Leia (?:também|mais)|Foto|Ảnh"
    r"|Xem thêm|Lea también) ?:|Click here|Sign up|Subscribe |Copyright \d|Cliquez ici|Clique aqui"
    r"|(?:Published|Publié le|Publicado e[ml]) \d|\(.*\)\.?$"
)
_NOT_PROSE = ("://", "www.", "@", "©", " | ", "(Photo", "(Crédit", "•")
_QUOTATION = re.compile("(?:[\"“„«「]|``).*?(?:[\"”“»」]|'')")
_ATTRIBUTION_WORDS = 3  # enough for "a-t-elle"
_PAIRS = ("()", "[]", "«»", "「」")
# First words that point back to an earlier sentence: pronouns, demonstratives and connectives.
_LEANING = {
    "ar": "هو هي هم هذا هذه ذلك لكن ولكن وأضاف كما",
    "de": "er sie ihm ihn ihr ihre sein seine dies diese dieser dieses aber und doch auch zudem "
    "außerdem dabei damit dann deshalb daher",
    "en": "he she it they him his her its their them this that these those but and or so yet also "
    "however then still instead moreover meanwhile nevertheless both such",
    "es": "él ella ellos ellas este esta estos estas esto ese esa eso su sus pero y además también",
    "fr": "il ils elle elles lui eux celui celle ceux celles ce cet cette ces cela ceci ça c son "
    "sa ses leur leurs mais et or car donc puis ensuite ainsi pourtant "
    "cependant toutefois néanmoins",
    "hi": "वह वे यह उन्होंने उसने इस इसके लेकिन और",
    "it": "lui lei loro egli esso essa questo questa questi queste ciò ma e però inoltre anche",
    "ja": "彼 彼女 これ それ この その しかし また",
    "nl": "hij zij ze dit dat deze die maar en ook daarom",
    "pt": "ele ela eles elas isso isto este esta estes estas esse essa esses essas seu sua mas e "
    "porém contudo também além",
    "ru": "он она оно они его её ее их это этот эта эти но и а однако также",
    "vi": "họ nó đó đây nhưng và tuy",
    "zh": "他 她 它 他们 这 那 但 但是 而 此外 不过",
}


def without_datelines(pool: Pool) -> Pool:
    """A story's opening sentence is its best, so the dateline goes and the sentence stays."""
    lines, lengths = pool.lines.copy(), pool.lengths.copy()
    for number, line in enumerate(lines):
        if (text := _after_dateline(line)) != line.text and (found := words(text)):
            lines[number], lengths[number] = (
                line._replace(text=text, words=found),
                count_words(text),
            )
    return replace(pool, lines=lines, lengths=lengths, memo=Memo())


def _after_dateline(line: Line) -> str:
    found = _DATELINE.match(line.text) if line.position < 4 else None
    return line.text[found.end() :] if found and not line.text[found.end()].islower() else line.text


def find_headlines(lines: Sequence[Line]) -> set[int]:
    """The first lines that lack a full stop, in a text whose other sentences have one."""
    found = {
        n for n, line in enumerate(lines) if line.position == 0 and not ends_sentence(line.text)
    }
    return found if _punctuated(lines) else set()


def _punctuated(lines: Sequence[Line]) -> bool:
    return sum(ends_sentence(line.text) for line in lines) >= _TELLING_SHARE * len(lines)


def _is_whole(line: Line) -> bool:
    """A finished statement, or a headline that is long enough to be one."""
    ending = line.text.rstrip('"»” \xa0')
    if ending.endswith(("?", "？", "...", "…", ":", ",", ";")):
        return False
    headline = line.position == 0 and len(line.words) >= _FEWEST_IN_HEADLINE
    return headline or ends_sentence(line.text)


def _balanced(text: str) -> bool:
    curly = text.count("“") + text.count("”") + text.count("„")
    straight = text.count('"') + text.count("``") + text.count("''")
    return not (curly % 2 or straight % 2) and all(
        text.count(pair[0]) == text.count(pair[1]) for pair in _PAIRS
    )


def _is_prose(text: str) -> bool:
    """Bylines, credits and dates are nearly all capitalised."""
    chunks = text.split()
    names = sum(map(str.islower, chunks)) < 2 and sum(chunk[0].isupper() for chunk in chunks) >= 3
    return not (names or _FURNITURE.match(text) or any(map(text.__contains__, _NOT_PROSE)))


def _has_speaker(text: str, leaning: frozenset[str]) -> bool:
    """A sentence that opens with a quotation must say whose it is, and not by a pronoun."""
    quotation = _QUOTATION.match(text)
    after = words(text[quotation.end() :]) if quotation else None
    return after is None or (bool(after) and leaning.isdisjoint(after[:_ATTRIBUTION_WORDS]))


def standalone(
    lines: Sequence[Line], language: str, fitting: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Those of the fitting sentences that read well alone."""
    leaning = frozenset(_LEANING.get(language, "").casefold().split())
    tests = (
        _is_whole if _punctuated(lines) else bool,
        lambda line: not line.text[0].islower(),
        lambda line: _balanced(line.text),
        lambda line: _is_prose(line.text),
        lambda line: len(line.words) >= _FEWEST_WORDS,
        lambda line: line.words[0] not in leaning,
        lambda line: _has_speaker(line.text, leaning),
    )
    allowed = fitting
    for test in tests:
        passed = np.fromiter(map(test, lines), bool)
        if passed.mean() >= _TELLING_SHARE and (allowed & passed).any():
            allowed = allowed & passed
    return allowed
