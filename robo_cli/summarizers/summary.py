"""What summarizing returns."""

from dataclasses import dataclass, field
from typing import NamedTuple


class ScoredSentence(NamedTuple):
    """A sentence of a document, with the score that the method gave it."""

    text: str
    document: str
    index: int  # type: ignore[assignment]  # within its document, from 0
    score: float
    role: str = "body"
    speaker: str | None = None


@dataclass(frozen=True)
class Summary:
    """A summary, as `summarize` returns it. `str` gives its text.

    Attributes:
        text: The summary, a sentence a line, each after the name of any speaker.
        language: The code of the language that the documents were read in, or "und".
        sentences: The sentences of the text, each with its `text`, its `document`, its `index`
            there, its `score`, its `role` and its `speaker`. A user's method gives only text, and
            leaves this empty.
        candidates: Every sentence of the documents, in reading order and in the same form. One
            that is not prose, such as a caption, scores 0.

    Example:
        >>> import robo_cli
        >>> summary = robo_cli.summarize({"log": "The dam held. The dam is old."}, words=3)
        >>> summary.text, summary.sentences[0].document, len(summary.candidates)
        ('The dam held.', 'log', 2)
    """

    text: str
    language: str
    sentences: list[ScoredSentence]
    candidates: list[ScoredSentence] = field(repr=False)

    def __str__(self) -> str:
        return self.text
