"""DUC and TAC as NIST ships them, found by the names of the files and the topics' folders.

Documents are in folders such as D0601A or D0703A-B, references are named D0601.M.250.A.B, and the
questions are in a file of <topic> elements. The folders above them may have any names.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from robo_cli.corpus.layouts.entry import Entry
from robo_cli.documents.decoding import read_text
from robo_cli.documents.model import Document
from robo_cli.errors import listing, notice
from robo_cli.inputs.files import read_files, read_references, subfolder, walk
from robo_cli.inputs.model import Cluster
from robo_cli.inputs.splits import split_name

# The letter after the number names who chose the documents, and references leave it out.
_CLUSTER = re.compile(r"(?P<topic>D\d{3,5})[A-Z]?(?P<set>-[A-Z])?", re.IGNORECASE)
_SUMMARY = re.compile(
    rf"{_CLUSTER.pattern}\.M\.(?P<words>\d+)\.(?:[A-Z]\.)?(?P<author>[A-Z]|\d+)(?:\.txt)?",
    re.IGNORECASE,
)
_TOPIC = re.compile(r"<topic\b.*?</topic>", re.DOTALL | re.IGNORECASE)
_QUESTION = re.compile(r"<(?:title|narr|narrative)>([^<]*)", re.IGNORECASE)
_USUAL_LENGTH = 100

_DocumentFiles = dict[str, list[Path]]  # the documents of each cluster
_SummaryFiles = dict[str, dict[int, list[Path]]]  # by cluster, then by length


@dataclass
class _Files:
    """The files under a top folder. NIST gives each task its own folder of topics."""

    tasks: dict[Path, _DocumentFiles] = field(default_factory=dict)
    summaries: dict[Path, _SummaryFiles] = field(default_factory=dict)  # by their folder
    topic_files: list[Path] = field(default_factory=list)


def _name(found: re.Match[str]) -> str:
    return (found["topic"] + (found["set"] or "")).upper()


def _find_files(top: Path) -> _Files:
    shipped = _Files()
    for file in walk(top):
        folder = file.parent
        if found := _SUMMARY.fullmatch(file.name):
            by_length = shipped.summaries.setdefault(folder, {}).setdefault(_name(found), {})
            by_length.setdefault(int(found["words"]), []).append(file)
        elif folder != top and (found := _CLUSTER.fullmatch(folder.name)):
            in_topic = folder.parent != top and _CLUSTER.fullmatch(folder.parent.name)
            task = folder.parent.parent if in_topic else folder.parent
            shipped.tasks.setdefault(task, {}).setdefault(_name(found), []).append(file)
        elif "topic" in file.name.lower() or file.suffix.lower() in (".sgml", ".xml"):
            shipped.topic_files.append(file)
    return shipped


def root_of(path: Path) -> Path | None:
    if not path.is_dir():
        return None
    shipped = _find_files(path)
    if not shipped.tasks:
        return None
    if path.name.lower() == "docs" and subfolder(path.parent, "models"):
        return path.parent
    first = next(files[0] for task in shipped.tasks.values() for files in task.values())
    with first.open("rb") as file:
        is_newswire = b"<DOC" in file.read(100).upper()
    return path if shipped.summaries or is_newswire else None


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    shipped = _find_files(path)
    folders = _reference_folders(shipped.summaries, path)
    references = {name: lengths for held in reversed(folders) for name, lengths in held.items()}
    questions = _questions(shipped.topic_files, encoding)

    def read(files: list[Path]) -> tuple[Document, ...]:
        return tuple(read_files(files, files[0].parent, encoding)) if files else ()

    def load(task: _DocumentFiles, name: str, earlier: list[str]) -> Cluster:
        by_length = references.get(name, {})
        # Some years have references of several lengths, which must not be pooled.
        words = min(by_length, key=lambda words: abs(words - _USUAL_LENGTH), default=0)
        return Cluster(
            name,
            read(task.get(name, [])),
            read_references(by_length.get(words, []), encoding),
            tuple(document for before in earlier for document in read(task.get(before, []))),
            questions.get(name) or questions.get(_topic(name)),
            words or None,
        )

    tasks = _tasks_by_split(shipped.tasks, references, path)
    seen = {name for task in shipped.tasks.values() for name in task}
    for split, task in tasks.items():
        # A cluster with references but no documents must be reported, not averaged without.
        beside = {name for held in folders if not held.keys().isdisjoint(task) for name in held}
        names = sorted(task.keys() | (beside - seen))
        seen.update(names)
        for name in names:
            earlier = [other for other in names if _is_earlier_set(other, name)]
            alone, update = partial(load, task, name, []), partial(load, task, name, earlier)
            alias = task[name][0].parent.name if name in task else ""
            yield Entry(name, alone, "update" if earlier else split, update, alias)


def _topic(name: str) -> str:
    return name.partition("-")[0]


def _is_earlier_set(other: str, name: str) -> bool:
    return "-" in other and _topic(other) == _topic(name) and other < name


def _reference_folders(summaries: dict[Path, _SummaryFiles], top: Path) -> list[_SummaryFiles]:
    """The folders of references, the one made for ROUGE first. Others may hold copies of them."""
    places = {folder: folder.relative_to(top).as_posix().lower() for folder in summaries}
    folders = [
        folder
        for folder, place in places.items()
        if "peer" not in place.rpartition("model")[2]
        and ("model" in place or not _has_systems(summaries[folder]))
    ]
    folders.sort(key=lambda folder: "rouge" not in places[folder])
    return [summaries[folder] for folder in folders]


def _has_systems(summaries: _SummaryFiles) -> bool:
    """Whether any file is a system's. A person is named by a letter, and a system by a number."""
    files = (file for lengths in summaries.values() for some in lengths.values() for file in some)
    return any(file.name.removesuffix(".txt")[-1].isdigit() for file in files)


