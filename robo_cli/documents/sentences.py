"""A document's sentences, each with its role and its speaker."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from robo_cli.documents.model import PROSE, Block, Document
from robo_cli.documents.subtitles import with_turns
from robo_cli.text.punctuation import is_mostly_names
from robo_cli.text.sentence_flags import opening_length
from robo_cli.text.sentences import split_sentences

_BRACKETED_PARAGRAPH = re.compile(r"^[^\S\n]*(\[[^\[\]]+\])[^\S\n]*$", re.MULTILINE)
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)*\.\s|\d+(?:\.\d+)+\s")
_MAX_HEADING_LENGTH = 8  # words


def sentences_of(
    document: Document, language: str, form: str = "auto", *, find_roles: bool = True
) -> list[Block]:
    """Every sentence, whatever its role. A `form` other than `auto` overrides the document's.

    With `find_roles`, the speakers, notes and headings that have no markup are labelled too.
    """
    blocks: Sequence[Block] = document.blocks or [Block(document.text)]
    find_roles = find_roles and document.form != "lines"
    if find_roles:
        blocks = [part for block in with_turns(blocks) for part in _with_notes(block)]
    form = document.form if form == "auto" else form
    sentences = [
        Block(sentence, block.role, block.speaker)
        for block in blocks
        for sentence in split_sentences(block.text, language, form)
    ]
    for number, (sentence, following) in enumerate(pairwise(sentences if find_roles else ())):
        if sentence.text[0].isdigit() and _is_numbered_heading(sentence, following):
            sentences[number] = sentence._replace(role="heading")
    return sentences


def opening_of(sentences: Sequence[Block]) -> list[int]:
    """The numbers of the sentences of prose with which a document opens."""
    prose = [number for number, sentence in enumerate(sentences) if sentence.role in PROSE]
    return prose[: opening_length([sentences[number].text for number in prose])]


def _with_notes(block: Block) -> Iterator[Block]:
    """A paragraph in square brackets is an editor's note."""
    if block.role != "body" or "[" not in block.text:
        yield block
        return
    for number, text in enumerate(_BRACKETED_PARAGRAPH.split(block.text)):
        yield block._replace(text=text, role="note" if number % 2 else "body")


def _is_numbered_heading(sentence: Block, following: Block) -> bool:
    """An item of a list is in lower case, or has another item under it."""
    if sentence.role != "body" or not _SECTION_NUMBER.match(sentence.text):
        return False
    is_title = len(sentence.text.split()) <= _MAX_HEADING_LENGTH and is_mostly_names(sentence.text)
    return is_title and not re.match(r"\d+[.)]\s", following.text)
