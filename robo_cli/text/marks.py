"""The punctuation that ends sentences and surrounds quotations, in every script."""

import re

# These strings stand between the brackets of regular expressions.
SURE_STOPS = "。｡！？．।॥؟۔։።፧။។"  # used for nothing else, and need no space after them
STOPS = ".!?…‼⁇⁈⁉\u037e" + SURE_STOPS
CLOSERS = r"”’»›)\]」』）】》"
QUOTES = "\"'“‘«‹"  # each closes a quotation in some language, and opens one in another

BULLETS = "-+*•"
CITATION = r"\[\^?\d{1,3}(?:\s*[,;–-]\s*\d{1,3})*\]"  # [1], [2, 5], [3-7] and Markdown's [^4]
LIST_MARKER = re.compile(rf"(?:[{BULLETS}]|\(?\d\d?[.)])\s+")
MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 has a decimal comma, or not.

# Who took a picture: "(AP Photo/Ann Lee)", "Foto: Lusa". Each branch starts with a literal,
# which the regex engine finds quickly.
CREDIT = re.compile(
    r"\((?:[PpFf]h?oto|[Ii]mage|Cr[eé]dit|Ảnh|[^()]*(?:Photo(?:grapher)?|Getty)\b)"
    r"|Photo(?:graph)? ?:|Foto ?:|Ảnh(?: minh họa)? ?:|Credit ?:"
)
_ENDING = re.compile(rf"[{STOPS}](?:[\s{CLOSERS}{QUOTES}]|\[\d+\])*$")


def ends_sentence(line: str) -> bool:
    """Whether the line ends in a full stop or the like, before any closing marks."""
    return line.endswith(".") or bool(_ENDING.search(line[-16:]))
