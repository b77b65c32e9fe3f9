"""What each two documents have in common: the share of each, and its passages.

A first search ranks the pairs of documents, and keeps nothing else. The passages of a pair are
found again when its turn comes, so that memory does not grow with the pairs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError
from robo_cli.measures.scorers import scorer_of
from robo_cli.measures.tiles import on_threads
from robo_cli.pairs.collection import MOST_PAIRS, Collection
from robo_cli.pairs.ranking import Batch, best_first
from robo_cli.pairs.search import Search
from robo_cli.progress import track


class Stretch(NamedTuple):
    """Consecutive sentences of one document."""

    start: int  # from 1
    end: int  # included
    text: str


class Passage(NamedTuple):
    score: float  # the mean over its pairs of sentences
    a: Stretch
    b: Stretch


class Reuse(NamedTuple):
    """A share is the part of a file's words that lie in sentences which the other file matches."""

    file_a: str
    share_a: float
    file_b: str
    share_b: float
    passages: list[Passage]


class _Link(NamedTuple):
    """A sentence, the closest one in another document, and their similarity."""

    ours: int
    theirs: int
    score: float


def reuse(
    collection: Collection, threshold: float, top: int | None, workers: int
) -> Iterator[Reuse]:
    """The pairs of documents that have a close sentence, from the largest share down."""
    if len(collection.names) < 2:
        raise RoboError("--by document needs two files or more; give a folder, or a second path")
    documents = _Documents(collection, threshold)
    firsts = range(collection.first_group or len(collection.names) - 1)
    batches = on_threads(documents.partners, firsts, workers, documents.search.scorer.cancel)
    ranked = best_first(track(batches, len(firsts), "Matching"), top, MOST_PAIRS, highest_score=1)
    return (documents.compare(a, b) for _, a, b in ranked)


class _Documents:
    """A sentence that a document repeats is searched for once, and stands for its repeats."""

    def __init__(self, collection: Collection, threshold: float) -> None:
        self.collection, text = collection, collection.text
        repeats = defaultdict[tuple[int, int], set[int]](set)
        keys = zip(text.documents.tolist(), text.terms.copy_numbers().tolist(), strict=True)
        for sentence, key in enumerate(keys):
            repeats[key].add(sentence)
        searched = text.take(np.array([min(sentences) for sentences in repeats.values()]))
        settings = collection.settings
        self.search = Search(scorer_of(searched, settings), settings, threshold)
        # These three run along the searched sentences.
        self.repeats = list(repeats.values())
        self.owners: list[int] = searched.documents.tolist()
        lengths: list[int] = text.words.lengths.tolist()
        self.sizes = [sum(lengths[n] for n in sentences) for sentences in self.repeats]
        starts = searched.documents.searchsorted(range(len(collection.names) + 1)).tolist()
        self.ranges = [slice(start, stop) for start, stop in pairwise(starts)]
        self.totals = [sum(self.sizes[sentences]) for sentences in self.ranges]

    def partners(self, a: int) -> Batch:
        """The later documents that match this one, each with the larger of the two shares."""
        later = slice(self.ranges[self.collection.first_group or a + 1].start, len(self.owners))
        ours, theirs = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
        for _, p, q in self.search.between(self.ranges[a], later):
            ours[self.owners[q]].add(p)
            theirs[self.owners[q]].add(q)
        shares = [(max(self._share(a, ours[b]), self._share(b, theirs[b])), a, b) for b in ours]
        return Batch.of(a, shares)

    def compare(self, a: int, b: int) -> Reuse:
        ours: dict[int, _Link] = {}
        theirs: dict[int, _Link] = {}
        for score, p, q in self.search.between(self.ranges[a], self.ranges[b]):
            _keep_closest(ours, _Link(p, q, score))
            _keep_closest(theirs, _Link(q, p, score))
        runs = self._runs(ours.values(), skipped=set())
        # What `b` repeats more often than `a` is not in any passage yet.
        shown = {link.theirs for run in runs for link in run}
        for run in self._runs(theirs.values(), skipped=shown):
            runs.append([_Link(link.theirs, link.ours, link.score) for link in run])
        names, passages = self.collection.names, list(map(self._passage, sorted(runs)))
        return Reuse(names[a], self._share(a, ours), names[b], self._share(b, theirs), passages)

    def _share(self, document: int, matched: Iterable[int]) -> float:
        return sum(self.sizes[sentence] for sentence in matched) / self.totals[document]

    def _runs(self, links: Iterable[_Link], skipped: set[int]) -> list[list[_Link]]:
        """Give each repeat its link, and merge those that follow one another in both documents."""
        by_sentence = {
            sentence: link for link in links for sentence in self.repeats[link.ours] - skipped
        }
        runs: list[list[_Link]] = []
        for sentence, link in sorted(by_sentence.items()):
            choices = self.repeats[link.theirs]
            last = runs[-1][-1] if runs else None
            if last and sentence == last.ours + 1 and last.theirs + 1 in choices:
                runs[-1].append(_Link(sentence, last.theirs + 1, link.score))
            else:
                runs.append([_Link(sentence, min(choices), link.score)])
        return runs

    def _passage(self, run: list[_Link]) -> Passage:
        return Passage(
            sum(link.score for link in run) / len(run),
            self._stretch(run[0].ours, run[-1].ours),
            self._stretch(run[0].theirs, run[-1].theirs),
        )

    def _stretch(self, first: int, last: int) -> Stretch:
        """From one sentence to another, with the fragments between them."""
        text, whole = self.collection.text, self.collection.whole
        opening = int(whole.documents.searchsorted(text.documents[first]))
        start, end = int(text.positions[first]), int(text.positions[last]) + 1
        return Stretch(start + 1, end, " ".join(whole.texts[opening + start : opening + end]))


def _keep_closest(links: dict[int, _Link], link: _Link) -> None:
    """Ties go to the earliest sentence."""
    kept = links.setdefault(link.ours, link)
    if (link.score, -link.theirs) > (kept.score, -kept.theirs):
        links[link.ours] = link
