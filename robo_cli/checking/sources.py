"""The sentences of the sources, ready to be searched."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import accumulate, chain, compress, count, groupby

import numpy as np

from robo_cli._kernel import Edits, Sentences
from robo_cli.checking.amounts import AmountIndex, number_start_terms, read_amounts
from robo_cli.checking.results import Evidence, Mark
from robo_cli.checking.wording import NEGATION, Wording, changes_unit_case, pieces, term_numbering
from robo_cli.documents.model import Block, Document
from robo_cli.documents.sentences import opening_of, sentences_of
from robo_cli.text.facts import states_fact
from robo_cli.text.languages import stems, stop_words
from robo_cli.text.lexicon import lexicon
from robo_cli.text.prepared import Floats, Ints, Mask, TokenIds, from_sentences, idf_over
from robo_cli.text.punctuation import COLONS, LIST_MARKER, ends_sentence
from robo_cli.text.sentence_flags import depths_of, flag_sentences
from robo_cli.text.sentences import split_sentences
from robo_cli.text.weights import idf_of

# A short source has too few sentences for idf alone to tell that "the" is common.
_STOP_WORD_SHARE = 0.3
_WORD = re.compile(r"\w+")


class Sources:
    """The sentences of some documents, known by their number in reading order."""

    def __init__(self, documents: Sequence[Document], language: str, form: str) -> None:
        self.language, self._names = language, [document.name for document in documents]
        self.sentences: list[Block] = []
        self._positions: list[tuple[int, int]] = []  # each one's document, and its position there
        self._openings: set[tuple[int, int]] = set()
        for owner, document in enumerate(documents):
            blocks = sentences_of(document, language, form)
            self._openings.update((owner, number + 1) for number in opening_of(blocks))
            for position, block in enumerate(blocks, 1):
                # A corpus may give two sentences as one line, which a summary of it parts.
                is_line = document.form == "lines"
                texts = split_sentences(block.text, language, form) if is_line else [block.text]
                for piece in (piece for text in texts for piece in pieces(text, language)):
                    self.sentences.append(Block(piece, block.role, block.speaker))
                    self._positions.append((owner, position))
        # A summary names who spoke, so the speaker is searched and read with the words.
        self.texts = [block.attributed for block in self.sentences]
        self._by_text = {text.lower(): n for n, text in reversed(list(enumerate(self.texts)))}
        self.wording = cache(partial(_wording, self.texts, language))

    def __len__(self) -> int:
        return len(self.texts)

    def find_copy(self, text: str) -> int | None:
        """The sentence that is this very text, in any letter case."""
        number = self._by_text.get(text.lower())
        if number is None or changes_unit_case(text, self.texts[number]):
            return None
        return number

    def opens(self, number: int) -> bool:
        return self._positions[number] in self._openings

    @cached_property
    def follows_prose(self) -> Mask:
        """Whether more than a headline or a caption comes before each sentence, in its document."""
        documents = groupby(range(len(self)), lambda number: self._positions[number][0])
        texts = [[self.sentences[number].text for number in own] for _, own in documents]
        text, nothing = from_sentences(texts, self.language), np.zeros(len(self), bool)
        return depths_of(text, flag_sentences(text, nothing, nothing)) > 0

    @cached_property
    def lead_ins(self) -> dict[int, int]:
        """For a sentence that means what a line above it says, such as "Myth", that line."""
        found: dict[int, int] = {}
        for number, above in enumerate(self.texts[:-1], 1):
            is_item = self._is_list_item(number)
            if number - 1 not in self.neighbours(number):
                continue
            if is_item and self._is_list_item(number - 1) and not above.endswith(COLONS):
                found |= {number: found[number - 1]} if number - 1 in found else {}
            elif is_item or (not ends_sentence(above) and self._disowns(number - 1)):
                found[number] = number - 1
        return found

    def _disowns(self, number: int) -> bool:
        line = self.wording(number)
        content = set(compress(line.words, line.content))
        denies = line.text.endswith(COLONS) and NEGATION in line.terms
        return denies or (bool(content) and content <= lexicon(self.language).myth_labels)

    def _is_list_item(self, number: int) -> bool:
        sentence = self.sentences[number]
        return sentence.role == "list item" or bool(LIST_MARKER.match(sentence.text))

    @cached_property
    def _terms(self) -> TokenIds:
        return TokenIds.from_arrays(term_numbering(self.language).number(self.texts))

    @cached_property
    def term_ids(self) -> dict[str, int]:
        return dict(zip(self._terms.vocabulary, count()))

    @cached_property
    def _weights(self) -> Floats:
        weights = idf_over(self._terms, np.arange(len(self)))
        stop_terms = _stop_terms(self.language).intersection(self.term_ids)
        weights[[self.term_ids[term] for term in stop_terms]] *= _STOP_WORD_SHARE
        return weights

    @cached_property
    def text(self) -> str:
        return "\n".join(self.texts)

    @cached_property
    def written_words(self) -> set[str]:
        return set(_WORD.findall(self.text))

    @cached_property
    def initials(self) -> str:
        """The capitals that start words, in order, in which an acronym may be found."""
        return "".join(word[0] for word in _WORD.findall(self.text) if word[0].isupper())

    @cached_property
    def words_by_prefix(self) -> dict[str, list[str]]:
        """The words in lower case, by their first three letters."""
        words = defaultdict[str, list[str]](list)
        for word in self.written_words:
            words[word[:3].lower()].append(word.lower())
        return words

    def have_name(self, word: str) -> bool:
        """Whether the sources write a word as they would a name: with a capital, never without."""
        return word in self.written_words and word.lower() not in self.written_words

    @cached_property
    def amounts(self) -> AmountIndex:
        openings = number_start_terms(self.language)
        opens = np.array([term[-1].isdigit() or term in openings for term in self.term_ids], bool)
        numbers = np.unique(self._terms.sentence_indices[opens[self._terms.ids]]).tolist()
        return AmountIndex(amount for n in numbers for amount in read_amounts(self.wording(n)))

    def cite(self, number: int, omitted: tuple[Mark, ...] = ()) -> Evidence:
        owner, position = self._positions[number]
        return Evidence(self._names[owner], position, *self.sentences[number], omitted)

    @cached_property
    def lengths(self) -> Ints:
        return np.array(list(map(len, self.texts)))

    def neighbours(self, number: int) -> list[int]:
        """The sentences just before and after this one, in its document."""
        inside = (other for other in (number - 1, number + 1) if 0 <= other < len(self))
        return [n for n in inside if self._positions[n][0] == self._positions[number][0]]

    def weigh(self, wording: Wording) -> dict[str, float]:
        """The weight of each term. A term that the sources lack is as rare as can be."""
        ids, rarest = self.term_ids, idf_of(1, len(self))
        return {
            term: self._weights.item(ids[term])
            if term in ids
            else rarest * (1 if is_content else _STOP_WORD_SHARE)
            for term, is_content in zip(wording.terms, wording.content, strict=True)
        }

    def kept_weights(self, queries: Sequence[Sequence[str]]) -> Floats:
        """For each query and sentence, the weight that their ROBO alignment at k = 2 keeps."""
        terms, weights = self._terms, self._weights
        known = [[self.term_ids[t] for t in query if t in self.term_ids] for query in queries]
        ids = np.concatenate([terms.ids, np.fromiter(chain(*known), np.int32)])
        ends = list(accumulate(map(len, known), initial=len(terms.ids)))
        sentences = Sentences.from_ids(ids, np.concatenate([terms.starts[:-1], ends]), weights)
        similarities = np.zeros((len(queries), len(self)), np.float32)
        Edits(sentences, 2).fill(len(self), 0, similarities)
        query_totals: Floats = np.array([[sum(map(weights.item, query))] for query in known])
        source_totals = np.bincount(terms.sentence_indices, weights[terms.ids], len(self))
        return similarities * (query_totals + source_totals) / 2


def _wording(texts: list[str], language: str, number: int) -> Wording:
    return Wording(texts[number], language)


@cache
def _stop_terms(language: str) -> frozenset[str]:
    words = [word for word in stop_words(language) if not states_fact(word, language)]
    return frozenset(stems(words, language))
