"""The punctuation that ends sentences and surrounds quotations, in every script."""

import re

# These strings are the insides of character classes, for regular expressions.
SURE_STOPS = "。｡！？．।॥؟۔։።፧။។"  # used for nothing else, and need no space after them
STOPS = ".!?…‼⁇⁈⁉\u037e" + SURE_STOPS
CLOSERS = r"”’»›)\]」』）】》"
QUOTES = "\"'“‘«‹"  # each closes a quotation in some language, and opens one in another
COLONS = (":", "：")

CITED_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–-] ?\d{1,3})*"  # what the brackets of [1] and [2, 5-7] hold
LIST_MARKER = re.compile(r"(?:[-*•]|\d\d?[.)]) +")
MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")  # "1,234" may be a thousand or a decimal.

# Who took a picture: "(AP Photo/Ann Lee)", "Foto: Lusa". Each branch starts with a literal,
# which the regex engine finds quickly.
CREDIT = re.compile(
    r"\((?:[PpFf]h?oto|[Ii]mage|Cr[eé]dit|Ảnh|[^()]*(?:Photo(?:grapher)?|Getty)\b)"
    r"|Photo(?:graph)? ?:|Foto ?:|Ảnh(?: minh họa)? ?:|Credit ?:"
)
_NAMES_SHARE = 0.6
_ENDING = re.compile(rf"[{STOPS}](?:[\s{CLOSERS}{QUOTES}]|\[\d+\])*$")


def is_mostly_names(text: str) -> bool:
    """Whether most words have a capital or no letter, as in a byline, an address or a title."""
    chunks = text.split()
    capitalised = sum(chunk[0].isupper() or not chunk[0].isalpha() for chunk in chunks)
    return capitalised > len(chunks) * _NAMES_SHARE and text.lower() != text


def ends_sentence(line: str) -> bool:
    """Whether the line ends in a full stop or the like, before any closing marks."""
    return line.endswith(".") or bool(_ENDING.search(line[-16:]))
