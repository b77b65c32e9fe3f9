"""Results on disk. A folder changes from one whole run to the next, whenever the writer is killed.

New files are written apart, then renamed together into the folder as `.ready`: that is the moment
of change. They then move up one by one, and until they have, readers prefer those in `.ready`.
"""

import fcntl
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from robo_cli import __version__
from robo_cli.corpus.records import read_records
from robo_cli.errors import RoboError, notice
from robo_cli.experiments.results import Entrant, Outcome, Run
from robo_cli.experiments.signature import CorpusStamp
from robo_cli.metrics.rouge import STATISTICS
from robo_cli.text.safety import csv_text, json_text, write_csv

FORMAT = 1
FILES = ("scores.csv", "summaries.jsonl", "references.jsonl", "run.json")
_READY = ".ready"


def _file(folder: Path, name: str) -> Path:
    return folder / _READY / name if (folder / _READY / name).exists() else folder / name


def _description(folder: Path) -> dict[str, Any] | None:
    """A folder's run.json, if robo wrote it."""
    try:
        found = json.loads(_file(folder, "run.json").read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    return found if isinstance(found, dict) and {"format", "identity"} <= found.keys() else None


def require_room(folder: Path, identity: str, checksum: str | None, *, force: bool) -> None:
    """Refuse to replace another's files or, unless forced, other results."""
    if (earlier := _description(folder)) is None:
        taken = (
            [folder] if folder.is_file() else [folder / n for n in FILES if (folder / n).exists()]
        )
        if taken:
            raise RoboError(f"{taken[0]} is in the way and is not robo's; move it or use --output")
    elif not force and (
        earlier["identity"] != identity or checksum not in (None, earlier["corpus"]["checksum"])
    ):
        raise RoboError(
            f"{folder} holds the results of other settings or data; "
            "replace them with --force, or use --output"
        )


def save(
    run: Run, outcomes: Iterable[Outcome], folder: Path, identity: str, *, force: bool
) -> None:
    parent = os.open(folder.parent, os.O_RDONLY)
    try:
        fcntl.flock(parent, fcntl.LOCK_EX)  # one writer at a time
        require_room(folder, identity, run.corpus.checksum, force=force)
        earlier = _description(folder)
        staged = folder.with_name(f".{folder.name}.writing")
        shutil.rmtree(staged, ignore_errors=True)
        staged.mkdir()
        _write(run, outcomes, staged, identity)
        if folder.exists():
            _promote(folder)
            staged.rename(folder / _READY)
            _promote(folder)
        else:
            staged.rename(folder)
    finally:
        os.close(parent)
    if earlier and earlier["identity"] != identity and len(os.listdir(folder)) > len(FILES):  # noqa: PTH208
        notice(f"other files in {folder}, such as figures, still show the results just replaced")


def _promote(folder: Path) -> None:
    if (folder / _READY).exists():
        for name in FILES:
            _file(folder, name).replace(folder / name)
        (folder / _READY).rmdir()


def _write(run: Run, outcomes: Iterable[Outcome], folder: Path, identity: str) -> None:
    from importlib.metadata import version

    from icu4py import icu_version

    with (folder / "scores.csv").open("w", encoding="utf-8", newline="") as file:
        write_csv(file, run.table())
    languages = {}
    with (
        (folder / "summaries.jsonl").open("w", encoding="utf-8") as summaries,
        (folder / "references.jsonl").open("w", encoding="utf-8") as references,
    ):
        for outcome in outcomes:
            cluster = {"cluster": outcome.cluster}
            languages[outcome.cluster] = outcome.languages[0]
            print(json_text(cluster | {"references": outcome.references}), file=references)
            for system, language, text in zip(
                run.systems, outcome.languages, outcome.summaries, strict=True
            ):
                row = {"system": system.name, **cluster, "language": language, "summary": text}
                print(json_text(row), file=summaries)
    libraries = (
        "numpy",
        "pycld2",
        "PyStemmer",
        "rouge-score",
        "sentencex",
        "stopwordsiso",
        "highspy",
    )
    description = {
        "format": FORMAT,
        "name": run.name,
        "identity": identity,
        "corpus": run.corpus._asdict(),
        "settings": run.settings,
        "axes": run.axes,
        "systems": [system._asdict() for system in run.systems],
        "languages": languages,
        "versions": {"robo": __version__, "icu": icu_version} | {n: version(n) for n in libraries},
    }
    (folder / "run.json").write_text(json_text(description, indent=1) + "\n", encoding="utf-8")


def load(folder: Path) -> Run:
    import pandas as pd

    if (found := _description(folder)) is None:
        raise RoboError(f"{folder / 'run.json'} is damaged or is not robo's")
    if found["format"] != FORMAT:
        raise RoboError(f"{folder} has results in format {found['format']}; upgrade robo")
    try:
        systems, clusters = (
            [Entrant(**system) for system in found["systems"]],
            list(found["languages"]),
        )
        # Everything as text, so that 001 and NA stay names and no digit is lost.
        table = pd.read_csv(_file(folder, "scores.csv"), dtype=str, keep_default_na=False)
        names = [s.name for s in systems], clusters, found["settings"]["metric"]
        rows = pd.MultiIndex.from_product([list(map(csv_text, level)) for level in names])
        cells = table.set_index(["system", "cluster", "metric"]).reindex(rows)[list(STATISTICS)]
        scores = cells.to_numpy(object).astype(float).reshape(*map(len, names), -1)
        if np.isnan(scores).any():
            raise ValueError("scores.csv lacks rows")
        corpus = CorpusStamp(**found["corpus"])
        return Run(
            found["name"],
            corpus,
            found["settings"],
            found["axes"],
            systems,
            clusters,
            scores,
            folder,
        )
    except (ValueError, KeyError, TypeError) as error:
        raise RoboError(f"the results in {folder} are damaged ({error}); run them again") from None


def find_runs(paths: Sequence[Path]) -> list[Run]:
    """Every run at or under these paths."""
    folders: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise RoboError(f"{path} does not exist")
        root = path.parent if path.name in FILES else path
        found = {
            p.parent.parent if p.parent.name == _READY else p.parent for p in root.rglob("run.json")
        }
        shown = [
            f
            for f in sorted(found)
            if not any(p.startswith(".") for p in f.relative_to(root).parts)
        ]
        shown = [f for f in shown if _description(f) or _file(f, "scores.csv").exists()]
        if not shown:
            raise RoboError(
                f"{path} holds no results; make some with robo sweep or evaluate --output"
            )
        folders |= {folder.resolve(): folder for folder in shown}
    return list(map(load, folders.values()))


def stored_rows(run: Run, name: str) -> Iterator[dict[str, Any]]:
    """The lines of a stored run's summaries.jsonl or references.jsonl."""
    assert run.folder
    for record in read_records(_file(run.folder, name)):
        yield record.fields
