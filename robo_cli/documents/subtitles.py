"""The words of SubRip and WebVTT subtitles, without their numbers, times and styling."""

import html
import io
import re
from collections.abc import Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from robo_cli.errors import RoboError
from robo_cli.text.marks import ends_sentence
from robo_cli.text.wrapping import unwrapped

_STYLING = re.compile(r"</?[a-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_SOUND = re.compile(r"^\[[^\[\]\d]*\]|\[[^\[\]\d]*\]$|^\([^()]*\)$|♪")  # "[Music]", "(applause)"
_NEW_SPEAKER = re.compile(r"^(?:[-–—] ?(?!\d)|>> ?)")
_WORDED_CUE = re.compile(r"^[ \d:.,]+-+>.*\n *\S", re.MULTILINE)
_MOST_LINES = 20  # in the average sentence. Beyond it, a transcript has no punctuation.
_PASSAGE = 100  # characters, after which a transcript with no punctuation is cut


def extract(source: str, name: str) -> str:
    lines = _spoken_lines(_cues(source.strip(), name))
    is_punctuated = sum(map(ends_sentence, lines)) > len(lines) // _MOST_LINES
    return "\n\n".join(map(unwrapped, [lines] if is_punctuated else _passages(lines)))


def _cues(source: str, name: str) -> list[str]:
    kind = "vtt" if source.startswith("WEBVTT") else "srt"
    # A line of spaces stays, as YouTube opens a cue with one.
    source = "\n".join(line.strip() or line for line in source.splitlines())
    try:
        cues = webvtt.from_buffer(io.StringIO(source), kind).captions
    except (MalformedFileError, MalformedCaptionError, ValueError):
        raise RoboError(f"{name} is not valid SubRip or WebVTT") from None
    # The library passes over a cue that it cannot read, which would lose its words.
    if len(cues) < len(_WORDED_CUE.findall(source)):
        raise RoboError(f"{name} has a cue that is not valid SubRip or WebVTT; check its times")
    return [html.unescape(_STYLING.sub("", cue.raw_text)) for cue in cues]


def _spoken_lines(cues: list[str]) -> list[str]:
    spoken: list[str] = []
    for cue in cues:
        said = (_SOUND.sub("", _NEW_SPEAKER.sub("", line.strip())) for line in cue.splitlines())
        lines = [line.strip() for line in said if line.strip()]
        # Rolling captions open each cue with the line that closed the one before.
        spoken += lines[1:] if lines[:1] == spoken[-1:] else lines
    return spoken


def _passages(lines: list[str]) -> Iterator[list[str]]:
    passage: list[str] = []
    for line in lines:
        passage.append(line)
        if sum(map(len, passage)) >= _PASSAGE:
            yield passage
            passage = []
    yield passage
