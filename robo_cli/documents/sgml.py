"""NIST's newswire: hard-wrapped text in <TEXT>, its paragraphs in <P> or indented."""

import html
import re

from robo_cli.documents.model import Block

_TEXT = re.compile(r"<TEXT\b[^<>]*>(.*?)(?:</TEXT>|\Z)", re.DOTALL | re.IGNORECASE)
_HEADLINE = re.compile(r"<(HEADLINE|HEAD|HL)>(.{0,1000}?)</\1>", re.DOTALL | re.IGNORECASE)
_NOTE = re.compile(r"<ANNOTATION>.*?(?:</ANNOTATION>|\Z)", re.DOTALL | re.IGNORECASE)
_TAGGED_BREAK = re.compile(r"</?P\b[^<>]*>", re.IGNORECASE)
_PLAIN_BREAK = re.compile(r"\n\n|(?<=[.!?'\"])[ \t]*\n(?=\t| {3})")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|&(?:HT|LR|QC|QL|QR|TL|UR);")  # and typesetters' codes
# Paragraphs meant for editors: "(STORY CAN END HERE.)", "(ATTN: ...)", "NYT-10-17-98 1234EDT".
_FOR_EDITORS = re.compile(r"\((?:[^a-z]*|(?:ATTN|Eds|EDS)\b.*)\)|NYT-[\d-]+ \w+|Story Filed By .*")


def read(source: str, name: str) -> list[Block]:
    text = _NOTE.sub(" ", "\n\n".join(_TEXT.findall(source))).replace("&MD;", "—")
    blocks = (_TAGGED_BREAK if _TAGGED_BREAK.search(text) else _PLAIN_BREAK).split(text)
    paragraphs = map(_plain, blocks)
    headlines = [Block(_plain(text), "front matter") for _, text in _HEADLINE.findall(source)]
    return headlines + [
        Block(text, "note" if _FOR_EDITORS.fullmatch(text) else "body") for text in paragraphs
    ]


def _plain(tagged: str) -> str:
    return " ".join(html.unescape(_TAG.sub(" ", tagged)).split())
