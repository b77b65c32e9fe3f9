"""What decides a score: checksums of the text, and the line that names everything else."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from robo_cli import __version__
from robo_cli._kernel.strings import checksums
from robo_cli.documents.model import Document
from robo_cli.inputs.model import Cluster
from robo_cli.metrics.base import Metric
from robo_cli.settings import Settings

# By metric, the parts of the signature that decide it. Scores compare if theirs are equal.
Scoring = dict[str, dict[str, str]]


class CorpusStamp(NamedTuple):
    name: str
    split: str
    checksum: str  # of everything in the split


def text_checksum(cluster: str, texts: Iterable[str]) -> int:
    """The checksum of some of a cluster's texts, whatever their order and their last line ends."""
    return checksums([cluster], [texts])[0]


def source_checksum(cluster: Cluster) -> int:
    """The checksum of what a summary is made from, and 0 if the cluster holds only references."""
    if not cluster.documents:
        return 0

    def content(documents: Iterable[Document]) -> list[tuple[str, str]]:
        return [(document.whole_text.rstrip(), document.form) for document in documents]

    content_parts = content(cluster.documents), content(cluster.known), cluster.query, cluster.words
    return text_checksum(cluster.id, [ascii(content_parts)])


def combined(parts: Sequence[ArrayLike]) -> str:
    """One checksum from those of the clusters, which come in parts and in any order."""
    all_parts = np.concatenate([np.asarray(part, "<u4") for part in parts])
    return hashlib.sha256(np.sort(all_parts).tobytes()).hexdigest()


def checksum_of(tables: Iterable[ArrayLike]) -> str:
    """A short checksum of some scores."""
    return hashlib.sha256(np.array(list(tables), "<f8").tobytes()).hexdigest()[:8]


def scoring_of(
    metric: Metric, settings: Settings, inputs: Mapping[str, str], languages: Iterable[str]
) -> dict[str, str]:
    """A metric's parts. `inputs` has the checksums of the references and of the sources."""
    parts = {name: inputs[name][:8] for name in metric.reads} | metric.signature(settings)
    if metric.uses_language(settings):
        parts["language"] = "+".join(sorted(languages))
    return parts


def signature(corpus: CorpusStamp, scoring: Scoring) -> str:
    parts = {"corpus": f"{corpus.name}@{corpus.checksum[:8]}", "split": corpus.split}
    for metric, own in scoring.items():
        for name, value in own.items():
            # Under --rouge-like, ROUGE may find sentences otherwise than the other metrics do.
            if parts.setdefault(name, value) != value:
                parts[f"{metric}-{name}"] = value
    parts["robo"] = __version__
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def signature_for(line: str, scoring: Scoring, metrics: Iterable[str]) -> str:
    """A signature without the parts that only decide other metrics."""
    needed = {name for metric in metrics for name in scoring[metric]}
    needless = {name for parts in scoring.values() for name in parts} - needed
    return "|".join(part for part in line.split("|") if part.partition(":")[0] not in needless)


def merge_signatures(first: str, second: str) -> str:
    """The first signature, with the parts that only the second has."""
    names = {part.partition(":")[0] for part in first.split("|")}
    added = (part for part in second.split("|") if part.partition(":")[0] not in names)
    return "|".join([first, *added])


def differences(first: Mapping[str, str], second: Mapping[str, str]) -> list[str]:
    """Where two systems' parts for one metric disagree."""
    return [
        f"{name} {first.get(name, 'none')} against {second.get(name, 'none')}"
        for name in {**first, **second}
        if first.get(name) != second.get(name)
    ]


def budget_of(budgets: Collection[str | None], max_sentences: int | None) -> str | None:
    """A system's word budgets, written so that equal ones read the same. None is no budget."""
    if None in budgets:
        return None
    words = f"{' or '.join(sorted(map(str, budgets)))} words"
    return f"{words}, {max_sentences} sentences" if max_sentences else words
