"""What every reader produces. Reading labels a document's parts, and each job takes some."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Role = Literal[
    "body",
    "heading",
    "list item",
    "caption",
    "table",
    "code",
    "note",
    "aside",
    "navigation",
    "running head",
    "bibliography",
    "front matter",
    "back matter",
    "signature",
]
PROSE: frozenset[Role] = frozenset(("body", "heading", "list item"))


class Block(NamedTuple):
    """A paragraph, or one of its sentences, with the part that it plays and who said it."""

    text: str
    role: Role = "body"
    speaker: str | None = None

    @property
    def attributed(self) -> str:
        """The text, after the name of any speaker."""
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def is_paper(blocks: Sequence[Block]) -> bool:
    return any(block.role == "bibliography" for block in blocks)


class Document(NamedTuple):
    """One text, and the name that it is cited by.

    Attributes:
        name: A file's path, a row's id, or any label.
        text: The prose, without markup. It is what a summary is drawn from.
        form: `prose` for paragraphs, `lines` for a sentence a line, or `auto` to tell them apart.
        blocks: Every part of a file that has markup, in order. Plain text has none.

    Example:
        >>> notes = Document("notes", "The ferry will stop in March.")
        >>> robo_cli.summarize([notes], language="en").sentences[0].document
        'notes'
    """

    name: str
    text: str
    form: str = "auto"
    blocks: tuple[Block, ...] = ()

    @property
    def whole_text(self) -> str:
        """The text of every block. A summary or a reference is scored and checked as this."""
        return "\n\n".join(block.attributed for block in self.blocks) or self.text
