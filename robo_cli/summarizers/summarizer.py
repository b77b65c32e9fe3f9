"""From a cluster to a summary: the one path that `summarize` and every evaluation take."""

from importlib import import_module

import numpy as np

from robo_cli.corpus.model import Cluster
from robo_cli.errors import RoboError
from robo_cli.settings import Settings
from robo_cli.settings.kinds import name_of
from robo_cli.settings.selection import CustomMethod
from robo_cli.summarizers.limits import require_size
from robo_cli.summarizers.pool import Memo, Pool, Selection
from robo_cli.summarizers.resources import ClusterResources, text_key
from robo_cli.summarizers.summary import Sentence, Summary
from robo_cli.text.languages import language_of
from robo_cli.text.prepared import read_sentences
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

    def text(self, settings: Settings) -> str:
        if callable(settings.method):
            return self._call(settings.method, settings)
        pool, selection = self._select(settings)
        texts = selection.texts or pool.text.texts
        return "\n".join(texts[sentence] for sentence in selection.chosen)

    def summarize(self, settings: Settings) -> Summary:
        if callable(settings.method):
            return Summary(self.text(settings), self.language(settings), [], [])
        pool, selection = self._select(settings)
        texts = selection.texts or pool.text.texts
        names = [self.cluster.documents[number].name for number in pool.text.documents.tolist()]
        positions, scores = pool.text.positions.tolist(), selection.scores.tolist()
        candidates = list(map(Sentence, texts, names, positions, scores))
        sentences = [candidates[sentence] for sentence in selection.chosen]
        text = "\n".join(sentence.text for sentence in sentences)
        return Summary(text, pool.text.language, sentences, candidates)

    def language(self, settings: Settings) -> str:
        setting = settings.language
        return self.memo("language", setting, lambda: cluster_language(self.cluster, setting))

    def pool(self, settings: Settings) -> Pool:
        return self.memo("pool", text_key(settings), lambda: self._build_pool(settings))

    def _call(self, function: CustomMethod, settings: Settings) -> str:
        culprit = f"method {name_of(function)}, on {self.cluster.id},"
        text = call(function, culprit, self.cluster.texts, settings.words or 100)
        if not isinstance(text, str):
            raise RoboError(f"{culprit} returned {type(text).__name__} instead of a string")
        return text

    def _select(self, settings: Settings) -> tuple[Pool, Selection]:
        size = settings.method, settings.key("reading")
        self.memo(
            "size", size, lambda: require_size(self.cluster, self.language(settings), settings)
        )
        pool = self.pool(settings)
        if pool.lengths.min() > settings.word_budget:
            raise RoboError(
                f"no sentence of {self.cluster.id} fits {settings.word_budget} words: "
                f"the shortest has {pool.lengths.min()}. Raise --words or, if each line is a "
                "sentence, give --sentences lines"
            )
        selection = import_module(f"robo_cli.summarizers.{settings.method}").select(pool, settings)
        if settings.order == "reading":
            selection = selection._replace(chosen=sorted(selection.chosen))
        return pool, selection

    def _build_pool(self, settings: Settings) -> Pool:
        reading = self.language(settings), settings.sentences
        read = self.memo("read", reading, lambda: read_sentences(self.cluster.documents, *reading))
        text = read.with_terms(settings, self.resources.corpus_idf.get(text_key(settings)))
        if not text.terms.lengths.any():
            remedy = "; try --stop-words keep" if text.words.lengths.any() else ""
            raise RoboError(f"no sentence was found in {self.cluster.id}{remedy}")
        candidates = text.take(np.flatnonzero(text.terms.lengths))
        return Pool(self.cluster, candidates, self.resources, self.threads)