def _tasks_by_split(
    tasks: dict[Path, _DocumentFiles], references: _SummaryFiles, top: Path
) -> dict[str, _DocumentFiles]:
    """Tasks are never averaged together. The first that has references is `test`."""

    def rank(folder: Path) -> tuple[bool, list[Path]]:
        with_references = (references[name] for name in tasks[folder] if name in references)
        return _is_update(tasks[folder]), min(next(with_references, {0: []}).values())

    with_references = [
        folder for folder in tasks if not references.keys().isdisjoint(tasks[folder])
    ]
    first, *others = sorted(with_references or tasks, key=rank)
    splits = {"test": tasks[first]}
    left_out = [folder for folder in tasks if folder not in (first, *others)]
    for folder in others:
        own_part = next((part for part in folder.parts if part not in first.parts), folder.name)
        split = "initial" if _is_update(tasks[folder]) else split_name(own_part)
        is_copy = any(not task.keys().isdisjoint(tasks[folder]) for task in splits.values())
        if is_copy or split in splits:
            left_out.append(folder)
        else:
            splits[split] = tasks[folder]
    if len(splits) > 1:
        notice(f"{top} holds several tasks: test is {first}; see `split=` {listing([*splits][1:])}")
    if left_out:
        names = listing(folder.relative_to(top).as_posix() for folder in left_out)
        notice(f"left out of {top}, as they have no references of their own: {names}")
    return splits


def _is_update(task: _DocumentFiles) -> bool:
    return any("-" in name for name in task)


def _questions(files: list[Path], encoding: str | None) -> dict[str, str]:
    """Each topic's title and narrative. DUC names a topic in <num>, and TAC in an attribute."""
    questions = {}
    for file in files:
        with file.open("rb") as opened:
            if b"<topic" not in opened.read(10_000).lower():
                continue
        for topic in _TOPIC.findall(read_text(file, encoding)):
            if found := _CLUSTER.search(topic):
                parts = (" ".join(html.unescape(p).split()) for p in _QUESTION.findall(topic))
                questions[_name(found)] = "\n".join(parts)
    return questions
