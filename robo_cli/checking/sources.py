"""The sentences of the sources, ready to be searched."""

import math
import re
from collections.abc import Sequence

import numpy as np

from robo_cli._kernel import Edits, Sentences
from robo_cli.checking.terms import (
    Sentence,
    carry_content,
    pieces,
    read_sentence,
    split_words,
    terms_of,
)
from robo_cli.documents.model import Document
from robo_cli.text.numbering import number_texts
from robo_cli.text.prepared import Floats, Numbered, idf_over, number, split

# A short source has too few sentences for idf alone to tell that "the" is common.
STOP_WORD_SHARE = 0.3


class Sources:
    """The sentences of some documents, known by their number in reading order."""

    def __init__(self, documents: Sequence[Document], language: str, form: str) -> None:
        self.documents, self.language = documents, language
        self.texts: list[str] = []
        self.owners: list[int] = []  # the document that each sentence is in
        self.positions: list[int] = []  # among that document's sentences, from 1
        for owner, document in enumerate(documents):
            for position, sentence in enumerate(split(document, language, form), 1):
                for piece in pieces(sentence):
                    self.texts.append(piece)
                    self.owners.append(owner)
                    self.positions.append(position)
        words, ids, starts = number_texts(self.texts, split_words)
        terms = number([terms_of(words, language)])
        self._terms = Numbered(terms.vocabulary, terms.ids[ids], starts)
        self._ids = {term: number for number, term in enumerate(terms.vocabulary)}
        self._idf = idf_over(self._terms, np.arange(len(self)))
        is_content = np.zeros(len(self._idf), bool)
        is_content[terms.ids[np.array(carry_content(words, language), bool)]] = True
        self._weights = np.where(is_content, 1, STOP_WORD_SHARE) * self._idf
        self._read: dict[int, Sentence] = {}

    def __len__(self) -> int:
        return len(self.texts)

    def __contains__(self, term: str) -> bool:
        return term in self._ids

    def sentence(self, number: int) -> Sentence:
        if number not in self._read:
            self._read[number] = read_sentence(self.texts[number], self.language)
        return self._read[number]

    def neighbours(self, number: int) -> list[int]:
        """The sentences just before and after this one, in its document."""
        inside = (other for other in (number - 1, number + 1) if 0 <= other < len(self))
        return [other for other in inside if self.owners[other] == self.owners[number]]

    def write(self, word: str) -> bool:
        """Whether the sources write a word just so, which tells "police" from "Smith"."""
        whole = re.compile(rf"{re.escape(word)}\b(?<!\w{re.escape(word)})")
        return any(whole.search(document.text) for document in self.documents)

    def weigh(self, sentence: Sentence) -> dict[str, float]:
        """The weight of each term. One that the sources lack is as rare as can be."""
        unseen = math.log(len(self) + 1) or 1
        return {
            term: float(self._weights[self._ids[term]])
            if term in self
            else unseen * (1 if content else STOP_WORD_SHARE)
            for term, content in zip(sentence.terms, sentence.content, strict=True)
        }

    def kept_weights(self, queries: Sequence[Sequence[str]]) -> Floats:
        """For each query and sentence, the weight that their ROBO alignment at k = 2 keeps."""
        known = [[self._ids[term] for term in query if term in self] for query in queries]
        asked = np.array([term for query in known for term in query], np.int32)
        # At k = 2 a word that only one side has changes no alignment.
        shared = self._terms.keep(np.isin(np.arange(len(self._weights)), asked)[self._terms.ids])
        ends = len(shared.ids) + np.cumsum([len(query) for query in known], dtype=np.int64)
        both = Numbered(
            shared.vocabulary,
            np.concatenate([shared.ids, asked]),
            np.concatenate([shared.starts, ends]),
        )
        similarities = np.zeros((len(queries), len(self)), np.float32)
        scorer = Edits(Sentences.from_ids(both.ids, both.starts, self._weights), 2)
        scorer.fill(len(self), 0, similarities)
        totals = np.bincount(both.owners, self._weights[both.ids], len(both))
        return similarities * (totals[len(self) :, None] + totals[: len(self)]) / 2
