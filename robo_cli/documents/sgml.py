"""NIST's newswire: hard-wrapped text in <TEXT>, its paragraphs in <P> or indented."""

import html
import re

_TEXT = re.compile(r"<TEXT\b[^<>]*>(.*?)(?:</TEXT>|\Z)", re.DOTALL | re.IGNORECASE)
_NOTE = re.compile(r"<ANNOTATION>.*?(?:</ANNOTATION>|\Z)", re.DOTALL | re.IGNORECASE)
_TAGGED_BREAK = re.compile(r"</?P\b[^<>]*>", re.IGNORECASE)
_PLAIN_BREAK = re.compile(r"\n\n|(?<=[.!?'\"])[ \t]*\n(?=\t| {3})")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|&(?:HT|LR|QC|QL|QR|TL|UR);")  # and typesetters' codes
# Paragraphs meant for editors: "(STORY CAN END HERE.)", "(ATTN: ...)", "NYT-10-17-98 1234EDT".
_FOR_EDITORS = re.compile(r"\((?:[^a-z]*|(?:ATTN|Eds|EDS)\b.*)\)|NYT-[\d-]+ \w+|Story Filed By .*")


def extract(source: str, name: str) -> str:
    text = _NOTE.sub(" ", "\n\n".join(_TEXT.findall(source))).replace("&MD;", "—")
    blocks = (_TAGGED_BREAK if _TAGGED_BREAK.search(text) else _PLAIN_BREAK).split(text)
    paragraphs = (" ".join(html.unescape(_TAG.sub(" ", block)).split()) for block in blocks)
    return "\n\n".join(text for text in paragraphs if text and not _FOR_EDITORS.fullmatch(text))
