"""From a cluster to a summary: the one path that `summarize` and every evaluation take."""

from collections import Counter
from dataclasses import replace
from importlib import import_module
from itertools import groupby

import numpy as np

from robo_cli.documents.model import Document, Role
from robo_cli.documents.prose import roles_taken
from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.model import Cluster
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import CustomMethod
from robo_cli.summarizers import candidates_of, reads_terms
from robo_cli.summarizers.budget import word_budget
from robo_cli.summarizers.limits import require_sentence_limit, sentence_limit
from robo_cli.summarizers.pool import Memo, Pool, Selection
from robo_cli.summarizers.reading import read_cluster
from robo_cli.summarizers.resources import ClusterResources, text_key
from robo_cli.summarizers.summary import ScoredSentence, Summary
from robo_cli.text.languages import language_of
from robo_cli.text.words import count_words
from robo_cli.user_code import call

_NOTICED_SHARE, _NOTICED_WORDS = 0.4, 50  # So much must be set aside for a notice to say so.


def cluster_language(cluster: Cluster, setting: str) -> str:
    return language_of(cluster.texts or sorted(cluster.references), setting)


class Summarizer:
    """Summarizes one cluster under any number of settings, sharing what they have in common."""

    def __init__(
        self, cluster: Cluster, resources: ClusterResources | None = None, threads: int = 1
    ) -> None:
        self.cluster, self.resources = cluster, resources or ClusterResources()
        self.threads, self.memo = threads, Memo()
        self.custom_summaries: dict[tuple[int, float], str] = {}  # by function and budget

    def text(self, settings: Settings) -> str:
        if callable(settings.method):
            return self._call(settings.method, settings)
        pool, selection = self._select(settings)
        return pool.printed(selection.chosen)

    def summarize(self, settings: Settings) -> Summary:
        if callable(settings.method):
            return Summary(self.text(settings), self.language(settings), [], [])
        pool, selection = self._select(settings)
        documents, indices = pool.reading.documents, pool.reading.indices
        scores = np.zeros(sum(map(len, documents)))
        scores[indices] = selection.scores
        each_score = iter(scores.tolist())
        candidates = [
            ScoredSentence(text, document.name, index, next(each_score), role, speaker)
            for document, sentences in zip(self.cluster.documents, documents, strict=True)
            for index, (text, role, speaker) in enumerate(sentences)
        ]
        for document in self.cluster.documents:
            _notice_set_aside(document)
        chosen = [candidates[indices[sentence]] for sentence in selection.chosen]
        return Summary(pool.printed(selection.chosen), pool.text.language, chosen, candidates)

    def language(self, settings: Settings) -> str:
        setting = settings.language
        return self.memo("language", setting, lambda: cluster_language(self.cluster, setting))

    def pool(self, settings: Settings) -> Pool:
        key = text_key(settings), candidates_of(settings) != "all", reads_terms(settings)
        return self.memo("pool", key, lambda: self._build_pool(settings))

    def _call(self, function: CustomMethod, settings: Settings) -> str:
        """A user's method may be slow or random, so it is called once for each budget."""
        description = f"method {name_of(function)}, on {self.cluster.id},"
        words = word_budget(self.cluster, replace(settings, max_sentences=None))
        if (key := (id(function), words)) not in self.custom_summaries:
            text = call(function, description, self.cluster.texts, words)
            if not isinstance(text, str):
                raise RoboError(f"{description} returned {type(text).__name__} instead of a string")
            self.custom_summaries[key] = text
        return self.custom_summaries[key]

    def _select(self, settings: Settings) -> tuple[Pool, Selection]:
        language = self.language(settings)
        size = sentence_limit(settings), settings.key("reading")
        self.memo("size", size, lambda: require_sentence_limit(self.cluster, language, settings))
        pool = self.pool(settings)
        method = import_module(f"robo_cli.summarizers.methods.{settings.method}")
        selection = method.select(pool, settings)
        return pool, selection._replace(chosen=_in_order(pool, selection.chosen, settings))

    def _build_pool(self, settings: Settings) -> Pool:
        read_with = self.language(settings), settings.sentences, candidates_of(settings) != "all"
        reading = self.memo("reading", read_with, lambda: read_cluster(self.cluster, *read_with))
        text = reading.text
        if reads_terms(settings):
            text = text.with_terms(settings, self.resources.corpus_idf.get(text_key(settings)))
        return Pool(self.cluster, reading, text, self.resources, self.threads)


def _in_order(pool: Pool, chosen: list[int], settings: Settings) -> list[int]:
    if settings.order == "rank":
        return chosen
    if settings.order == "reading":
        return sorted(chosen)
    return _as_story(pool, chosen)


def _as_story(pool: Pool, chosen: list[int]) -> list[int]:
    """Keep each document's sentences together and in order, so that they read as a passage.

    Documents are ordered by their first chosen sentence. A headline comes first, and then a
    sentence that is early in its document and close to the centroid. File names do not matter.
    """

    def opening_rank(passage: list[int]) -> tuple[bool, float, str]:
        first = passage[0]
        newsworthiness = pool.centroid_similarity[first] / (1 + pool.depths[first]) ** 0.5
        return not pool.flags.headline[first], -round(newsworthiness, 9), pool.text.texts[first]

    by_document = groupby(sorted(chosen), key=pool.text.documents.__getitem__)
    passages = sorted((list(passage) for _, passage in by_document), key=opening_rank)
    return [sentence for passage in passages for sentence in passage]


def _notice_set_aside(document: Document) -> None:
    """Say so if much of a document is not prose, as its summary then tells little of it."""
    taken, lengths = roles_taken(document.blocks), Counter[Role]()
    for block in document.blocks:
        lengths[block.role] += count_words(block.text)
    aside = [role for role, _ in lengths.most_common() if role not in taken]
    length = sum(lengths[role] for role in aside)
    if length > max(_NOTICED_WORDS, _NOTICED_SHARE * lengths.total()):
        notice(
            f"{length / lengths.total():.0%} of {document.name} is set aside as {listing(aside)}; "
            "--all-sentences shows each sentence's role",
            kind="set aside",
        )
