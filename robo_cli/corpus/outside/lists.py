"""Summaries, references and sources that are given from Python, paired by their order."""

from collections.abc import Iterable, Mapping

from robo_cli.corpus.decoding import clean
from robo_cli.corpus.model import Cluster, Document
from robo_cli.corpus.outside.tasks import Task
from robo_cli.errors import RoboError
from robo_cli.settings import Settings
from robo_cli.text.languages import language_of

Texts = str | Iterable[str]
Summaries = Iterable[str] | Mapping[str, Iterable[str]]


def of_lists(
    summaries: Summaries,
    references: Iterable[Texts] | None,
    sources: Iterable[Texts] | None,
    settings: Settings,
) -> Task:
    if isinstance(summaries, str):
        raise RoboError("give a list of summaries; for one summary, there is robo_cli.rouge")
    systems = summaries if isinstance(summaries, Mapping) else {"system": summaries}
    made = {str(name): _texts(texts, f"a summary of {name}") for name, texts in systems.items()}
    if not (count := max(map(len, made.values()), default=0)):
        raise RoboError("there is no summary to score")
    for name, texts in made.items():
        if len(texts) != count:
            raise RoboError(f"{name} has {len(texts):,} summaries, and another system {count:,}")
    names = [str(number) for number in range(1, count + 1)]
    wanted, documents = _rows(references, "references", count), _rows(sources, "sources", count)
    clusters = [
        Cluster(name, tuple(Document(str(n), text) for n, text in enumerate(own, 1)), tuple(row))
        for name, own, row in zip(names, documents, wanted, strict=True)
    ]
    by_cluster = {system: dict(zip(names, texts, strict=True)) for system, texts in made.items()}
    language = language_of([row[0] for row in wanted if row], settings.language)
    return Task("given", "all", clusters, by_cluster, language)


def _rows(given: Iterable[Texts] | None, kind: str, count: int) -> list[list[str]]:
    if given is None:
        return [[]] * count
    if isinstance(given, str | Mapping):
        raise RoboError(f"{kind} must be a list, with an entry for each summary")
    rows = [list(filter(str.strip, _texts(row, f"one of the {kind}"))) for row in given]
    if len(rows) != count:
        raise RoboError(f"there are {count:,} summaries, and {kind} for {len(rows):,}")
    return rows


def _texts(given: Texts, what: str) -> list[str]:
    texts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    for text in texts:
        if not isinstance(text, str):
            raise RoboError(f"{what} is {text!r}, which is not text")
    return list(map(clean, texts))
