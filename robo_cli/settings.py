"""Every setting, once: name, type, range, default and help.

The command line, configs, results and Python keywords all read this table. A name is written
`stop-words` in the first three and `stop_words` in Python, where `lambda` is `lambda_`.
"""

import codecs
import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, look_up, unknown

CustomMeasure = Callable[[Sequence[Any], Sequence[Any]], float]

METRICS = ("rouge1", "rouge2", "rouge3", "rouge4", "rougeSU4", "rougeL", "rougeLsum")
STATISTICS = ("recall", "precision", "f1")


class Kind(NamedTuple):
    """What a setting takes. `parse` accepts the value itself, or the text that a user typed."""

    metavar: str
    parse: Callable[[Any], Any]
    choices: tuple[str, ...] = ()
    decimal: bool = False


def number(low: float, high: float = math.inf, *, whole: bool = False) -> Kind:
    span = f"from {low:g} to {high:g}" if high < math.inf else f"of at least {low:g}"
    wanted = f"a {'whole' if whole else 'finite'} number {span}"

    def parse(given: Any) -> float:
        if isinstance(given, str) and "," in given:
            how = "in digits alone" if whole else "with a point for decimals"
            raise RoboError(f"{given!r} has a comma; write {wanted}, {how}")
        try:
            value = math.nan if isinstance(given, bool) else float(given)
        except (TypeError, ValueError, OverflowError):
            value = math.nan
        if not (low <= value <= high and value < math.inf) or (whole and value % 1):
            raise RoboError(f"must be {wanted}, not {given!r}")
        return int(value) if whole else value + 0.0

    return Kind("N" if whole else "X", parse, decimal=not whole)


def choice(*choices: str) -> Kind:
    by_folded = {_squeezed(name): name for name in choices}

    def parse(given: Any) -> str:
        if _squeezed(str(given)) not in by_folded:
            raise unknown("value", given, choices)
        return by_folded[_squeezed(str(given))]

    return Kind("|".join(choices), parse, choices)


def _squeezed(name: str) -> str:
    return name.strip().lower().replace("-", "").replace("_", "")


def _switch(given: Any) -> bool:
    answers = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    return look_up("value", str(given).strip().lower(), answers)


def _name(given: Any) -> Any:
    return given if callable(given) else str(given).strip().lower().replace("_", "-")


def _text(given: Any) -> str:
    if not isinstance(given, str | os.PathLike) or not str(given).strip():
        raise RoboError(f"must be some text, not {given!r}")
    return str(given).strip()


def _encoding(given: Any) -> str:
    try:
        "".encode(given)
    except (LookupError, TypeError, ValueError):
        raise RoboError(f"unknown encoding {given!r}; try utf-8, cp1252 or utf-16") from None
    return codecs.lookup(given).name


def _metrics(given: Any) -> tuple[str, ...]:
    names = given.split(",") if isinstance(given, str) else list(given)
    if not names:
        raise RoboError("name at least one metric")
    chosen = set(map(choice(*METRICS, "all").parse, names))
    return tuple(metric for metric in METRICS if chosen & {metric, "all"})


SWITCH = Kind("", _switch)
NAME = Kind("NAME", _name)  # checked by the table that holds the names
COUNT = number(1, whole=True)
FRACTION = number(0, 1)

# For pairs of sentences every word counts as it is written: "not" matters.
PAIR_DEFAULTS = {"stop-words": "keep", "stem": False}
THRESHOLD = 0.8

READING = ("encoding", "sentences", "language")
SCORING = ("metric", "rouge-tokens", "rouge-stem", "pooling", "limit-words")


def _setting(default: Any, kind: Kind, help: str) -> Any:
    return field(default=default, metadata={"kind": kind, "help": help})


