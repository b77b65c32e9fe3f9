"""What `check` returns. It is plain data, which pickles and which JSON can hold."""

from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["word", "number", "name", "negation"]


@dataclass(frozen=True)
class Mark:
    """Some words of a summary's sentence that its evidence lacks.

    Attributes:
        text: The words, which are `start:end` of the sentence's text.
        kind: `number`, `name` or `negation`, which change a fact, or else `word`.
        instead: What the best evidence has in their place, if that is plain.
    """

    text: str
    start: int
    end: int
    kind: Kind
    instead: str | None = None


@dataclass(frozen=True)
class Evidence:
    """A sentence of the sources, cited by its document's name and its position there, from 1."""

    document: str
    position: int
    text: str


@dataclass(frozen=True)
class CheckedSentence:
    """One sentence of a summary.

    Attributes:
        score: Its support, or its entailment if a model read the evidence; from 0 to 1.
        support: How much of its wording the evidence holds, from 0 to 1.
        probability: How sure the model is that the evidence implies it; None with no model.
        evidence: Up to four sentences of the sources, the best first.
        lacking: Its words that the evidence lacks, in order.
    """

    text: str
    score: float
    support: float
    probability: float | None
    evidence: tuple[Evidence, ...]
    lacking: tuple[Mark, ...]

    def to_dict(self, threshold: float) -> dict[str, Any]:
        return vars(self) | {
            "evidence": [dict(vars(evidence)) for evidence in self.evidence],
            "lacking": [dict(vars(mark)) for mark in self.lacking],
            "found": self.score >= threshold,
        }


@dataclass(frozen=True)
class Check:
    """A summary, checked against its sources.

    Attributes:
        score: The mean of the sentences' scores.
        metric: `support` or `entailment`.
        threshold: A sentence that scores less is not found.
        language: The code of the language that the texts were read in.
        model: The model and its revision, if one read the evidence.

    Example:
        >>> found = robo_cli.check("Prices rose. Penguins sang.", "Prices rose in May.")
        >>> found.score, [sentence.text for sentence in found.not_found]
        (0.5, ['Penguins sang.'])
    """

    sentences: tuple[CheckedSentence, ...]
    score: float
    metric: str
    threshold: float
    language: str
    model: str | None

    @property
    def not_found(self) -> list[CheckedSentence]:
        """The sentences that score under the threshold."""
        return [sentence for sentence in self.sentences if sentence.score < self.threshold]

    def to_dict(self) -> dict[str, Any]:
        """What `robo check --format json` prints."""
        sentences = [sentence.to_dict(self.threshold) for sentence in self.sentences]
        return vars(self) | {"sentences": sentences}
