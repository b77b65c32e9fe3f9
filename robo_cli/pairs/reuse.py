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
from robo_cli.pairs.groups import MAX_PAIRS, Groups
from robo_cli.pairs.search import PairArray, Search, best_first, pair_array
from robo_cli.parallel import map_on_threads
from robo_cli.progress import track


class Excerpt(NamedTuple):
    """Consecutive sentences of one document."""

    start: int  # from 1
    end: int  # included
    text: str


class Passage(NamedTuple):
    score: float  # the mean over its pairs of sentences
    a: Excerpt
    b: Excerpt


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


def reuse(groups: Groups, threshold: float, top: int | None, workers: int) -> Iterator[Reuse]:
    """The pairs of documents that have a close sentence, from the largest share down."""
    if len(groups.names) < 2:
        raise RoboError("--by document needs two files or more; give a folder, or a second path")
    documents = _Documents(groups, threshold)
    firsts = range(groups.first_group or len(groups.names) - 1)
    shares = map_on_threads(documents.partners, firsts, workers, documents.search.scorer.cancel)
    ranked = best_first(track(shares, len(firsts), "Matching"), top, MAX_PAIRS, highest_score=1)
    return (documents.compare(a, b) for _, a, b in ranked)


class _Documents:
    """Compares documents. If one repeats a sentence, only its first copy is searched."""

    def __init__(self, groups: Groups, threshold: float) -> None:
        self.groups, text = groups, groups.text
        repeats = defaultdict[tuple[int, int], set[int]](set)
        keys = zip(text.documents.tolist(), text.terms.duplicate_groups().tolist(), strict=True)
        for sentence, key in enumerate(keys):
            repeats[key].add(sentence)
        searched = text.take(np.array([min(sentences) for sentences in repeats.values()]))
        settings = groups.settings
        self.search = Search(scorer_of(searched, settings), settings, threshold)
        # For each searched sentence: its copies, its document, and the words in all its copies.
        self.repeats = list(repeats.values())
        self.document_of: list[int] = searched.documents.tolist()
        lengths: list[int] = text.words.lengths.tolist()
        self.sizes = [sum(lengths[n] for n in sentences) for sentences in self.repeats]
        starts = searched.documents.searchsorted(range(len(groups.names) + 1)).tolist()
        self.ranges = [slice(start, stop) for start, stop in pairwise(starts)]
        self.totals = [sum(self.sizes[sentences]) for sentences in self.ranges]

    def partners(self, a: int) -> tuple[int, PairArray]:
        """The later documents that match `a`, each scored by the larger of the two shares."""
        later = slice(self.ranges[self.groups.first_group or a + 1].start, len(self.document_of))
        ours, theirs = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
        for _, p, q in self.search.between(self.ranges[a], later):
            ours[self.document_of[q]].add(p)
            theirs[self.document_of[q]].add(q)
        shares = [(max(self._share(a, ours[b]), self._share(b, theirs[b])), a, b) for b in ours]
        return a, pair_array(shares)

    def compare(self, a: int, b: int) -> Reuse:
        ours: dict[int, _Link] = {}
        theirs: dict[int, _Link] = {}
        for score, p, q in self.search.between(self.ranges[a], self.ranges[b]):
            _keep_closest(ours, _Link(p, q, score))
            _keep_closest(theirs, _Link(q, p, score))
        runs = self._runs(ours.values(), skipped=set())
        # A sentence of `b` may match and yet be no sentence's closest. It gets a passage too.
        shown = {link.theirs for run in runs for link in run}
        for run in self._runs(theirs.values(), skipped=shown):
            runs.append([_Link(link.theirs, link.ours, link.score) for link in run])
        names, passages = self.groups.names, list(map(self._passage, sorted(runs)))
        return Reuse(names[a], self._share(a, ours), names[b], self._share(b, theirs), passages)

    def _share(self, document: int, matched: Iterable[int]) -> float:
        return sum(self.sizes[sentence] for sentence in matched) / self.totals[document]

    def _runs(self, links: Iterable[_Link], skipped: set[int]) -> list[list[_Link]]:
        """Link every copy of a sentence, and group links that are consecutive on both sides."""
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
            self._excerpt(run[0].ours, run[-1].ours),
            self._excerpt(run[0].theirs, run[-1].theirs),
        )

    def _excerpt(self, first: int, last: int) -> Excerpt:
        """From one sentence to another, with the fragments between them."""
        text, whole = self.groups.text, self.groups.whole
        opening = int(whole.documents.searchsorted(text.documents[first]))
        start, end = int(text.positions[first]), int(text.positions[last]) + 1
        return Excerpt(start + 1, end, " ".join(whole.texts[opening + start : opening + end]))


def _keep_closest(links: dict[int, _Link], link: _Link) -> None:
    """Ties go to the earliest sentence."""
    kept = links.setdefault(link.ours, link)
    if (link.score, -link.theirs) > (kept.score, -kept.theirs):
        links[link.ours] = link