@dataclass(frozen=True, kw_only=True)
class Settings:
    # Reading
    encoding: str | None = _setting(
        None, Kind("NAME", _encoding), "Encoding of the files; detected if not given."
    )
    sentences: str = _setting(
        "auto", choice("auto", "prose", "lines"), "Split text as prose, or take a line a sentence."
    )
    language: str = _setting("auto", NAME, "A code or a name, such as fr or French; or none.")
    split: str | None = _setting(
        None,
        choice("dev", "test", "all", "update", "update-dev"),
        "Clusters to use; test if not given, or all if the corpus has no splits.",
    )
    # Words and weights
    stop_words: str = _setting("drop", choice("keep", "drop"), "What to do with stop words.")
    stem: bool = _setting(True, SWITCH, "Reduce words to their stems.")
    idf: str = _setting(
        "sentences", choice("sentences", "documents", "corpus", "none"), "What idf counts over."
    )
    # Comparing sentences
    measure: str | CustomMeasure = _setting("robo", NAME, "Similarity between sentences.")
    k: float = _setting(1.5, number(0), "Cost of a replacement in ROBO; all k >= 2 are alike.")
    ngram: int = _setting(1, number(1, 10, whole=True), "Compare runs of N words.")
    vectors: str | None = _setting(
        None,
        Kind("SOURCE", _text),
        "Make close words cheaper to replace: a word2vec or fastText text file, "
        "or a sentence-transformers model.",
    )
    # Summarizing
    method: str = _setting("lexrank", NAME, "How sentences are chosen.")
    lambda_: float = _setting(0.8, FRACTION, "MMR's weight on score against redundancy.")
    damping: float = _setting(0.15, number(0.01, 1), "LexRank's probability of a random jump.")
    epsilon: float = _setting(1e-6, number(1e-12, 1), "LexRank stops below this change.")
    words: int | None = _setting(
        None, COUNT, "Budget in words; 100 if neither this nor max-sentences is given."
    )
    max_sentences: int | None = _setting(None, COUNT, "Budget in sentences.")
    order: str = _setting("reading", choice("reading", "rank"), "Order of the summary's sentences.")
    query: str | None = _setting(None, Kind("TEXT", _text), "A question to lean towards.")
    known_documents: str = _setting(
        "use", choice("use", "ignore"), "Whether an update split's earlier documents count."
    )
    seed: int = _setting(0, number(0, 2**32 - 1, whole=True), "Seed of the random method.")
    # Scoring
    metric: tuple[str, ...] = _setting(
        ("rouge1", "rouge2"),
        Kind("NAME", _metrics, (*METRICS, "all")),
        "What to score; repeatable.",
    )
    rouge_tokens: str = _setting(
        "unicode", choice("unicode", "ascii"), "Whole words, or runs of a-z and 0-9 as in Perl."
    )
    rouge_stem: bool = _setting(
        False, SWITCH, "Stem for ROUGE: Porter on ASCII tokens, else the language's stemmer."
    )
    pooling: str = _setting(
        "all", choice("all", "best-recall", "best-f1"), "How several references combine."
    )
    limit_words: int | None = _setting(
        None, COUNT, "Score only the first N words of the summary and of each reference."
    )

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if (given := getattr(self, setting.name)) is not setting.default:
                object.__setattr__(self, setting.name, parse(name, given))

    @classmethod
    def named(cls, values: Mapping[str, Any]) -> "Settings":
        """From settings under any spelling of their names."""
        return cls(**{SETTINGS[public_name(name)].name: value for name, value in values.items()})

    def record(self) -> dict[str, Any]:
        """Every setting under its public name, as JSON holds it."""
        values = {name: getattr(self, setting.name) for name, setting in SETTINGS.items()}
        return values | {"measure": measure_name(self.measure), "metric": list(self.metric)}

    @property
    def word_budget(self) -> float:
        return self.words or (math.inf if self.max_sentences else 100)

    @property
    def sentence_budget(self) -> float:
        return self.max_sentences or math.inf


SETTINGS: dict[str, Field[Any]] = {
    setting.name.rstrip("_").replace("_", "-"): setting for setting in fields(Settings)
}


def spelled_publicly(spelling: str) -> str:
    return spelling.strip().lower().replace("_", "-").replace(" ", "-").strip("-")


def public_name(spelling: str) -> str:
    look_up("setting", name := spelled_publicly(spelling), SETTINGS)
    return name


def parse(name: str, given: Any) -> Any:
    """Check one value of the setting with this public name."""
    setting = SETTINGS[name]
    if given is None and setting.default is None:
        return None
    return parse_as(name, setting.metadata["kind"], given)


def parse_as(name: str, kind: Kind, given: Any) -> Any:
    try:
        return kind.parse(given)
    except RoboError as error:
        raise RoboError(f"{name}: {error}") from None


def measure_name(measure: str | CustomMeasure) -> str:
    return measure if isinstance(measure, str) else getattr(measure, "__name__", "custom")
