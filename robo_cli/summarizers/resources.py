"""What summarizing reads beside a cluster: idf over the whole corpus, and word vectors."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from robo_cli.inputs.model import Cluster
from robo_cli.measures.vectors import Embed, FixedVectors, fingerprint, open_vectors
from robo_cli.settings import Settings
from robo_cli.text.prepared import prepare
from robo_cli.text.weights import Idf, idf


def text_key(settings: Settings) -> object:
    """Equal for settings that prepare a cluster's text alike."""
    return settings.key("reading", "terms")


@dataclass(frozen=True)
class ClusterResources:
    """One cluster's share of the resources, small enough to send to another machine."""

    corpus_idf: Mapping[object, Idf] = field(default_factory=dict)  # by `text_key`
    vectors: Mapping[str, Embed] = field(default_factory=dict)  # by source


class Resources:
    """The resources that these settings need. `every_cluster` reads all the corpus's splits."""

    def __init__(
        self, all_settings: Sequence[Settings], every_cluster: Callable[[], Iterable[Cluster]]
    ) -> None:
        named = (settings.vectors for settings in all_settings if settings.vectors)
        self.vector_sources = list(dict.fromkeys(named))
        self.settings_by_text = {
            text_key(settings): settings
            for settings in all_settings
            if settings.vectors or settings.idf == "corpus"
        }
        self.corpus_idf = {
            key: idf(terms for cluster in every_cluster() for terms in _terms(cluster, settings))
            for key, settings in self.settings_by_text.items()
            if settings.idf == "corpus"
        }

    def fingerprint(self) -> list[str]:
        """Checksums of the idf tables and vector files, which the settings only refer to."""
        tables = (json.dumps(weights, sort_keys=True) for weights in self.corpus_idf.values())
        counted = [hashlib.sha256(table.encode()).hexdigest() for table in tables]
        return counted + [fingerprint(source) for source in self.vector_sources]

    def of(self, cluster: Cluster) -> ClusterResources:
        corpus_idf, words = {}, set[str]()
        for key, settings in self.settings_by_text.items():
            text = prepare(cluster.documents, settings)
            words.update(text.words.vocabulary)
            if key in self.corpus_idf:
                weights = self.corpus_idf[key]
                used = {term: weights[term] for term in text.terms.vocabulary}
                corpus_idf[key] = weights.with_entries(used)
        vectors = {s: FixedVectors(open_vectors(s), sorted(words)) for s in self.vector_sources}
        return ClusterResources(corpus_idf, vectors)


def _terms(cluster: Cluster, settings: Settings) -> list[list[str]]:
    """The terms of each document that has a sentence."""
    text = prepare(cluster.documents, settings)
    documents = defaultdict[int, list[str]](list)
    for document, terms in zip(text.documents.tolist(), text.terms.to_lists(), strict=True):
        documents[document] += terms
    return list(documents.values())
