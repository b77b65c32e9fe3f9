"""One line that pins everything a score depends on."""

from collections.abc import Iterable
from typing import NamedTuple

from robo_cli import __version__
from robo_cli.metrics.rouge.scoring import depends_on_language
from robo_cli.settings import Settings


class CorpusStamp(NamedTuple):
    name: str
    split: str
    checksum: str


def signature(corpus: CorpusStamp, settings: Settings, languages: Iterable[str]) -> str:
    from icu4py import icu_version

    stemmer = "porter" if settings.rouge_tokens == "ascii" else "snowball"
    parts = {
        "corpus": f"{corpus.name}@{corpus.checksum[:8]}",
        "split": corpus.split,
        "tokens": settings.rouge_tokens,
        "stem": stemmer if settings.rouge_stem else "no",
        "pooling": settings.pooling,
        "limit": settings.limit_words or "no",
        "sentences": "rougeLsum" in settings.metric and settings.sentences,
        "language": depends_on_language(settings) and "+".join(sorted(set(languages))),
        "robo": __version__,
        "icu": icu_version,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items() if value)


def differences(first: str, second: str) -> list[str]:
    """Where two signatures disagree, on the parts that both have."""
    ours, theirs = (
        dict(part.partition(":")[::2] for part in text.split("|")) for text in (first, second)
    )
    for parts in ours, theirs:  # the same content under another name is the same corpus
        parts["corpus"] = parts["corpus"].rpartition("@")[2]
    shared = [name for name in ours if name in theirs]
    return [f"{n} {ours[n]} against {theirs[n]}" for n in shared if ours[n] != theirs[n]]
