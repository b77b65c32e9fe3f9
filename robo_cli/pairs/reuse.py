"""Matching sentences in documents, with the places that they come from."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from robo_cli.corpus.model import Document
from robo_cli.errors import RoboError
from robo_cli.measures.scorers import require_use_of_vectors
from robo_cli.measures.vectors import embed_terms
from robo_cli.pairs.matching import best_matches
from robo_cli.settings import Settings
from robo_cli.text.prepared import prepare


class Passage(NamedTuple):
    file: str
    position: int  # among its file's sentences, from 1
    text: str


def match_documents(
    sides: Mapping[str, Sequence[Document]],
    settings: Settings,
    threshold: float,
    top: int | None,
    workers: int,
) -> list[tuple[Passage, Passage, float]]:
    """`sides` has the documents of one path or of two, by path."""
    require_use_of_vectors([settings])
    groups = _apart(*sides.values()) if len(sides) > 1 else list(sides.values())
    documents = [document for group in groups for document in group]
    text = prepare(documents, settings)
    terms, weights = text.terms.spelled(), text.term_weights()
    split = int(text.documents.searchsorted(len(groups[0])))
    for path, found_there in zip(sides, (terms[:split], terms[split:]), strict=False):
        if not any(found_there):
            raise RoboError(f"no sentence was found in {path}")
    embed = embed_terms(settings, [text.words.vocabulary], text.language)
    offset = split if len(groups) > 1 else None
    found = best_matches(terms, offset, weights, settings, threshold, top, workers, embed)

    def passage(number: int) -> Passage:
        name = documents[text.documents[number]].name
        return Passage(name, int(text.positions[number]) + 1, text.texts[number])

    return [
        (passage(query), passage((offset or 0) + choice), score) for query, choice, score in found
    ]


def _apart(*groups: Sequence[Document]) -> list[Sequence[Document]]:
    """A file inside the folder that it is checked against would only match itself."""
    smaller = min(groups, key=len)
    own = {Path(document.name).resolve() for document in smaller}
    return [
        g if g is smaller else [d for d in g if Path(d.name).resolve() not in own] for g in groups
    ]
