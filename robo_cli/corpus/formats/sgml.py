"""NIST's newswire: hard-wrapped text in <TEXT>, its paragraphs in <P> or indented."""

import html
import re

_TEXT = re.compile(r"<TEXT\b[^<>]*>(.*?)(?:</TEXT>|\Z)", re.DOTALL | re.IGNORECASE)
_NOTE = re.compile(r"<ANNOTATION>.*?(?:</ANNOTATION>|\Z)", re.DOTALL | re.IGNORECASE)
_TAGGED_BREAK = re.compile(r"</?P\b[^<>]*>", re.IGNORECASE)
_PLAIN_BREAK = re.compile(r"\n\n|(?<=[.!?'\"])[ \t]*\n(?=\t| {3})")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def extract(source: str, name: str) -> str:
    text = _NOTE.sub(" ", "\n\n".join(_TEXT.findall(source)))
    blocks = (_TAGGED_BREAK if _TAGGED_BREAK.search(text) else _PLAIN_BREAK).split(text)
    paragraphs = (" ".join(html.unescape(_TAG.sub(" ", block)).split()) for block in blocks)
    return "\n\n".join(filter(None, paragraphs))
