"""Marks the bigrams that a summary shares with its references, as ROUGE reads them."""

import re
from collections.abc import Collection
from itertools import groupby, pairwise

from icu4py.breakers import WordBreaker

from robo_cli.metrics.rouge.tokens import tokenize
from robo_cli.metrics.sentence_marks import without_sentence_marks
from robo_cli.settings import Settings

Bigram = tuple[str, str]
Segment = tuple[str, bool]  # some text, and whether it is marked


class MarkableText:
    """A text in pieces, and the pieces that each of its bigrams spans."""

    def __init__(self, text: str, settings: Settings, language: str) -> None:
        [text] = without_sentence_marks([text])
        by_spaces = settings.rouge_tokens == "spaces"
        self.pieces = re.split(r"(\s)", text) if by_spaces else list(WordBreaker(text, "und"))
        found = tokenize(self.pieces, settings, language).to_lists()
        tokens = [(number, token) for number, some in enumerate(found) for token in some]
        self.spans = [((a, b), range(start, end + 1)) for (start, a), (end, b) in pairwise(tokens)]
        self.bigrams = {bigram for bigram, _ in self.spans}

    def lines(self, bigrams: Collection[Bigram]) -> list[list[Segment]]:
        """The text's lines, with each word marked that is part of one of these bigrams."""
        marked = {number for bigram, span in self.spans if bigram in bigrams for number in span}
        pieces = [(piece, number in marked) for number, piece in enumerate(self.pieces)]
        return [
            [
                ("".join(piece for piece, _ in segment), is_marked)
                for is_marked, segment in groupby(line, lambda piece: piece[1])
            ]
            for is_break, line in groupby(pieces, lambda piece: piece[0] == "\n")
            if not is_break
        ]
