"""A document's sentences, each with the role and the speaker of its block."""

from robo_cli.documents.model import Block, Document
from robo_cli.text.sentences import split_sentences


def sentences_of(document: Document, language: str, form: str = "auto") -> list[Block]:
    """Every sentence, whatever its role. A `form` other than `auto` overrides the document's."""
    form = document.form if form == "auto" else form
    return [
        Block(sentence, block.role, block.speaker)
        for block in document.blocks or [Block(document.text)]
        for sentence in split_sentences(block.text, language, form)
    ]
