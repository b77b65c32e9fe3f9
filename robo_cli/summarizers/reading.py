"""The sentences of a cluster that a summary can be made of, and what their setting says of them."""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from robo_cli.documents.model import PROSE, Block, Document
from robo_cli.documents.prose import roles_taken, without_marks
from robo_cli.documents.sentences import sentences_of
from robo_cli.errors import RoboError
from robo_cli.inputs.model import Cluster
from robo_cli.text.languages import function_words
from robo_cli.text.lexicon import lexicon
from robo_cli.text.marks import ends_sentence
from robo_cli.text.prepared import Ints, Mask, Prepared, from_sentences
from robo_cli.text.standalone import DATELINE_WITHIN, Standing, standing, without_dateline
from robo_cli.text.words import words

_FEWEST_TELLING = 2  # words of a spoken sentence, other than stop words and courtesies
_LONGEST_CLAIM = 3  # sentences
_LONGEST_LABEL = 30  # characters


class Reading(NamedTuple):
    documents: list[list[Block]]  # every sentence of each, whatever its role
    text: Prepared  # those that are prose and have a word
    sentences: list[Block]  # the same, with their roles and speakers
    places: Ints  # of each, among all the sentences of all the documents
    standing: Standing  # With `--candidates all`, every sentence stands alone.


def read_cluster(cluster: Cluster, language: str, form: str, standalone: bool) -> Reading:
    documents = [quoted_sentences(d, language, form, standalone) for d in cluster.documents]
    prose, is_prose = [], []
    for document in documents:
        roles = roles_taken(document)
        prose.append([sentence.text for sentence in document if sentence.role in roles])
        is_prose += [sentence.role in roles for sentence in document]
    text = from_sentences(prose, language)
    worded = np.flatnonzero(text.words.lengths)
    if not len(worded):
        raise RoboError(f"no sentence was found in {cluster.id}")
    text = text.take(worded)
    places = np.flatnonzero(is_prose)[worded]
    every = [sentence for document in documents for sentence in document]
    sentences = [every[place] for place in places.tolist()]
    nothing = np.zeros(len(text), bool)
    judged = _judged(text, sentences) if standalone else Standing(nothing, nothing, nothing)
    return Reading(documents, text, sentences, places, judged)


def quoted_sentences(document: Document, language: str, form: str, standalone: bool) -> list[Block]:
    """Every sentence of a document, without the marks that cite.

    A `standalone` one also has its speaker and no dateline.
    """
    unmarked = document._replace(blocks=tuple(without_marks(document.blocks)))
    sentences = sentences_of(unmarked, language, form, find_roles=standalone)
    if not standalone:
        return sentences
    prose = (number for number, sentence in enumerate(sentences) if sentence.role in PROSE)
    for number in islice(prose, DATELINE_WITHIN):
        text, role, speaker = sentences[number]
        sentences[number] = Block(without_dateline(text), role, speaker)
    return sentences


def _judged(text: Prepared, sentences: list[Block]) -> Standing:
    is_spoken = np.array([sentence.speaker is not None for sentence in sentences])
    is_heading = np.array([sentence.role == "heading" for sentence in sentences])
    is_numbered = np.array([sentence.text[0].isdigit() for sentence in sentences])
    unfit = is_heading & ((text.positions > 0) | is_numbered)
    if is_spoken.any():
        unfit |= is_spoken & _is_pleasantry(text, sentences)
    for number, sentence in enumerate(sentences):
        if len(sentence.text) <= _LONGEST_LABEL and not ends_sentence(sentence.text):
            unfit[list(_disowned(text, number))] = True
    return standing(text, unfit, is_spoken)


def _is_pleasantry(text: Prepared, sentences: list[Block]) -> Mask:
    """Whether each sentence says next to nothing, as "Okay, thank you, Ann." does."""
    names = words(" ".join({sentence.speaker or "" for sentence in sentences}))
    idle = function_words(text.language) | lexicon(text.language).courtesies | set(names)
    is_telling = np.array([word not in idle for word in text.words.vocabulary])[text.words.ids]
    return np.bincount(text.words.owners[is_telling], minlength=len(text)) < _FEWEST_TELLING


def _following(text: Prepared, number: int) -> range:
    """The rest of a sentence's document."""
    return range(number + 1, np.searchsorted(text.documents, text.documents[number], "right"))


def _disowned(text: Prepared, label: int) -> Iterable[int]:
    """The sentences under a label such as "Claim" or "Myth", which the writer does not assert."""
    named = set(filter(str.isalpha, words(text.texts[label]))) - function_words(text.language)
    if not (named and named <= lexicon(text.language).disowning):
        return ()
    under = _following(text, label)[:_LONGEST_CLAIM]
    return takewhile(lambda number: ends_sentence(text.texts[number]), under)
