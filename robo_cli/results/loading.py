"""Reads stored runs, of this format or of an earlier one. Nothing in them is ever run as code."""

import csv
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from robo_cli.errors import RoboError, listing
from robo_cli.inputs.files import typed_path
from robo_cli.results import format1
from robo_cli.results.run import Quantity, Run, Scale, SystemScores
from robo_cli.results.signature import CorpusStamp, combined, text_checksum
from robo_cli.statistics.resampling import Floats
from robo_cli.text.safety import csv_text
from robo_cli.text.words import count_words
from robo_cli.writing import HIDDEN, current

FORMAT = 3
FILES = ("scores.csv", "summaries.jsonl", "references.jsonl", "run.json")

RunSource = Run | list[Run] | str | os.PathLike[str]

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, csv.Error, FileNotFoundError)


class DamagedRunError(RoboError):
    """A stored run cannot be read."""


def load(path: str | os.PathLike[str]) -> Run:
    """Open a stored run, written by this release of robo or by any earlier one.

    Args:
        path: The run's folder, or a folder above it that holds no other run.

    Returns:
        The run, as `evaluate` or `score` returned it.

    Raises:
        RoboError: The path holds no run, several runs, or a damaged one.

    Example:
        >>> _ = robo_cli.evaluate("demo", method=["lead", "best"], output="kept")
        >>> robo_cli.load("kept")
        Run(demo, split test, 4 clusters; lead, best)
    """
    first, *others = folders = _find_folders(typed_path(path))
    if others:
        raise RoboError(f"{path} holds several runs; name one: {listing(map(str, folders))}")
    return _load_folder(first)


def find_runs(sources: Sequence[RunSource]) -> list[Run]:
    """The runs that are given, and every run at or under the paths that are given, each once."""
    runs, damage = find_readable_runs(sources)
    if damage:
        raise damage
    return runs


def find_readable_runs(sources: Sequence[RunSource]) -> tuple[list[Run], RoboError | None]:
    """The runs that can be read, and an error that names the others, for the caller to raise."""
    found: dict[object, Run | Path] = {}
    for source in sources:
        for one in source if isinstance(source, list) else [source]:
            if isinstance(one, Run):
                found[id(one)] = one
            else:
                found |= {folder.resolve(): folder for folder in _find_folders(typed_path(one))}
    if not found:
        raise RoboError("give one or more runs, or the folders that hold them")
    runs, faults = [], []
    for run in found.values():
        try:
            runs.append(run if isinstance(run, Run) else _load_folder(run))
        except DamagedRunError as error:
            faults.append(str(error))
    damage = DamagedRunError(listing(faults)) if faults else None
    if damage and not runs:
        raise damage
    return runs, damage


def is_in_run(file: Path) -> bool:
    """Whether a file is one of a stored run's own, which then stands for the run."""
    return file.name in FILES and current(file.parent, "run.json").is_file()


def _find_folders(path: Path) -> list[Path]:
    if not path.exists():
        raise RoboError(f"{path} does not exist")
    found = []
    for parent, subfolders, _ in os.walk(path.parent if is_in_run(path) else path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith((HIDDEN, ".")))
        if all(current(Path(parent), name).is_file() for name in ("run.json", "scores.csv")):
            found.append(Path(parent))
    if not found:
        raise RoboError(f"{path} holds no results; make some with `output=`, or with robo sweep")
    return found


