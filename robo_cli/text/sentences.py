"""Finds sentences in prose, in a paragraph a line, or in a sentence a line."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise, takewhile

import sentencex

from robo_cli.text.languages import opens_sentence
from robo_cli.text.lexicon import lexicon
from robo_cli.text.wrapping import paragraphs

# A file of one sentence a line still has a few lines that the splitter would cut.
_MOST_SPLIT_SHARE = 0.25
_SPACES = re.compile(r"[ \t]{2,}|\t")
_ABBREVIATED = re.compile(r"([^\s(]+)\.$")
# These end a sentence only if a new one plainly starts. Some languages write "3rd" as "3.".
_TIME = re.compile(r"\b[ap]\.m\.\s*$")
_ORDINAL = re.compile(r"(?:^|\s)\d{1,2}\.\s*$")
_ATTRIBUTION = re.compile(r"(?:[\w.]+ ){1,4}(?:said|asked|added|shouted)\b|と")
_WINDOW = 4_000
_LONGEST_QUOTATION = 400  # a longer one may come of an inch mark or an apostrophe
# Marks that open no quotation: the '90s; a 5" pipe.
_DECADE, _INCHES = re.compile(r"'\d\d"), re.compile(r'[^"]*+(?<=\d)"')
_INITIAL = re.compile(r"(?:^|[\s(.-])[^\W\d_]\.\s*$")
_CONTINUATION = re.compile(r"[,;:)\]]|[.!?…]+\s*$")
_STRAY_OPENING = re.compile(r'[.!?…] ([«“]\s*|")$')
# After a quotation, an ellipsis, or an abbreviation that also ends its sentence.
# The pattern starts at the mark and looks back, which is three times as fast.
_MISSED_END = re.compile(
    r'(?:…|\.(?:(?<=["»”]\.)|(?:(?<=\bSt\.|\bJr\.)|(?<=\bSen\.))'
    r'(?= (?:The|He|She|It|They|We|But) [a-z]))) (?=["«“]?(\w))'
)
_CLOSING_QUOTE = re.compile(r"[»”](?:\s+|$)")
# Thai and Lao end a sentence with a space, which also parts shorter phrases.
_THAI_STOP = re.compile(r"(?<=[\u0e01-\u0e45\u0e47-\u0eff]) (?=[\u0e01-\u0e44\u0e80-\u0ec4])")
_SHORTEST_THAI = 40


def splitter_revision() -> str:
    """Names whatever decides where sentences end, for signatures."""
    from importlib.metadata import version

    return f"robo1+sentencex{version('sentencex')}"


def split_sentences(text: str, language: str, layout: str = "auto") -> list[str]:
    """`layout` is `prose`, `lines`, or `auto` to tell them apart."""
    if layout == "lines":
        return [_tidy(line) for line in text.splitlines() if line.strip()]
    lines = [_tidy(line) for line in paragraphs(text, language, prose=layout == "prose")]
    split = [_split_paragraph(line, language) for line in lines]
    cut = sum(len(line) for line, pieces in zip(lines, split, strict=True) if len(pieces) > 1)
    if layout == "auto" and cut <= _MOST_SPLIT_SHARE * sum(map(len, lines)):
        # Even so, a line of many sentences is a paragraph.
        split = [p if len(p) > 3 else [line] for line, p in zip(lines, split, strict=True)]
    return [sentence for pieces in split for sentence in pieces]


def _tidy(line: str) -> str:
    return (_SPACES.sub(" ", line) if "  " in line or "\t" in line else line).strip()


def _split_paragraph(paragraph: str, language: str) -> list[str]:
    sentences: list[list[str]] = []
    for piece in _pieces(paragraph, language):
        if sentences and (quote := _CLOSING_QUOTE.match(piece)):
            sentences[-1].append(quote[0])
            piece = piece[quote.end() :]
        if sentences and piece and _runs_on(sentences[-1], piece, language):
            sentences[-1].append(piece)
        elif piece:
            sentences.append([piece])
    return [part for pieces in sentences for part in _split_thai("".join(pieces).strip())]


def _windowed(paragraph: str, language: str) -> Iterator[str]:
    """sentencex, on a window at a time: its time grows with the square of a paragraph's length."""
    start = searched = 0
    while len(paragraph) - searched > _WINDOW:
        window = paragraph[searched : searched + _WINDOW]
        pieces = sentencex.segment(language, window)
        # Cuts near the edge are unsure: a quotation may open there and close in the next window.
        ends = list(takewhile(lambda end: end <= _WINDOW * 3 // 4, accumulate(map(len, pieces))))
        if ends:
            yield from (paragraph[start:searched] + pieces[0], *pieces[1 : len(ends)])
            start = searched = searched + ends[-1]
        else:
            searched += _WINDOW // 2
    first, *others = sentencex.segment(language, paragraph[searched:]) or [""]
    yield from (paragraph[start:searched] + first, *others)


def _segment(paragraph: str, language: str) -> Iterator[str]:
    """sentencex never cuts between two quotation marks, however far apart they are."""
    for piece in _windowed(paragraph, language):
        if len(piece) <= _LONGEST_QUOTATION and not (_DECADE.search(piece) or _INCHES.match(piece)):
            yield piece
            continue
        parts = list(_windowed(re.sub("[\"']", "ʺ", piece), language))
        starts = [0, *accumulate(map(len, parts[:-1])), len(piece)]
        yield from (piece[start:end] for start, end in pairwise(starts))


def _pieces(paragraph: str, language: str) -> Iterator[str]:
    """sentencex's sentences, with the ends that it misses and the quotes that it misplaces."""
    opening = ""
    for piece in _segment(paragraph, language):
        piece, opening = opening + piece, ""
        if stray := _STRAY_OPENING.search(piece[-6:]):
            piece, opening = piece.removesuffix(stray[1]), stray[1]
        start = 0
        for end in _MISSED_END.finditer(piece):
            if end[1].isupper():
                yield piece[start : end.end()]
                start = end.end()
        yield piece[start:]
    yield opening


def _runs_on(sentence: list[str], piece: str, language: str) -> bool:
    """Whether sentencex cut where no sentence ends."""
    ending = sentence[-1][-12:].rstrip()
    if _is_abbreviation(ending, language) or _CONTINUATION.match(piece):
        return True
    if ending[-1:] == "．" and ending[-2:-1].isdigit() and piece[0].isdigit():
        return True
    if sentence[-1].endswith(").") and piece.startswith("- "):  # "Madrid (EFE).- "
        return True
    if len(sentence) == 1 and _ORDINAL.fullmatch(sentence[0]):  # a list's number
        return True
    # In a text that has capitals, no sentence starts without one.
    start = piece.lstrip("—–- ")[:2]
    if start[:1].islower() and start == start.lower() and not sentence[0][0].islower():
        return True
    if ending.endswith(('!"', '?"', "!”", "?”", "」")):
        return bool(_ATTRIBUTION.match(piece))
    initial = _INITIAL.search(ending) and ending[-2].isupper()
    ordinal = lexicon(language).dotted_ordinals and _ORDINAL.search(ending)
    doubtful = initial or ordinal or _TIME.search(ending)
    # "J. Morel" goes on; "contre X. Le juge" does not.
    return bool(doubtful) and not opens_sentence(piece, language)


def _is_abbreviation(ending: str, language: str) -> bool:
    if not (found := _ABBREVIATED.search(ending)):
        return False
    word = found[1]
    if word in ("St", "Sen"):
        return language != "en"
    # Thai has no other use for a full stop.
    return word in lexicon(language).titles or "\u0e01" <= word[-1] <= "\u0e7f"


def _split_thai(sentence: str) -> Iterator[str]:
    start = 0
    if re.search("[\u0e01-\u0eff]", sentence[:_SHORTEST_THAI]):
        for stop in _THAI_STOP.finditer(sentence):
            if min(stop.start() - start, 2 * (len(sentence) - stop.end())) >= _SHORTEST_THAI:
                yield sentence[start : stop.start()]
                start = stop.end()
    if sentence:
        yield sentence[start:]
