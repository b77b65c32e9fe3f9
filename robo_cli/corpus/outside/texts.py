"""A text file for each system: one summary, or with `--line-by-line` one on each line."""

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from robo_cli.corpus.catalog import open_corpus
from robo_cli.corpus.files import gather, read_references, read_standard_input
from robo_cli.corpus.model import Cluster
from robo_cli.corpus.outside.names import files_in, labelled
from robo_cli.corpus.outside.spool import Spool, Spooled, spooled
from robo_cli.corpus.outside.task import Columns, Inputs, Task, numbered, numbered_documents
from robo_cli.documents import read_document
from robo_cli.documents.decoding import (
    LARGEST_FILE,
    clean,
    decode,
    read_text,
    require_size,
    without_controls,
)
from robo_cli.errors import RoboError, listing, notice

_CORPUS, _CLUSTER = "references", "summary"  # what results call files that have no corpus
_MANY_LINES = 10


def of_texts(inputs: Inputs) -> Task:
    _require_companions(inputs)
    references = tuple(
        text for path in _files(inputs.references) for text in _reference(path, inputs.encoding)
    )
    documents = tuple(gather(inputs.sources, inputs.encoding))
    if "sources" in inputs.needed and not any(document.text.strip() for document in documents):
        raise RoboError(f"there is no text in {listing(map(str, inputs.sources))}")
    made = {label: _summary(path, inputs.encoding) for label, path in labelled(inputs.summaries)}
    texts = *references, *made.values()
    lines = {len(text.splitlines()) for text in texts}
    if len(texts) > 1 and len(lines) == 1 and min(lines) >= _MANY_LINES:
        notice("each file is scored as one text; for a summary a line, give --line-by-line")
    summaries = {system: [text] for system, text in made.items()}
    cluster = Cluster(_CLUSTER, documents, references)
    return Task(_CORPUS, "all", [cluster], summaries, sum(map(len, texts)))


def of_lines(inputs: Inputs) -> Task:
    _require_companions(inputs)
    spool = Spool()
    references, sources = _files(inputs.references), _files(inputs.sources)
    files = {
        path: Spooled[str](spool, array("q", map(spool.put, _lines(path, inputs.encoding))))
        for path in dict.fromkeys([*references, *sources, *inputs.summaries])
    }
    clusters: Sequence[Cluster]
    if inputs.corpus:
        name, split, clusters = _of_corpus(inputs, spool)
        count = _line_count(files, (f"{name}'s {split} split", len(clusters)))
    else:
        name, split, count = _CORPUS, "all", _line_count(files)
        wanted = _rows({path: files[path] for path in references}, count, "references", inputs)
        originals = _rows({path: files[path] for path in sources}, count, "sources", inputs)
        documents = map(numbered_documents, originals)
        clusters = Columns(numbered(count), spooled(wanted), spooled(documents))
    summaries = {
        label: Spooled[str](spool, files[path].places[:count])
        for label, path in labelled(inputs.summaries)
    }
    return Task(name, split, clusters, summaries, spool.size)


def _of_corpus(inputs: Inputs, spool: Spool) -> tuple[str, str, Sequence[Cluster]]:
    if inputs.sources:
        raise RoboError("with --line-by-line, give --source or --corpus, not both")
    corpus = open_corpus(inputs.corpus, inputs.encoding)
    corpus.require_apart(inputs.output)
    split, _ = corpus.select(inputs.split)
    clusters = corpus.clusters(
        split,
        need_documents="sources" in inputs.needed,
        need_references="references" in inputs.needed,
    )
    return corpus.name, split, Spooled(spool, list(map(spool.put, clusters)))


def _rows(
    files: Mapping[Path, Sequence[str]], count: int, kind: str, inputs: Inputs
) -> Iterator[tuple[str, ...]]:
    """For each line, what these files have on it."""
    for line in range(count):
        row = tuple(filter(str.strip, [lines[line] for lines in files.values()]))
        if not row and kind in inputs.needed:
            raise RoboError(f"line {line + 1} of {listing(map(str, files))} is empty")
        yield row


def _require_companions(inputs: Inputs) -> None:
    for kind, paths, option in (
        ("references", inputs.references, "--reference"),
        ("sources", inputs.sources, "--source"),
    ):
        if paths:
            _refuse_expanded_pattern(inputs.summaries, paths[-1], option)
        elif kind in inputs.needed and not inputs.corpus:
            raise RoboError(f"to score {inputs.summaries[0]}, give its {kind} with {option} FILE")


def _refuse_expanded_pattern(summaries: Sequence[Path], companion: Path, option: str) -> None:
    """The shell turns `--reference refs/*` into one reference and several more summaries."""
    first, last = summaries[0], summaries[-1]
    named_alike = _unnumbered(last) == _unnumbered(companion) != _unnumbered(first)
    in_its_folder = last.parent == companion.parent and last.parent not in (first.parent, Path())
    if named_alike or (in_its_folder and last.name > companion.name):
        raise RoboError(
            f"{last} seems to belong with {companion} but is given as a summary; repeat {option} "
            "before each file, or give it their folder. If it is a summary, name it first"
        )


def _unnumbered(path: Path) -> tuple[Path, str]:
    return path.parent, re.sub(r"\d+", "#", path.name)


def _files(paths: Sequence[Path]) -> list[Path]:
    return [file for path in paths for file in (files_in(path) if path.is_dir() else [path])]


def _reference(path: Path, encoding: str | None) -> tuple[str, ...]:
    return (_summary(path, encoding),) if str(path) == "-" else read_references([path], encoding)


def _summary(path: Path, encoding: str | None) -> str:
    if str(path) == "-":
        return decode(read_standard_input(), "standard input", encoding)
    return read_document(path, path.name, encoding).text


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    """A file that is too large to detect its encoding is taken for UTF-8, and streamed."""
    if str(path) == "-" or path.stat().st_size <= LARGEST_FILE:
        text = _summary(path, encoding) if str(path) == "-" else read_text(path, encoding)
        yield from text.removesuffix("\n").split("\n")
        return
    try:
        with path.open(encoding=encoding or "utf-8") as file:
            for line in iter(partial(file.readline, LARGEST_FILE + 1), ""):
                require_size(len(line), f"a line of {path}")
                yield without_controls(clean(line.removesuffix("\n")))
    except UnicodeError:
        raise RoboError(f"{path} is not valid {encoding or 'UTF-8'}; give --encoding") from None


def _line_count(files: Mapping[Path, Sequence[str]], corpus: tuple[str, int] | None = None) -> int:
    """How many clusters there are. Blank lines after the last are harmless."""
    filled = {path: _without_blank_end(lines) for path, lines in files.items()}
    longest = max(filled, key=filled.__getitem__)
    standard, count = corpus or (str(longest), filled[longest])
    if not count:
        raise RoboError(f"{longest} is empty")
    for path, lines in files.items():
        if not filled[path] <= count <= len(lines):
            raise RoboError(f"{path} has {len(lines):,} lines, and {standard} has {count:,}")
    return count


def _without_blank_end(lines: Sequence[str]) -> int:
    count = len(lines)
    while count and not lines[count - 1].strip():
        count -= 1
    return count
