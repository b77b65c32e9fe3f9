"""From a cluster to a summary: the one path that `summarize` and every evaluation take."""

from dataclasses import replace
from importlib import import_module

import numpy as np

from robo_cli.corpus.model import Cluster
from robo_cli.errors import RoboError
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import CustomMethod
from robo_cli.summarizers import candidates_of
from robo_cli.summarizers.budget import word_budget
from robo_cli.summarizers.limits import most_sentences, require_size
from robo_cli.summarizers.order import in_order
from robo_cli.summarizers.pool import Memo, Pool, Selection
from robo_cli.summarizers.resources import ClusterResources, text_key
from robo_cli.summarizers.summary import Sentence, Summary
from robo_cli.text.languages import language_of
from robo_cli.text.prepared import Prepared, from_sentences, split
from robo_cli.text.standalone import Standing, standing, without_dateline
from robo_cli.user_code import call


def cluster_language(cluster: Cluster, setting: str) -> str:
    return language_of(cluster.texts or sorted(cluster.references), setting)


class Summarizer:
    """Summarizes one cluster under any number of settings, sharing what they have in common."""

    def __init__(
        self, cluster: Cluster, resources: ClusterResources | None = None, threads: int = 1
    ) -> None:
        self.cluster, self.resources = cluster, resources or ClusterResources()
        self.threads, self.memo = threads, Memo()
        self.own_texts: dict[tuple[int, float], str] = {}  # by function and budget

    def text(self, settings: Settings) -> str:
        if callable(settings.method):
            return self._call(settings.method, settings)
        pool, selection = self._select(settings)
        return "\n".join(pool.text.texts[sentence] for sentence in selection.chosen)

    def summarize(self, settings: Settings) -> Summary:
        if callable(settings.method):
            return Summary(self.text(settings), self.language(settings), [], [])
        pool, selection = self._select(settings)
        names = [self.cluster.documents[number].name for number in pool.text.documents.tolist()]
        positions, scores = pool.text.positions.tolist(), selection.scores.tolist()
        candidates = list(map(Sentence, pool.text.texts, names, positions, scores))
        sentences = [candidates[sentence] for sentence in selection.chosen]
        text = "\n".join(sentence.text for sentence in sentences)
        return Summary(text, pool.text.language, sentences, candidates)

    def language(self, settings: Settings) -> str:
        setting = settings.language
        return self.memo("language", setting, lambda: cluster_language(self.cluster, setting))

    def pool(self, settings: Settings) -> Pool:
        key = text_key(settings), candidates_of(settings) != "all"
        return self.memo("pool", key, lambda: self._build_pool(settings))

    def _call(self, function: CustomMethod, settings: Settings) -> str:
        """It may be slow or random, so points that differ only in what it ignores share a call."""
        culprit = f"method {name_of(function)}, on {self.cluster.id},"
        words = word_budget(self.cluster, replace(settings, max_sentences=None))
        if (key := (id(function), words)) not in self.own_texts:
            text = call(function, culprit, self.cluster.texts, words)
            if not isinstance(text, str):
                raise RoboError(f"{culprit} returned {type(text).__name__} instead of a string")
            self.own_texts[key] = text
        return self.own_texts[key]

    def _select(self, settings: Settings) -> tuple[Pool, Selection]:
        language = self.language(settings)
        size = most_sentences(settings), settings.key("reading")
        self.memo("size", size, lambda: require_size(self.cluster, language, settings))
        pool = self.pool(settings)
        selection = import_module(f"robo_cli.summarizers.methods.{settings.method}").select(
            pool, settings
        )
        return pool, selection._replace(chosen=in_order(pool, selection.chosen, settings))

    def _build_pool(self, settings: Settings) -> Pool:
        reading = self.language(settings), settings.sentences, candidates_of(settings) != "all"
        read, judged = self.memo("read", reading, lambda: self._read(*reading))
        text = read.with_terms(settings, self.resources.corpus_idf.get(text_key(settings)))
        return Pool(self.cluster, text, judged, self.resources, self.threads)

    def _read(self, language: str, form: str, standalone: bool) -> tuple[Prepared, Standing]:
        """The sentences that have a word, and how each stands."""
        documents = [split(document, language, form) for document in self.cluster.documents]
        if standalone:
            documents = [
                list(map(without_dateline, found, range(len(found)))) for found in documents
            ]
        text = from_sentences(documents, language)
        worded = np.flatnonzero(text.words.lengths)
        if not len(worded):
            raise RoboError(f"no sentence was found in {self.cluster.id}")
        text, nothing = text.take(worded), np.zeros(len(worded), bool)
        return text, standing(text) if standalone else Standing(nothing, nothing, nothing)
