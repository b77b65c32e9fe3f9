"""Whether a hyphen at a line's end cuts a word ("gov-ernment") or belongs to it ("well-known")."""

import re

_WORDS = re.compile(r"[^\W\d_]+(?:-(?:\n\s*)?[^\W\d_]+)*")
_FEWEST_CUTS = 2  # one may be a compound that the text also spells as one word

Cut = tuple[str, str]


def cut_words(text: str, *, typeset: bool = False) -> set[Cut]:
    """The halves around line-end hyphens that make one word, by how the text spells it elsewhere.

    With no such evidence a hyphen follows the others in its text, or else stays unless `typeset`.
    """
    if "-\n" not in text:
        return set()
    cuts: set[Cut] = set()
    whole: set[str] = set()
    for found in _WORDS.findall(text):
        before, *rest = found.split()
        if not rest:
            whole.add(found.casefold())
        elif rest[0][0].islower():
            cuts.add(halves(before, rest[0]))
    joined = {(a, b) for a, b in cuts if a + b in whole}
    kept = {(a, b) for a, b in cuts - joined if f"{a}-{b}" in whole or {a, b} <= whole}
    hyphenates = typeset or (len(joined) >= _FEWEST_CUTS and len(joined) > len(kept))
    return cuts - kept if hyphenates else joined


def halves(line: str, following: str) -> Cut:
    """The letters on each side of the hyphen that ends a line."""
    before, after = re.search(r"[^\W\d_]*(?=-$)", line[-50:]), re.match(r"[^\W\d_]*", following)
    return (before[0].casefold(), after[0].casefold()) if before and after else ("", "")
