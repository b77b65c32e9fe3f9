"""The sentences of the sources, ready to be searched."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain

import numpy as np

from robo_cli._kernel import Edits, Sentences
from robo_cli.checking.amounts import Amount, number_openings, read_amounts
from robo_cli.checking.results import Evidence
from robo_cli.checking.terms import Wording, pieces, stop_terms, terms_of_chunks
from robo_cli.documents.model import Block, Document
from robo_cli.documents.sentences import sentences_of
from robo_cli.text.numbering import number_texts
from robo_cli.text.prepared import Floats, Numbered

# A short source has too few sentences for idf alone to tell that "the" is common.
STOP_WORD_SHARE = 0.3


class Sources:
    """The sentences of some documents, known by their number in reading order."""

    def __init__(self, documents: Sequence[Document], language: str, form: str) -> None:
        self.language = language
        self._names = [document.name for document in documents]
        self._blocks: list[Block] = []
        self._places: list[tuple[int, int]] = []  # each one's document, and its position there
        for owner, document in enumerate(documents):
            for position, block in enumerate(sentences_of(document, language, form), 1):
                for piece in pieces(block.text, language):
                    self._blocks.append(
                        block if piece is block.text else block._replace(text=piece)
                    )
                    self._places.append((owner, position))
        # A summary names who spoke, so the name is searched and read with the words.
        self.texts = [block.attributed for block in self._blocks]
        self._terms = Numbered(*number_texts(self.texts, terms_of_chunks(language).__getitem__))
        self._ids = dict(zip(self.vocabulary, range(len(self.vocabulary)), strict=True))
        # A logarithm of numpy's differs in its last bit from one processor to the next.
        idf = [math.log((len(self) + 1) / max(df, 1)) for df in range(len(self) + 1)]
        self._weights = np.array(idf)[self._terms.frequencies(np.arange(len(self)))]
        idle = [self._ids[term] for term in stop_terms(language).intersection(self._ids)]
        self._weights[idle] *= STOP_WORD_SHARE
        self._totals = np.bincount(self._terms.owners, self._weights[self._terms.ids], len(self))
        self._wordings: dict[int, Wording] = {}
        self._amounts: dict[int, list[Amount]] = {}

    def __len__(self) -> int:
        return len(self.texts)

    def __contains__(self, term: str) -> bool:
        return term in self._ids

    @property
    def vocabulary(self) -> list[str]:
        return self._terms.vocabulary

    @cached_property
    def text(self) -> str:
        return "\n".join(self.texts)

    def _write(self, word: str) -> bool:
        """Whether the sources have a word just so, capitals and all."""
        escaped = re.escape(word)
        return word in self.text and bool(re.search(rf"{escaped}\b(?<!\w{escaped})", self.text))

    def have_name(self, word: str) -> bool:
        """Whether the sources write a word as they would a name: with a capital, never without."""
        return word != word.lower() and self._write(word) and not self._write(word.lower())

    @cached_property
    def with_numbers(self) -> list[int]:
        """The sentences that may hold an amount."""
        openings = number_openings(self.language)
        return self.holding([t for t in self.vocabulary if t[-1].isdigit() or t in openings])

    def wording(self, number: int) -> Wording:
        if number not in self._wordings:
            self._wordings[number] = Wording(self.texts[number], self.language)
        return self._wordings[number]

    def amounts(self, number: int) -> list[Amount]:
        if number not in self._amounts:
            self._amounts[number] = read_amounts(self.wording(number), self.language)
        return self._amounts[number]

    def cite(self, number: int) -> Evidence:
        (owner, position), block = self._places[number], self._blocks[number]
        return Evidence(self._names[owner], position, block.text, block.role, block.speaker)

    def passages(self) -> list[Evidence]:
        return list(map(self.cite, range(len(self))))

    def holding(self, terms: Sequence[str]) -> list[int]:
        """The sentences that have any of these terms."""
        wanted = np.zeros(len(self.vocabulary), bool)
        wanted[[self._ids[term] for term in terms if term in self._ids]] = True
        return sorted(set(self._terms.owners[wanted[self._terms.ids]].tolist()))

    def neighbours(self, number: int) -> list[int]:
        """The sentences just before and after this one, in its document."""
        inside = (other for other in (number - 1, number + 1) if 0 <= other < len(self))
        return [other for other in inside if self._places[other][0] == self._places[number][0]]

    def weigh(self, wording: Wording) -> dict[str, float]:
        """The weight of each term. One that the sources lack is as rare as can be."""
        unseen = math.log(len(self) + 1) or 1
        return {
            term: self._weights.item(self._ids[term])
            if term in self._ids
            else unseen * (1 if content else STOP_WORD_SHARE)
            for term, content in zip(wording.terms, wording.content, strict=True)
        }

    def kept_weights(self, queries: Sequence[Sequence[str]]) -> Floats:
        """For each query and sentence, the weight that their ROBO alignment at k = 2 keeps."""
        known = [[self._ids[term] for term in query if term in self._ids] for query in queries]
        ids = np.concatenate([self._terms.ids, np.fromiter(chain(*known), np.int32)])
        ends = list(accumulate(map(len, known), initial=len(self._terms.ids)))
        starts = np.concatenate([self._terms.starts[:-1], ends])
        similarities = np.zeros((len(queries), len(self)), np.float32)
        Edits(Sentences.from_ids(ids, starts, self._weights), 2).fill(len(self), 0, similarities)
        asked: Floats = np.array([[sum(map(self._weights.item, query))] for query in known])
        return similarities * (asked + self._totals) / 2