def describe(folder: Path) -> dict[str, Any] | None:
    """A folder's run.json in today's terms, if robo wrote it."""
    try:
        found = json.loads(current(folder, "run.json").read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    if not isinstance(found, dict) or not {"format", "corpus", "systems"} <= found.keys():
        return None
    if found["format"] not in range(1, FORMAT + 1):
        raise RoboError(f"{folder} has results in format {found['format']}; upgrade robo")
    try:
        if found["format"] == 1:
            references = stored_lines(folder, "references.jsonl")
            found = format1.upgraded(found, references, stored_lines(folder, "summaries.jsonl"))
        return found if found["format"] == FORMAT else _from_format_2(found)
    except _DAMAGE as error:
        raise _damaged(folder, error) from None


def _from_format_2(found: dict[str, Any]) -> dict[str, Any]:
    """Format 2 did not mark ratings. Apart from `words`, they are the metrics with no signature.

    Nor did it record a rating's direction, which therefore stays unknown.
    """
    scoring = found["systems"][0]["scoring"]
    metrics = {
        name: scale | {"given": not scoring[name] and name != "words"}
        for name, scale in found["metrics"].items()
    }
    return found | {"metrics": metrics, "scored_only": "method" not in found["settings"]}


def stored_lines(folder: Path, name: str) -> Iterator[dict[str, Any]]:
    """The lines of a stored run's summaries.jsonl or references.jsonl."""
    with current(folder, name).open(encoding="utf-8-sig", newline="\n") as file:
        yield from (json.loads(line) for line in file if line.strip())


def stored_texts(
    run: Run, names: Iterable[str], clusters: Iterable[str]
) -> tuple[dict[tuple[str, str], dict[str, Any]], dict[str, list[str]]]:
    """The lines of summaries.jsonl by system and cluster, and the references by cluster."""
    folders = defaultdict[Path, dict[str, str]](dict)
    for name in names:
        origin, own_name = run.origin_of(name)
        assert origin.folder
        folders[origin.folder][own_name] = name
    wanted, summaries, references = set(clusters), {}, {}
    for folder, systems in folders.items():
        for line in stored_lines(folder, "summaries.jsonl"):
            if line["cluster"] in wanted and line["system"] in systems:
                details = line.get("details", {}).items()
                line["reasons"] = {judge: why for judge, why in details if isinstance(why, str)}
                summaries[systems[line["system"]], line["cluster"]] = line
        for line in stored_lines(folder, "references.jsonl"):
            if line["cluster"] in wanted:
                references[line["cluster"]] = line["references"]
    return summaries, references


def _damaged(folder: Path, cause: object) -> DamagedRunError:
    return DamagedRunError(
        f"the results in {folder} are damaged ({cause}); restore them, or replace them by "
        "running again with `force=`"
    )


def _load_folder(folder: Path) -> Run:
    if (found := describe(folder)) is None:
        raise _damaged(folder, "run.json is not as robo writes it")
    run = _read_run(folder, found)
    # A stored run may be read-only, so no lock keeps a writer out while its files are read.
    if describe(folder) != found:
        raise RoboError(f"{folder} was replaced while robo read it; run again")
    return run


def _read_run(folder: Path, found: dict[str, Any]) -> Run:
    try:
        metrics = {
            name: Scale(**scale | {"statistics": tuple(scale["statistics"])})
            for name, scale in found["metrics"].items()
        }
        names = [system["name"] for system in found["systems"]]
        clusters, fields, source_lengths, references_checksum = _read_clusters(folder)
        lengths = _read_lengths(folder, names, clusters)
        scores = _read_scores(folder, names, clusters, metrics)
        systems = [
            SystemScores(
                **system | {"maximizes": _maximized(system)},
                lengths=lengths[row],
                scores={m: scores[m][row] for m in metrics},
            )
            for row, system in enumerate(found["systems"])
        ]
        return Run(
            name=found["name"],
            corpus=CorpusStamp(**found["corpus"]),
            settings=found["settings"],
            axes=found["axes"],
            clusters=clusters,
            metrics=metrics,
            systems=systems,
            folder=folder,
            scored_only=found["scored_only"],
            fields=fields,
            source_lengths=source_lengths or None,
            references_checksum=references_checksum,
        )
    except _DAMAGE as error:
        raise _damaged(folder, error) from None


def _maximized(system: dict[str, Any]) -> Quantity | None:
    """Before robo 0.5.0, a ceiling was always of ROUGE-2 recall, and did not say so."""
    stored = system.get("maximizes", ["rouge2", "recall"]) if system["ceiling"] else None
    return Quantity(*stored) if stored else None


def _read_clusters(
    folder: Path,
) -> tuple[list[str], dict[str, list[str | None]], list[int], str | None]:
    """The clusters' names, kept fields and lengths of sources, and their references' checksum."""
    clusters, rows, source_lengths, checksums, has_references = [], [], [], [], False
    for line in stored_lines(folder, "references.jsonl"):
        clusters.append(line["cluster"])
        rows.append(line.get("fields", {}))
        checksums.append(text_checksum(line["cluster"], line["references"]))
        has_references = has_references or bool(line["references"])
        if "source_words" in line:
            source_lengths.append(line["source_words"])
    names = dict.fromkeys(name for row in rows for name in row)
    fields = {name: [row.get(name) for row in rows] for name in names}
    return clusters, fields, source_lengths, combined([checksums]) if has_references else None


def _numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def _read_lengths(folder: Path, systems: list[str], clusters: list[str]) -> Floats:
    rows, columns = _numbered(systems), _numbered(clusters)
    lengths = np.full((len(systems), len(clusters)), np.nan)
    for line in stored_lines(folder, "summaries.jsonl"):
        lengths[rows[line["system"]], columns[line["cluster"]]] = count_words(line["summary"])
    if np.isnan(lengths).any():
        raise ValueError("summaries.jsonl lacks lines")
    return lengths


def _read_scores(
    folder: Path, systems: list[str], clusters: list[str], metrics: dict[str, Scale]
) -> dict[str, Floats]:
    rows, columns = (_numbered(list(map(csv_text, names))) for names in (systems, clusters))
    names = {csv_text(name): name for name in metrics}
    # An empty cell is a missing score, and is NaN. Infinity marks a row that was not found.
    scores = {
        name: np.full((len(systems), len(clusters), len(scale.statistics)), np.inf)
        for name, scale in metrics.items()
    }
    with current(folder, "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = csv.reader(file)
        at = _numbered(next(lines, []))
        for line in filter(None, lines):
            metric = names[line[at["metric"]]]
            values = [float(line[at[name]] or "nan") for name in metrics[metric].statistics]
            scores[metric][rows[line[at["system"]]], columns[line[at["cluster"]]]] = values
    if any(np.isinf(table).any() for table in scores.values()):
        raise ValueError("scores.csv lacks rows")
    return scores
