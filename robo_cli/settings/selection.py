"""Settings for choosing a summary's sentences."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from robo_cli.errors import RoboError
from robo_cli.settings.kinds import COUNT, FRACTION, NAME, Kind, choice, number, setting, text
from robo_cli.settings.presets import PRESETS

CustomMethod = Callable[[list[str], int], str]

USUAL_WORDS = 100


def _words(given: Any) -> int | str:
    """A count, or a share, which keeps its percent sign."""
    if not (isinstance(given, str) and given.strip().endswith("%")):
        return int(COUNT.parse(given))
    try:
        return f"{number(0.001, 100).parse(given.strip().removesuffix('%')):g}%"
    except RoboError:
        raise RoboError(f"a share must be from 0.001% to 100%, not {given!r}") from None


@dataclass(frozen=True, kw_only=True)
class SelectionSettings:
    preset: str = setting(
        "selection", "paper", choice(*PRESETS), "A set of defaults, which any option overrides."
    )
    method: str | CustomMethod = setting("selection", "lexrank", NAME, "How sentences are chosen.")
    words: int | str | None = setting(
        "selection",
        None,
        Kind("N|N%", _words),
        "Budget in words, or as a share of the text. With no budget given: the corpus's, or 100.",
    )
    max_sentences: int | None = setting("extraction", None, COUNT, "Budget in sentences.")
    candidates: str = setting(
        "extraction",
        "auto",
        choice("standalone", "titled", "all", "auto"),
        "Choose among sentences that stand alone, those and one headline, or all. "
        "auto is titled for best, and all for other methods.",
    )
    order: str = setting(
        "extraction",
        "reading",
        choice("story", "reading", "rank"),
        "Main news first, the order of the files, or the order of choice.",
    )
    query: str | None = setting("context", None, text("TEXT"), "A question to lean towards.")
    cluster_query: str = setting(
        "context", "use", choice("use", "ignore"), "Whether a corpus's own questions count."
    )
    known_documents: str = setting(
        "context",
        "use",
        choice("use", "ignore"),
        "Whether an update split's earlier documents count.",
    )
    lambda_: float = setting("mmr", 0.8, FRACTION, "MMR's weight on score against redundancy.")
    redundancy: str = setting(
        "mmr",
        "closest",
        choice("closest", "themes"),
        "MMR's penalty: the similarity to the closest chosen sentence, or the sum for the "
        "closest three with every word weighing 1.",
    )
    max_similarity: float = setting(
        "mmr", 1.0, FRACTION, "Leave out a sentence that is more similar than this to a chosen one."
    )
    padding: str = setting(
        "mmr",
        "allow",
        choice("allow", "refuse"),
        "Whether a weak sentence may use up the budget's last words.",
    )
    position_bias: float = setting(
        "walk", 0.0, number(0, 10), "How much LexRank's random jumps favour early sentences."
    )
    overlap_bias: float = setting(
        "walk", 0.0, number(0, 10), "How much its jumps favour words that several documents share."
    )
    damping: float = setting(
        "walk", 0.15, number(0.01, 1), "LexRank's probability of a random jump."
    )
    epsilon: float = setting("walk", 1e-6, number(1e-12, 1), "LexRank stops below this change.")
    seed: int = setting("chance", 0, number(0, 2**32 - 1, whole=True), "Seed of the random method.")
