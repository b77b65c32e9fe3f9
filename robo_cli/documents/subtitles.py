"""SubRip and WebVTT: what each speaker says, without the numbers, times and styling of cues."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from robo_cli.documents.model import Block
from robo_cli.documents.speakers import with_speakers
from robo_cli.errors import RoboError
from robo_cli.text.marks import ends_sentence
from robo_cli.text.wrapping import unwrapped

# A cue's times, under any name that follows a blank line. In SubRip, its number needs none.
_TIMES = r"\d+:[\d:.,]{1,12}[^\S\n]*-+>[^\S\n]*\d.*$"
_WEBVTT_CUE = re.compile(rf"^(?:(?<=\n\n).+\n)?{_TIMES}", re.MULTILINE)
_SUBRIP_CUE = re.compile(rf"^(?:(?<=\n\n).+\n|\d+\n)?{_TIMES}", re.MULTILINE)
_REMARK = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s([^<>]+)>")
_STYLING = re.compile(
    r"<rt>[^<>]*|</?(?:[biuvc]|ruby|rt|lang|font|span)(?:\.[\w.-]+)?>|<lang [\w-]+>"
    r"|<(?:font|span) \w+=[^<>]*>|<\d+:[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_SOUND = re.compile(r"^\[[^\[\]\d]*\](?!:)|\[[^\[\]\d]*\]$|^\([^()]*\)$|♪")  # "[Music]", "(sighs)"
_DASH = re.compile(r"^(?:[-–—] ?(?!\d)|>> ?)")  # It shows that someone else speaks.
_MOST_LINES = 20  # in the average sentence. Beyond it, a transcript has no punctuation.
_PASSAGE = 100  # characters, after which a transcript with no punctuation is cut


def read(source: str, name: str) -> Iterator[Block]:
    source = "\n".join(line.strip() for line in source.split("\n"))
    cue_start = _WEBVTT_CUE if source.lstrip().startswith("WEBVTT") else _SUBRIP_CUE
    _, *cues = cue_start.split(_REMARK.sub("", source))
    if not cues:
        raise RoboError(f"{name} is not valid SubRip or WebVTT: it has no cue with times")
    lines = with_speakers(_lines(cues))
    is_punctuated = sum(ends_sentence(line.text) for line in lines) > len(lines) // _MOST_LINES
    for speaker, turn in groupby(lines, key=lambda line: line.speaker):
        said: list[str] = []
        sounds: list[str] = []
        for line in turn:
            sounds += _SOUND.findall(line.text)
            said += filter(None, [_SOUND.sub("", line.text).strip()])
        for passage in [said] if is_punctuated else _passages(said):
            yield Block(unwrapped(passage), speaker=speaker)
        yield Block(" ".join(sounds), "note")


def _lines(cues: list[str]) -> list[Block]:
    shown: list[list[Block]] = []
    speaker = None
    for cue in cues:
        if lines := list(_voiced_lines(cue, speaker)):
            shown.append(lines)
            # A sentence that runs on into the next cue is still in the same voice.
            speaker = None if ends_sentence(lines[-1].text) else lines[-1].speaker
    return [line for lines in _unrolled(shown) for line in lines]


def _unrolled(cues: list[list[Block]]) -> list[list[Block]]:
    """Each line once. Rolling captions show it again above the next one, and sometimes alone."""
    if not any(len(cue) > 1 and cue[0] == before[-1] for before, cue in pairwise(cues)):
        return cues
    later = [cue[1:] if cue[0] == before[-1] else cue for before, cue in pairwise(cues)]
    return [cues[0], *later]


def _voiced_lines(cue: str, first_speaker: str | None) -> Iterator[Block]:
    pieces = _VOICE.split(cue)  # text, name, text, name, text
    speakers = [first_speaker, *(html.unescape(name.strip()) for name in pieces[1::2])]
    for speaker, text in zip(speakers, pieces[::2], strict=True):
        for line in html.unescape(_STYLING.sub("", text)).split("\n"):
            if line := _DASH.sub("", line.strip()):
                yield Block(line, speaker=speaker)


def _passages(lines: list[str]) -> Iterator[list[str]]:
    passage: list[str] = []
    for line in lines:
        passage.append(line)
        if sum(map(len, passage)) >= _PASSAGE:
            yield passage
            passage = []
    yield passage
