"""Finds sentences, whatever their quotation marks, line breaks or tokenized punctuation.

Whether a sentence ends at a mark depends only on the words beside it. So a quotation is split
like any other text, and a mark that is never closed swallows nothing.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from robo_cli.text.languages import opens_sentence, stop_words
from robo_cli.text.lexicon import SHARED, any_of, lexicon
from robo_cli.text.punctuation import CLOSERS, CREDIT, QUOTES, STOPS, SURE_STOPS
from robo_cli.text.words import has_thai, has_unspaced
from robo_cli.text.wrapping import paragraphs

_REVISION = 4  # Raise it when a change to the rules or the lexicons moves a sentence's end.

_END = re.compile(
    rf"""
    (?P<stop> [{STOPS};] (?<![^α-ώ];)       # A semicolon is the Greek question mark.
              (?: [{STOPS}] | \ [.!?](?!\w) )*+ )
    (?P<closers> (?: [{CLOSERS}]
                   | [{QUOTES}]++ (?![\w《(（])
                   | \s (?:''|[{CLOSERS}']) (?!\w)    # French, or tokenized text
                   | \ -(?:RRB|rrb)-                  # a tokenized bracket
                   | \[\d+\]                          # a citation
                   | \*++ (?!\w)                      # Markdown's emphasis
                 )*+ )
    (?P<space> \s*+ )
    (?= [^,;:，、] ) (?! [{STOPS}] (?!\.\.) )
    (?= \W{{0,40}}+ (?P<next> \w+ ) )
    """,
    re.VERBOSE,
)
_STRAIGHT_QUOTATION = re.compile(r'"([^"]*)"')
_SPACES = re.compile(r"[ \t]{2,}|\t")
_NUMBERING = re.compile(r"[\W\d]{0,12}|[IVX]{1,4}|[a-z]")
_BEFORE_WORD = re.compile(r"""[\s(\["“„‘«`/—–-]|(?<!\w)'""")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}")  # U.S, a.m, Ph.D
_BETWEEN_HANGUL = re.compile("[가-힣]{2}[.!?][\"'”’]?[\"'“‘]?[가-힣\\d]")
_FIRST_LETTER = re.compile(r"[^\W\d_]")
_MAX_ABBREVIATION_LENGTH, _MAX_CREDIT_LENGTH = 16, 80  # characters
_MAX_UNLISTED_ABBREVIATION = 4  # letters. A shorter word before lower case is an abbreviation.
# Thai and Lao end a sentence with a space, which also parts shorter phrases.
_THAI_STOP = re.compile(r"(?<=[\u0e01-\u0e45\u0e47-\u0eff]) (?=[\u0e01-\u0e44\u0e80-\u0ec4])")
_MIN_THAI_LENGTH = 40


def splitter_revision() -> str:
    """Names whatever decides where sentences end, for signatures."""
    from importlib.metadata import version

    libraries = [f"{name}{version(name)}" for name in ("sentencex", "stopwordsiso")]
    return "+".join([f"robo{_REVISION}", *libraries])


def split_sentences(text: str, language: str, form: str = "auto") -> list[str]:
    """The text's sentences, with only their white space and line-end hyphens changed.

    With `form` as `lines`, each line is a sentence. Otherwise wrapped lines are joined and then
    split: `auto` wants evidence that the text is wrapped, and `prose` takes it for granted.
    """
    if form == "lines":
        return [_tidy(line) for line in text.splitlines() if line.strip()]
    sentences: list[str] = []
    for paragraph in paragraphs(text, language, prose=form == "prose"):
        sentences += _split_paragraph(_tidy(paragraph), language)
    if text.isascii() or not has_thai(text):
        return sentences
    return [part for sentence in sentences for part in _split_thai(sentence)]


def _tidy(line: str) -> str:
    if "  " in line or "\t" in line:
        line = _SPACES.sub(" ", line)
    return line.strip()


def _split_paragraph(paragraph: str, language: str) -> Iterator[str]:
    start = 0
    for end in _END.finditer(_with_curly_quotes(paragraph)):
        if _ends_sentence(end, start, language):
            yield paragraph[start : end.start("space")]
            start = end.end()
    if start < len(paragraph):
        yield paragraph[start:]


def _with_curly_quotes(paragraph: str) -> str:
    """Where spacing does not show which straight quotes open and which close, they alternate."""
    if '"' in paragraph and (' " ' in paragraph or has_unspaced(paragraph)):
        return _STRAIGHT_QUOTATION.sub(r"“\1”", paragraph)
    return paragraph


def _ends_sentence(end: re.Match[str], start: int, language: str) -> bool:
    """Whether the sentence that begins at `start` ends at these marks."""
    text, at = end.string, end.start()
    stop, closers, space, following = end.groups()
    if _NUMBERING.fullmatch(text, start, at):
        return False
    if len(text) - at < _MAX_CREDIT_LENGTH and CREDIT.match(text, end.end()):
        return False  # The credit shows that the sentence is a caption.
    if closers and stop != "." and any_of(lexicon(language).attribution).match(text, end.end()):
        return False
    if stop[-1] in SURE_STOPS:
        return not (text[at - 1].isdigit() and stop == "．" and following[:1].isdigit())
    if not space:
        return _ends_without_space(end, language)
    if stop == "." and not closers:
        return _ends_at_full_stop(end, start, language)
    if not following.islower():
        return True
    is_ellipsis = stop.count(".") > 1 or "…" in stop
    return not is_ellipsis and (_is_tokenized(end) or _starts_in_lower_case(text, start))


def _ends_without_space(end: re.Match[str], language: str) -> bool:
    """Chinese and Japanese need no space, and pages that are scraped lose some."""
    text, at = end.string, end.start()
    if has_unspaced(text[at - 1]) and not has_thai(text[at - 1]):
        return end["stop"][-1] != "…" and bool(has_unspaced(end["next"]))
    if _BETWEEN_HANGUL.match(text, max(at - 2, 0)):  # Korean has no capital to show a sentence.
        return True
    after_word = text[at - 2 : at].isalpha() and text[at - 2 : at].islower()
    return after_word and opens_sentence(text[end.end() : end.end() + 20], language)


def _ends_at_full_stop(end: re.Match[str], start: int, language: str) -> bool:
    text, at, following = end.string, end.start(), end["next"]
    before = text[max(start, at - _MAX_ABBREVIATION_LENGTH) : at].rstrip().rpartition(" ")[2]
    all_lower = before.islower() and _starts_in_lower_case(text, start)
    all_upper = before.isupper() and len(following) > 1 and following.isupper()
    kind = _classify(before, language, any_case=all_lower or all_upper)
    if kind is _WordKind.TITLE or (kind is _WordKind.LABEL and following[:1].isdigit()):
        return False
    if _is_tokenized(end):  # A tokenizer sets a full stop apart where it ends a sentence.
        is_initial = len(before) == 1 and before.isalpha() and before != "i"
        return not is_initial or (len(following) > 1 and following.lower() in stop_words(language))
    if kind is _WordKind.ABBREVIATION:
        next_word = text[end.start("next") : end.end("next") + 1]
        return text[end.end()] not in "-–—" and opens_sentence(next_word, language)
    if following.islower():
        is_long = before.isalpha() and len(before) > _MAX_UNLISTED_ABBREVIATION
        return is_long or _starts_in_lower_case(text, start)
    return True


class _WordKind(Enum):
    """What the word before a full stop says about whether a sentence ends there."""

    PLAIN = auto()
    TITLE = auto()  # never ends a sentence: "Dr."
    ABBREVIATION = auto()  # ends one if another plainly starts: "St."
    LABEL = auto()  # ends one unless a number follows: "No."


@lru_cache(maxsize=1 << 16)
def _classify(chunk: str, language: str, *, any_case: bool) -> _WordKind:
    """The kind of the word that ends a chunk. `any_case` is for a text that is all in one case."""
    word, known = _BEFORE_WORD.split(chunk)[-1], lexicon(language)
    spellings = {word, word.capitalize()} if any_case and len(word) > 1 else {word}
    # Thai has no other use for a full stop.
    if spellings & known.titles or has_thai(word[-1:]):
        return _WordKind.TITLE
    if word.isdigit():
        is_ordinal = known.dotted_ordinals and len(word) <= 2
        return _WordKind.ABBREVIATION if is_ordinal else _WordKind.PLAIN
    is_initial = len(word) == 1 and word.lower() != word.upper()
    if is_initial or word in known.abbreviations or _INITIALS.fullmatch(word):
        return _WordKind.ABBREVIATION
    if spellings & known.before_numbers:
        return _WordKind.LABEL
    has_own_list = known.abbreviations != lexicon(SHARED).abbreviations
    if not has_own_list and word.isalpha() and _sentencex_lists(word, language):
        return _WordKind.ABBREVIATION
    return _WordKind.PLAIN


def _sentencex_lists(word: str, language: str) -> bool:
    """Whether sentencex knows the word as an abbreviation, as it shows by not splitting there."""
    import sentencex

    return len(sentencex.segment(language, f"x {word}. Xx")) == 1


def _is_tokenized(end: re.Match[str]) -> bool:
    return end["stop"] == "." and end.string[end.start() - 1] == " "


def _starts_in_lower_case(text: str, start: int) -> bool:
    """Whether the writer does without capitals, so that the next sentence needs none."""
    letter = _FIRST_LETTER.search(text, start)
    return bool(letter and letter[0].islower())


def _split_thai(sentence: str) -> Iterator[str]:
    start = 0
    for stop in _THAI_STOP.finditer(sentence):
        before, after = stop.start() - start, len(sentence) - stop.end()
        if before >= _MIN_THAI_LENGTH and after >= _MIN_THAI_LENGTH / 2:
            yield sentence[start : stop.start()]
            start = stop.end()
    yield sentence[start:]
