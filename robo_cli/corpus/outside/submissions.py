"""Reads summaries that were made elsewhere, and pairs them with their clusters."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from robo_cli.corpus.decoding import clean, decode
from robo_cli.corpus.files import children, read_standard_input
from robo_cli.corpus.formats import read_document
from robo_cli.corpus.records import REFERENCE_KEYS, SUFFIXES, Record, read_records
from robo_cli.errors import RoboError, listing, notice

_PREDICTION = re.compile(
    r"(pred|predicted|prediction|gen|generated|generation|candidate|hyp|hypothesis|output|decoded)"
    r"(_?(summary|text))?|(model|system)_?(summary|output)"
)


def labelled(paths: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    """Each path with its system's name: its last part, if that tells it from the others."""
    short = [clean(path.resolve().name if path.is_dir() else path.stem) for path in paths]
    for name, path in zip(short, paths, strict=True):
        yield name if short.count(name) == 1 else path.as_posix(), path


def read_summary(path: Path, encoding: str | None) -> str:
    if str(path) == "-":
        return decode(read_standard_input(), "standard input", encoding)
    if path.is_dir():
        raise RoboError(f"{path} is a folder; score a folder of summaries against --corpus")
    if path.suffix.lower() in SUFFIXES:
        raise RoboError(f"{path} is JSON Lines, which is scored against --corpus, not --reference")
    return read_document(path, path.name, encoding).text


def files_in(folder: Path) -> list[Path]:
    ignored = "thumbs.db", "desktop.ini"
    return [
        file for file in children(folder) if file.is_file() and file.name.lower() not in ignored
    ]


class Submissions:
    """The summaries in folders and JSON Lines, and the references that the latter bring."""

    def __init__(self, paths: Sequence[Path], encoding: str | None) -> None:
        self.summaries = defaultdict[str, dict[str, str]](dict)  # by system, then by cluster
        self.references: dict[str, list[str]] = {}
        self.splits: dict[str, str] = {}  # by cluster
        self.numbered = False  # some line has no id of its own
        for label, path in labelled(paths):
            if not path.exists():
                raise RoboError(f"{path} does not exist")
            if path.is_dir():
                files = files_in(path)
                self.summaries[label] = {clean(f.name): read_summary(f, encoding) for f in files}
            elif path.suffix.lower() in SUFFIXES:
                self._read_lines(path, encoding, label, prefixed=len(paths) > 1)
            else:
                raise RoboError(
                    f"{path} is not a folder or JSON Lines; score a text against --reference FILE"
                )
        if not self.summaries:
            raise RoboError(f"{listing(map(str, paths))} holds no summary")

    def _read_lines(self, path: Path, encoding: str | None, label: str, *, prefixed: bool) -> None:
        for line in read_records(path, encoding):
            # SacreROUGE lists the references among its systems.
            if line.get("summarizer_type") == "reference":
                continue
            # Beside a prediction, `summary` is the reference.
            predicted = _prediction_key(line)
            if (summary := line.get(predicted or "summary")) is None:
                raise RoboError(f"{line.where}: cluster {line.id} has no summary")
            system = line.label("system", "summarizer_id")
            system = f"{label}: {system}" if system and prefixed else system or label
            if line.id in self.summaries[system]:
                raise RoboError(f"{line.where}: {system} has a second summary for {line.id}")
            self.summaries[system][line.id] = line.text(summary)
            self.splits[line.id] = line.split
            self.numbered |= not line.own_id
            own = sorted(line.texts(*REFERENCE_KEYS, *["summary"] * bool(predicted)))
            if own and self.references.setdefault(line.id, own) != own:
                raise RoboError(f"{line.where}: {line.id} had other references on an earlier line")

    def clusters(self, split: str) -> list[str]:
        names = dict.fromkeys(name for found in self.summaries.values() for name in found)
        return [name for name in names if split in ("all", self.splits.get(name))]

    def by_cluster(self, clusters: list[str], where: str) -> dict[str, dict[str, str]]:
        """Each system's summary of each of these clusters."""
        return {
            name: _match(name, found, clusters, where) for name, found in self.summaries.items()
        }


def _prediction_key(line: Record) -> str | None:
    if len(keys := list(filter(_PREDICTION.fullmatch, line.fields))) > 1:
        raise RoboError(f"{line.where}: which of {listing(keys)} is the summary? Keep one")
    return keys[0] if keys else None


def _match(system: str, found: dict[str, str], clusters: list[str], where: str) -> dict[str, str]:
    """A summary goes by its cluster's name, which may be in another case or have an extension."""
    loose, exact = defaultdict[str, list[str]](list), set(clusters)
    for name in found:
        stem, _, extension = name.casefold().rpartition(".")
        for spelling in [] if name in exact else [name.casefold(), *[stem] * extension.isalpha()]:
            loose[spelling].append(name)
    names = {c: [c] if c in found else loose.pop(c.casefold(), []) for c in clusters}
    if missing := [cluster for cluster, some in names.items() if not some]:
        raise RoboError(
            f"{system} has no summary for cluster {listing(missing)} of {where}; "
            "are --corpus and --split right?"
        )
    if doubled := [some for some in names.values() if len(some) > 1]:
        raise RoboError(f"{system} has several summaries for one cluster: {listing(doubled[0])}")
    if extra := sorted(found.keys() - {some[0] for some in names.values()}):
        notice(f"not scored, as outside {where} (see --split): {listing(extra)} of {system}")
    return {cluster: found[some[0]] for cluster, some in names.items()}
