"""Subtitles and other timed transcripts: what each speaker says, without the times and styling."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from robo_cli.documents.model import Block
from robo_cli.documents.speakers import PROPER_NAME, TIME, lacks_speaker, with_speakers
from robo_cli.errors import RoboError
from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.wrapping import unwrapped

_CUE_TIME = re.compile(
    rf"""
    ^ [^\S\n]* (?P<bracket> [\[(] )? (?P<start> {TIME} )
    (?P<end> (?: [^\S\n]* (?: -+> | [-–] ) [^\S\n]* | (?<=\.\d\d\d), ) {TIME} )?
    [\])]? (?: [^\S\n]+ (?:align|line|position|region|size|vertical|[XY][12]):\S+ )*   # its place
    (?: [^\S\n]+ | $ )
    """,
    re.VERBOSE | re.MULTILINE,
)
# The line above a cue's times names it, if it follows a blank line. In SubRip, a number needs none.
_CUE_NAME = rf"(?<=\n\n).+\n(?={TIME}\s*-+>)"
_WEBVTT_CUE_NAME = re.compile(_CUE_NAME)
_SUBRIP_CUE_NAME = re.compile(rf"{_CUE_NAME}|^\d+\n(?={TIME}\s*-+>)", re.MULTILINE)
# The first minute. 00:05 may be the time of day in a log, and 0:2 the score of a match.
_RECORDING_START = re.compile(r"(?:0:\d\d|00:00|00?:00:\d\d)(?:[.,]\d+)?")
_BRACKETED_NAME = re.compile(r"^\s*[\[(]([^\[\]()\n]+)[\])]:? +(?=\S)")
_TIMED_SHARE = 0.2  # of a transcript's lines
_REMARK = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s([^<>]+)>|</v>")
_STYLING = re.compile(
    r"<rt>[^<>]*"  # ruby text, which only gives a word's reading
    r"|<v>|</?(?:[biuc]|ruby|rt|lang|font|span)(?:\.[\w.-]+)?>"  # a tag, with any classes
    r"|<lang [\w-]+>|<(?:font|span) \w+=[^<>]*>"  # a tag with attributes
    r"|<\d+:[\d:.]+>"  # the time of a word
    r"|\{\\[^{}]*\}|\{/?[biu]\}",  # SubRip's codes, such as {\an8} and {i}
    re.IGNORECASE,
)
_SOUND = re.compile(r"^\[[^\[\]\d]*\](?!:)|\[[^\[\]\d]*\]$|♪")  # "[Music]"
_SOUND_BETWEEN_SENTENCES = re.compile(rf"{_SOUND.pattern}|^\([^()]*\)$")  # "(sighs)"
_DASH = re.compile(r"^(?:[-–—] ?(?![$€£]?\d)|>> ?)")  # It shows that someone else speaks.
_LINES_PER_STOP = 20  # With more lines for each full stop, a transcript has no punctuation.
_PASSAGE_LENGTH = 100  # characters, after which a transcript with no punctuation is cut


def read(source: str, name: str) -> Iterator[Block]:
    source = "\n".join(line.strip() for line in source.split("\n"))
    names = _WEBVTT_CUE_NAME if source.lstrip().startswith("WEBVTT") else _SUBRIP_CUE_NAME
    _, *cues = _split_at_times(names.sub("", _REMARK.sub("", source)))
    if not cues:
        raise RoboError(f"{name} is not valid SubRip or WebVTT: it has no cue with times")
    return _turns([html.unescape(_STYLING.sub("", cue)) for cue in cues])


def with_turns(blocks: Sequence[Block]) -> list[Block]:
    """Split a transcript in any format into speakers' turns. Any other text is left as it is."""
    if not _is_timed("\n".join(block.text for block in blocks if lacks_speaker(block))):
        return with_speakers(blocks)
    turns: list[Block] = []
    for is_speech, run in groupby(blocks, lacks_speaker):
        if is_speech:
            above, *cues = _split_at_times("\n".join(block.text for block in run))
            turns += [Block(above), *_turns(cues)]
        else:
            turns += run
    return turns


