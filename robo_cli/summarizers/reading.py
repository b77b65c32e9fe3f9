"""Splits a cluster into the sentences that a summary can be made of, and flags them."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from robo_cli.documents.model import Block, Document
from robo_cli.documents.prose import roles_taken, without_citation_marks
from robo_cli.documents.sentences import opening_of, sentences_of
from robo_cli.errors import RoboError
from robo_cli.inputs.model import Cluster
from robo_cli.text.languages import function_words
from robo_cli.text.lexicon import lexicon
from robo_cli.text.prepared import Ints, Mask, PreparedText, from_sentences
from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.sentence_flags import (
    SentenceFlags,
    flag_sentences,
    without_dateline,
)
from robo_cli.text.words import words

_MIN_INFORMATIVE_WORDS = 2  # words of a spoken sentence, other than stop words and courtesies
_MAX_MYTH_SENTENCES = 3
_MAX_LABEL_LENGTH = 30  # characters


class ClusterSentences(NamedTuple):
    documents: list[list[Block]]  # every sentence of each document, whatever its role
    text: PreparedText  # the sentences that are prose and have a word
    sentences: list[Block]  # the same sentences, with their roles and speakers
    indices: Ints  # of each of them, among all the sentences of `documents`
    flags: SentenceFlags  # With `--candidates all`, no sentence is flagged.


def read_cluster(cluster: Cluster, language: str, form: str, standalone: bool) -> ClusterSentences:
    documents = [quoted_sentences(d, language, form, standalone) for d in cluster.documents]
    prose, is_prose = [], []
    for document in documents:
        roles = roles_taken(document)
        prose.append([sentence.text for sentence in document if sentence.role in roles])
        is_prose += [sentence.role in roles for sentence in document]
    text = from_sentences(prose, language)
    with_words = np.flatnonzero(text.words.lengths)
    if not len(with_words):
        raise RoboError(f"no sentence was found in {cluster.id}")
    text = text.take(with_words)
    indices = np.flatnonzero(is_prose)[with_words]
    every = [sentence for document in documents for sentence in document]
    sentences = [every[index] for index in indices.tolist()]
    nothing = np.zeros(len(text), bool)
    flags = _flags_of(text, sentences) if standalone else SentenceFlags(*[nothing] * 4)
    return ClusterSentences(documents, text, sentences, indices, flags)


def quoted_sentences(document: Document, language: str, form: str, standalone: bool) -> list[Block]:
    """Every sentence of a document, without citation marks.

    With `standalone`, speakers are found and datelines are removed.
    """
    unmarked = document._replace(blocks=tuple(without_citation_marks(document.blocks)))
    sentences = sentences_of(unmarked, language, form, find_roles=standalone)
    if not standalone:
        return sentences
    for number in opening_of(sentences):
        text, role, speaker = sentences[number]
        sentences[number] = Block(without_dateline(text), role, speaker)
    return sentences


def _flags_of(text: PreparedText, sentences: list[Block]) -> SentenceFlags:
    is_spoken = np.array([sentence.speaker is not None for sentence in sentences])
    is_heading = np.array([sentence.role == "heading" for sentence in sentences])
    is_numbered = np.array([sentence.text[0].isdigit() for sentence in sentences])
    excluded = is_heading & ((text.positions > 0) | is_numbered)
    if is_spoken.any():
        excluded |= is_spoken & _is_pleasantry(text, sentences)
    for number, sentence in enumerate(sentences):
        if len(sentence.text) <= _MAX_LABEL_LENGTH and not ends_sentence(sentence.text):
            excluded[list(_under_myth_label(text, number))] = True
    return flag_sentences(text, excluded, is_spoken)


def _is_pleasantry(text: PreparedText, sentences: list[Block]) -> Mask:
    """Whether each sentence says next to nothing, as "Okay, thank you, Ann." does."""
    names = words(" ".join({sentence.speaker or "" for sentence in sentences}))
    uninformative = function_words(text.language) | lexicon(text.language).courtesies | set(names)
    return text.words.count_by_sentence(~text.words.is_in(uninformative)) < _MIN_INFORMATIVE_WORDS


def _under_myth_label(text: PreparedText, label: int) -> Iterable[int]:
    """The sentences under a label such as "Claim" or "Myth", which the writer does not assert."""
    named = set(filter(str.isalpha, words(text.texts[label]))) - function_words(text.language)
    if not (named and named <= lexicon(text.language).myth_labels):
        return ()
    end_of_document = np.searchsorted(text.documents, text.documents[label], "right")
    under = range(label + 1, end_of_document)[:_MAX_MYTH_SENTENCES]
    return takewhile(lambda number: ends_sentence(text.texts[number]), under)
