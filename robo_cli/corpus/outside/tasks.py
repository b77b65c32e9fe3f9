"""What `score` is asked to do: which summaries go against which references."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from robo_cli.corpus.catalog import open_corpus
from robo_cli.corpus.model import Cluster
from robo_cli.corpus.outside.submissions import Submissions, files_in, labelled, read_summary
from robo_cli.errors import RoboError, notice
from robo_cli.settings import Settings
from robo_cli.text.languages import UNKNOWN, language_of

_ONLY = "summary"  # the cluster of files scored against --reference
_MANY_LINES = 10


class Task(NamedTuple):
    corpus: str
    split: str
    clusters: Iterable[Cluster]
    summaries: dict[str, dict[str, str]]  # by system, then by cluster
    language: str = UNKNOWN  # for clusters too short to tell their own


def of_files(
    paths: Sequence[Path], references: Sequence[Path], settings: Settings, by_line: bool
) -> Task:
    _refuse_expanded_pattern(paths, references)
    files = [file for path in references for file in (path.is_dir() and files_in(path)) or [path]]
    texts = tuple(read_summary(path, settings.encoding) for path in files)
    for path, text in zip(files, texts, strict=True):
        if not text.strip():
            raise RoboError(f"{path} is an empty reference")
    summaries = {label: read_summary(path, settings.encoding) for label, path in labelled(paths)}
    if by_line:
        return _of_lines(summaries, texts, settings)
    lines = {len(text.splitlines()) for text in (*texts, *summaries.values())}
    if len(lines) == 1 and min(lines) >= _MANY_LINES:
        notice("each file is scored as one text; for a summary a line, give --line-by-line")
    by_cluster = {system: {_ONLY: text} for system, text in summaries.items()}
    return Task("references", "all", [Cluster(_ONLY, references=texts)], by_cluster)


def _refuse_expanded_pattern(paths: Sequence[Path], references: Sequence[Path]) -> None:
    """The shell turns `--reference refs/*` into one reference and several more summaries."""
    first, last, reference = (
        (path.parent, re.sub(r"\d+", "#", path.name))
        for path in (paths[0], paths[-1], references[-1])
    )
    numbered_alike = first != last == reference
    kept_together = first[0] != last[0] == reference[0] != Path() and last > reference
    if numbered_alike or kept_together:
        raise RoboError(
            f"{paths[-1]} looks like a reference but is given as a summary; repeat --reference "
            "before each file, or give it their folder. If it is a summary, name it first"
        )


def _of_lines(summaries: dict[str, str], references: Sequence[str], settings: Settings) -> Task:
    columns = [text.rstrip().split("\n") for text in references]
    names = [str(number) for number in range(1, max(map(len, columns)) + 1)]
    by_cluster = {}
    for system, text in summaries.items():
        lines = text.removesuffix("\n").split("\n")
        if len(lines) < len(names) or any(map(str.strip, lines[len(names) :])):
            raise RoboError(f"{system} has {len(lines):,} lines, and its references {len(names):,}")
        by_cluster[system] = dict(zip(names, lines, strict=False))
    if any(len(column) < len(names) for column in columns):
        raise RoboError("the references differ in their number of lines")
    found = {name: list(filter(str.strip, row)) for name, *row in zip(names, *columns, strict=True)}
    return _with_own_references("references", "all", found, by_cluster, settings)


def of_many(
    paths: Sequence[Path], corpus: str | None, settings: Settings, output: Path | None
) -> Task:
    given = Submissions(paths, settings.encoding)
    if corpus or not given.references:
        opened = open_corpus(corpus, settings.encoding)
        opened.require_apart(output)
        if given.references:
            notice(f"the references of {opened.name} are used, not those beside the summaries")
        split, names = opened.select(settings.split)
        summaries = given.by_cluster(names, f"{opened.name}'s {split} split")
        if given.numbered:
            notice(f"lines with no `id` are paired with those of {opened.name} by their order")
        return Task(opened.name, split, opened.clusters(split, need_documents=False), summaries)
    split = settings.split or "all"
    if not (names := given.clusters(split)):
        raise RoboError(f"no line of {paths[0]} is in the split {split}; leave --split out")
    found = {name: given.references.get(name, []) for name in names}
    summaries = given.by_cluster(names, f"{paths[0].name}'s {split} split")
    return _with_own_references(paths[0].stem, split, found, summaries, settings)


def _with_own_references(
    corpus: str,
    split: str,
    references: dict[str, list[str]],
    summaries: dict[str, dict[str, str]],
    settings: Settings,
) -> Task:
    if bare := [name for name, texts in references.items() if not texts]:
        raise RoboError(f"cluster {bare[0]} has no reference")
    clusters = [Cluster(name, references=tuple(texts)) for name, texts in references.items()]
    language = language_of([texts[0] for texts in references.values()], settings.language)
    return Task(corpus, split, clusters, summaries, language)
