"""A document's sentences, each with its role and its speaker."""

from collections.abc import Sequence

from robo_cli.documents.model import Block, Document
from robo_cli.documents.speakers import with_speakers
from robo_cli.text.sentences import split_sentences


def sentences_of(
    document: Document, language: str, form: str = "auto", *, turns: bool = True
) -> list[Block]:
    """Every sentence, whatever its role. A `form` other than `auto` overrides the document's.

    Without `turns`, a "Name:" stays in the sentence that it opens.
    """
    blocks: Sequence[Block] = document.blocks or [Block(document.text)]
    if turns and document.form != "lines":
        blocks = with_speakers(blocks)
    form = document.form if form == "auto" else form
    return [
        Block(sentence, block.role, block.speaker)
        for block in blocks
        for sentence in split_sentences(block.text, language, form)
    ]
