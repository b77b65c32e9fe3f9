"""Whether a hyphen at a line's end cuts a word ("gov-ernment") or belongs to it ("well-known")."""

import re
from itertools import pairwise

_LINE_END_HYPHEN = re.compile(r"-\n(?<=[^\W\d_]-\n)\s*")
_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SHORTEST_HEAD = 4  # "self-care" shows that "self-" makes compounds, but "in-depth" shows nothing
_FEWEST_CUTS = 2  # one may be a compound that the text also spells as one word

Cut = tuple[str, str]


def cut_words(text: str, *, typeset: bool = False) -> set[Cut]:
    """The halves around line-end hyphens that make one word, by how the text spells it elsewhere.

    With no such evidence a hyphen follows the others in its text, or else stays unless `typeset`.
    """
    pieces = _LINE_END_HYPHEN.split(text)
    cuts = {halves(a + "-", b) for a, b in pairwise(pieces) if b[:1].islower()}
    if not cuts:
        return cuts
    # A word that holds a line's end shows no spelling, and has a null character there.
    chunks = [chunk for chunk in set("\0".join(pieces).split()) if "\0" not in chunk]
    whole = set(_WORDS.findall(" ".join(chunks).casefold()))
    joined = {(a, b) for a, b in cuts if a + b in whole}
    heads = {word.partition("-")[0] for word in whole if word.find("-") >= _SHORTEST_HEAD}
    kept = {
        (a, b) for a, b in cuts - joined if a in heads or f"{a}-{b}" in whole or {a, b} <= whole
    }
    hyphenates = typeset or (len(joined) >= _FEWEST_CUTS and len(joined) > len(kept))
    return cuts - kept if hyphenates else joined


def halves(line: str, following: str) -> Cut:
    """The letters on each side of the hyphen that ends a line."""
    before, after = re.search(r"[^\W\d_]*(?=-$)", line[-50:]), re.match(r"[^\W\d_]*", following)
    return (before[0].casefold(), after[0].casefold()) if before and after else ("", "")