def _is_timed(text: str) -> bool:
    """Whether the times are a recording's. Those of a timetable, a log or a race are its text."""
    times = list(_CUE_TIME.finditer(text)) if text.count(":") > 1 else []
    if len(times) < 2 or len(times) < _TIMED_SHARE * sum(map(bool, text.splitlines())):
        return False
    first = times[0]
    if first["end"] and (">" in first["end"] or first["end"].startswith(",")):
        return True
    is_set_apart = first["end"] or first["bracket"] or text[first.end() :][:1] == "\n"
    return bool(_RECORDING_START.fullmatch(first["start"]) and (is_set_apart or _run_on(text)))


def _run_on(text: str) -> bool:
    """Whether a sentence runs on over a time, and then ends."""
    cues = [cue.strip() for cue in _split_at_times(text)[1:]]
    return any(
        not ends_sentence(cue) and following[:1].islower() and "." in following
        for cue, following in pairwise(cues)
    )


def _split_at_times(text: str) -> list[str]:
    """The text above the first time, and then that of each cue."""
    times = list(_CUE_TIME.finditer(text))
    # Where cues have spans, or a line for each time, any other time is something that was said.
    alone = [time for time in times if text[time.end() : time.end() + 1] in ("\n", "")]
    times = [time for time in times if time["end"]] or (alone if times[:1] == alone[:1] else times)
    starts, ends = [0, *(time.end() for time in times)], [*(time.start() for time in times), None]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _turns(cues: list[str]) -> Iterator[Block]:
    parted = [cue.strip().partition("\n") for cue in cues]
    if all(said and _is_name(first_line) for first_line, _, said in parted):
        cues = [f"<v {name}>{said}" for name, _, said in parted]  # Teams gives a name its own line.
    labels = [label[1] for label in map(_BRACKETED_NAME.match, cues) if label]
    if 2 * sum(map(_is_name, labels)) > len(cues):  # Fewer are more likely sounds: "(Laughs) No."
        cues = [_BRACKETED_NAME.sub(r"<v \1>", cue) for cue in cues]
    lines = with_speakers(_lines(cues))
    is_punctuated = sum(ends_sentence(line.text) for line in lines) > len(lines) // _LINES_PER_STOP
    for speaker, turn in groupby(lines, key=lambda line: line.speaker):
        said: list[str] = []
        sounds: list[str] = []
        for line in turn:
            is_between = not (is_punctuated and said) or ends_sentence(said[-1])
            sound = _SOUND_BETWEEN_SENTENCES if is_between else _SOUND
            sounds += sound.findall(line.text)
            said += filter(None, [sound.sub("", line.text).strip()])
        for passage in [said] if is_punctuated else _passages(said):
            yield Block(unwrapped(passage), speaker=speaker)
        yield Block(" ".join(sounds), "note")


def _is_name(line: str) -> bool:
    return bool(PROPER_NAME.fullmatch(line)) and not ends_sentence(line)


def _lines(cues: list[str]) -> list[Block]:
    shown: list[list[Block]] = []
    speaker = None
    for cue in cues:
        if lines := list(_voiced_lines(cue, speaker)):
            shown.append(lines)
            # A sentence that runs on into the next cue is still in the same voice.
            has_ended = ends_sentence(lines[-1].text) or cue.rstrip().endswith("</v>")
            speaker = None if has_ended else lines[-1].speaker
    return [line for lines in _without_rolling_repeats(shown) for line in lines]


def _without_rolling_repeats(cues: list[list[Block]]) -> list[list[Block]]:
    """Rolling captions repeat each line above the next one, and sometimes alone."""
    if not any(len(cue) > 1 and cue[0] == before[-1] for before, cue in pairwise(cues)):
        return cues
    later = [cue[1:] if cue[0] == before[-1] else cue for before, cue in pairwise(cues)]
    return [cues[0], *later]


def _voiced_lines(cue: str, first_speaker: str | None) -> Iterator[Block]:
    pieces = _VOICE.split(cue)  # text, name, text, name, text
    speakers = [first_speaker, *(name and name.strip() for name in pieces[1::2])]
    for speaker, text in zip(speakers, pieces[::2], strict=True):
        for line in text.split("\n"):
            if line := _DASH.sub("", line.strip()):
                yield Block(line, speaker=speaker)


def _passages(lines: list[str]) -> Iterator[list[str]]:
    passage: list[str] = []
    for line in lines:
        passage.append(line)
        if sum(map(len, passage)) >= _PASSAGE_LENGTH:
            yield passage
            passage = []
    yield passage
