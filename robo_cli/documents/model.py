"""What every reader produces."""

from typing import NamedTuple


class Document(NamedTuple):
    """One text, and the name that it is cited by.

    Attributes:
        name: A file's path, a row's id, or any label.
        text: The words, without markup.
        form: `prose` for paragraphs, `lines` for a sentence a line, or `auto` to tell them apart.

    Example:
        >>> notes = Document("notes", "The ferry will stop in March.")
        >>> robo_cli.summarize([notes], language="en").sentences[0].document
        'notes'
    """

    name: str
    text: str
    form: str = "auto"
