"""The sentences of one or two groups of documents, ready to be matched."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, notice
from robo_cli.measures.scorers import scorer_of
from robo_cli.pairs.search import ScoredPair, Search, require_few
from robo_cli.settings import Settings
from robo_cli.text.prepared import Ints, Mask, PreparedText, prepare

MAX_PAIRS = 20_000_000


@dataclass(frozen=True)
class Groups:
    """One group of documents to search within, or two to search across."""

    names: list[str]  # of the documents
    first_group: int | None  # how many documents are in the first group, if there are two
    whole: PreparedText  # every sentence, fragments included
    text: PreparedText  # the sentences to match, which a pair's indices refer to
    settings: Settings

    def pairs(self, threshold: float, top: int | None, workers: int) -> Iterator[ScoredPair]:
        """Pairs of sentences within the one group, or across the two, best first."""
        boundary = None
        if self.first_group is not None:
            boundary = int(self.text.documents.searchsorted(self.first_group))
        if top is None:
            require_few(self._pairs_of_copies(boundary), MAX_PAIRS)
        search = Search(scorer_of(self.text, self.settings), self.settings, threshold)
        return search.ranked(len(self.text), boundary, top, MAX_PAIRS, workers)

    def _pairs_of_copies(self, boundary: int | None) -> int:
        """Exact copies always match, and can be counted without a search."""
        copies = self.text.terms.duplicate_groups()
        everywhere = np.bincount(copies)
        if boundary is None:
            return int(everywhere @ (everywhere - 1)) // 2
        before = np.bincount(copies[:boundary], minlength=len(everywhere))
        return int(before @ (everywhere - before))


def read_groups(
    paths: Mapping[str, Sequence[Document]], settings: Settings, min_words: int
) -> Groups:
    """`paths` has the documents of one path or of two, by path."""
    groups = _without_shared_files(*paths.values()) if len(paths) > 1 else list(paths.values())
    documents = [document for group in groups for document in group]
    whole = prepare(documents, settings, signs=True)
    has_terms = whole.terms.lengths > 0
    kept = has_terms & (_lettered_words(whole) >= min_words)
    in_first = whole.documents < len(groups[0])
    for path, there in zip(paths, (in_first, ~in_first), strict=False):
        _require_sentences(path, has_terms & there, kept & there, min_words)
    if fragments := np.count_nonzero(has_terms & ~kept):
        notice(
            f"left out fragments of under {min_words} words ({fragments:,} of "
            f"{np.count_nonzero(has_terms):,} sentences); `min_words=0` keeps them"
        )
    names = [document.name for document in documents]
    first_group = len(groups[0]) if len(groups) > 1 else None
    return Groups(names, first_group, whole, whole.take(np.flatnonzero(kept)), settings)


def _without_shared_files(*groups: Sequence[Document]) -> list[Sequence[Document]]:
    """Drop the smaller group's files from the larger, where they would only match themselves."""
    smaller = min(groups, key=len)
    own = {Path(document.name).resolve() for document in smaller}

    def others(group: Sequence[Document]) -> list[Document]:
        return [document for document in group if Path(document.name).resolve() not in own]

    return [group if group is smaller else others(group) for group in groups]


def _lettered_words(text: PreparedText) -> Ints:
    """How many words of each sentence hold a letter. A row of figures has none."""
    words = text.words
    lettered = np.array([any(map(str.isalpha, word)) for word in words.vocabulary], bool)
    return words.keep(lettered[words.ids]).lengths


def _require_sentences(path: str, found: Mask, kept: Mask, min_words: int) -> None:
    if not found.any():
        raise RoboError(f"no sentence was found in {path}")
    if not kept.any():
        raise RoboError(
            f"{path} has only fragments of under {min_words} words; "
            "give `min_words=0` to match them"
        )
