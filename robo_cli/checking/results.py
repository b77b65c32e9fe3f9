"""What `check` returns. It is plain data, which can be pickled or written as JSON."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from robo_cli.documents.model import Role

MarkKind = Literal["word", "number", "name", "negation"]
Verdict = Literal["unsupported", "unsure", "supported", "skipped"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # the worst first


class Difference(NamedTuple):
    kind: MarkKind
    instead: str | None = None


# By word of a claim. None is for a word that the evidence only spells in another way.
Differences = dict[int, Difference | None]


@dataclass(frozen=True)
class Mark:
    """Some words of a sentence that its evidence lacks, or of the evidence that it leaves out.

    Attributes:
        text: The words, which are `start:end` of the sentence's text.
        kind: `number`, `name` or `negation`, which change a fact, or else `word`.
        instead: What the best evidence has in their place, if that is plain.
    """

    text: str
    start: int
    end: int
    kind: MarkKind
    instead: str | None = None


@dataclass(frozen=True)
class Evidence:
    """A sentence of the sources, cited by its document's name and its position there, from 1.

    Attributes:
        role: Its part in the document, such as `body`, `heading`, `caption` or `table`.
        speaker: Who said it, in a transcript.
        omitted: Its words that the claim leaves out, in order.
    """

    document: str
    position: int
    text: str
    role: Role = "body"
    speaker: str | None = None
    omitted: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class CheckedSentence:
    """One sentence of a summary.

    Attributes:
        verdict: `supported`, `unsure` or `unsupported`; or `skipped`, if it claims nothing.
        score: Its support, or its entailment if a checker read the evidence; from 0 to 1.
        support: How much of its wording the evidence holds, from 0 to 1.
        probability: How sure the checker is that the evidence supports it; None without one.
        evidence: Up to four sentences of the sources, the best first.
        lacking: Its words that the evidence lacks, in order.
    """

    text: str
    verdict: Verdict
    score: float
    support: float
    probability: float | None
    evidence: tuple[Evidence, ...]
    lacking: tuple[Mark, ...]

    def to_dict(self, threshold: float) -> dict[str, Any]:
        evidence = [vars(one) | {"omitted": _as_dicts(one.omitted)} for one in self.evidence]
        listed = {"evidence": evidence, "lacking": _as_dicts(self.lacking)}
        return vars(self) | listed | {"found": self.score >= threshold}


def _as_dicts(marks: Iterable[Mark]) -> list[dict[str, Any]]:
    return [dict(vars(mark)) for mark in marks]


@dataclass(frozen=True)
class Check:
    """A summary, checked against its sources.

    Attributes:
        score: The mean score of the sentences that are not skipped.
        metric: `support` or `entailment`.
        threshold: A sentence that scores less is not found.
        language: The code of the language that the texts were read in.
        model: The model and its revision, or the function, if one read the evidence.
        id, system: Those of its row, if it came from a table.

    Example:
        >>> found = robo_cli.check("Prices rose. Penguins sang.", "Prices rose in May.")
        >>> found.verdict, found.score, [sentence.text for sentence in found.not_found]
        ('unsupported', 0.45, ['Penguins sang.'])
    """

    sentences: tuple[CheckedSentence, ...]
    score: float
    metric: str
    threshold: float
    language: str
    model: str | None
    id: str | None = None
    system: str | None = None

    @property
    def verdict(self) -> Verdict:
        """The worst of its claims' verdicts. A summary that claims nothing is `unsupported`."""
        verdicts = (s.verdict for s in self.sentences if s.verdict != "skipped")
        return min(verdicts, key=VERDICTS.index, default="unsupported")

    @property
    def claims_nothing(self) -> bool:
        """Whether it is empty, or all of its sentences were skipped."""
        return all(sentence.verdict == "skipped" for sentence in self.sentences)

    @property
    def title(self) -> str:
        """Its row's id and system, or nothing."""
        return ", ".join(filter(None, (self.id, self.system)))

    @property
    def not_found(self) -> list[CheckedSentence]:
        """The sentences that score under the threshold."""
        return [sentence for sentence in self.sentences if sentence.score < self.threshold]

    def to_dict(self) -> dict[str, Any]:
        """What `robo check --format json` prints."""
        sentences = [sentence.to_dict(self.threshold) for sentence in self.sentences]
        row = {} if self.id is None else {"id": self.id, "system": self.system}
        rest = {key: value for key, value in vars(self).items() if key not in ("id", "system")}
        return row | {"verdict": self.verdict} | rest | {"sentences": sentences}


def tally(verdicts: Iterable[Verdict]) -> str:
    """Count the verdicts, as in "1 unsupported, 3 supported"."""
    counts = Counter(verdicts)
    return ", ".join(f"{counts[name]} {name}" for name in VERDICTS if counts[name]) or "no sentence"
